"""A persistent history: adding a step copies nothing, and any earlier one is found quickly."""

from hashlib import blake2b
from typing import Any, Generic, Self, TypeVar

import attrs

S = TypeVar("S")
A = TypeVar("A")
E = TypeVar("E")


@attrs.frozen(eq=False, repr=False)
class Moment(Generic[S, A, E]):
    """One step of a game, linked to those before it.

    `shortcut` leads further back than `previous`, at the distances of a skew-binary list, so
    that `back_to` takes logarithmic time.
    """

    step: int
    state: S
    action: A | None
    events: tuple[E, ...]
    token: str
    previous: Self | None = None
    shortcut: Self | None = None

    @classmethod
    def first(cls, state: S, public_setup: object) -> Self:
        """Begin a history."""
        return cls(0, state, None, (), _token(0, public_setup))

    def then(self, action: A, state: S, events: tuple[E, ...]) -> Self:
        """Add a step. Its token takes in only the events, since those are public in any game."""
        near = self.shortcut
        far = near and near.shortcut
        equal_hops = near and far and self.step - near.step == near.step - far.step
        token = _token(self.step + 1, (self.token, events))
        return type(self)(
            self.step + 1, state, action, events, token, self, far if equal_hops else self
        )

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


def _token(step: int, public: object) -> str:
    return f"{step}-{blake2b(ascii(public).encode(), digest_size=12).hexdigest()}"
