"""A persistent history: adding a step copies nothing, and any earlier one is found quickly."""

from typing import Any, Final, Generic, Self, TypeVar

from hippo_rules.core.resigning import Resigned
from hippo_rules.match import tokens

S = TypeVar("S")
A = TypeVar("A")
E = TypeVar("E")


class Moment(Generic[S, A, E]):
    """One step of a game, linked to those before it.

    `shortcut` leads further back than `previous`, at the distances of a skew-binary list, so
    that `back_to` takes logarithmic time. This is no attrs class, because the tools that print
    those field by field would follow both links, and take exponential time.
    """

    __slots__ = ("action", "events", "previous", "resigned", "shortcut", "state", "step", "token")

    def __init__(
        self, previous: Self | None, action: A | None, state: S, events: tuple[E, ...], token: str
    ) -> None:
        resigned: tuple[int, ...] = previous.resigned if previous else ()
        if isinstance(action, Resigned):
            resigned = tuple(sorted((*resigned, action.seat)))
        self.resigned: Final[tuple[int, ...]] = resigned
        self.previous: Final = previous
        self.shortcut: Final[Self | None] = previous and previous._shortcut_for_next()
        self.step: Final[int] = previous.step + 1 if previous else 0
        self.action: Final = action
        self.state: Final = state
        self.events: Final = events
        self.token: Final = token

    def _shortcut_for_next(self) -> Self:
        near = self.shortcut
        if near and (far := near.shortcut) and self.step - near.step == near.step - far.step:
            return far
        return self

    def __repr__(self) -> str:
        return f"<after {', '.join(map(str, self.actions())) or 'the deal'}>"

    def then(self, action: A, state: S, events: tuple[E, ...]) -> Self:
        """Add a step. Its token takes in only the events, since those are public in any game."""
        token = tokens.token(self.step + 1, (self.token, events))
        return type(self)(self, action, state, events, token)

    def back_to(self, step: int) -> Self:
        """Find an earlier step, or this one."""
        moment = self
        while moment.previous and moment.shortcut and moment.step > step:
            moment = moment.shortcut if moment.shortcut.step >= step else moment.previous
        return moment

    def since(self, step: int) -> list[Self]:
        """List the moments after `step`, oldest first."""
        moments, moment = [], self
        while moment.previous and moment.step > step:
            moments.append(moment)
            moment = moment.previous
        return moments[::-1]

    def find(self, token: str) -> Self | None:
        """Find the moment that a token names, if it is in this history."""
        step = token.partition("-")[0]
        if not (step.isascii() and step.isdigit() and len(token) <= len(self.token)):
            return None
        moment = self.back_to(int(step))
        return moment if moment.token == token else None

    def actions(self) -> tuple[Any, ...]:
        """List the actions that led here."""
        return tuple([moment.action for moment in self.since(0)])
