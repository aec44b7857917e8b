"""A match's steps, and the tokens that name them. Adding a step copies nothing."""

import enum
import json
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Final, Generic, Self, cast

import attrs

from hippo_rules.core import chance
from hippo_rules.core.game import A, AnyGame, E, EventLike, S, Withdrawal
from hippo_rules.match.setups import Setup


class Moment(Generic[S, A, E]):
    """One step of a game, linked to those before it.

    `shortcut` leads further back than `previous`, at the distances of a skew-binary list, so
    that `back_to` takes logarithmic time. This is no attrs class, because the tools that print
    those field by field would follow both links, and take exponential time.
    """

    __slots__ = ("action", "events", "previous", "shortcut", "state", "step", "token")

    def __init__(
        self, previous: Self | None, action: A | None, state: S, events: tuple[E, ...], token: str
    ) -> None:
        self.previous: Final = previous
        self.shortcut: Final[Self | None] = previous and previous._shortcut_for_next()
        self.step: Final[int] = previous.step + 1 if previous else 0
        self.action: Final = action
        self.state: Final = state
        self.events: Final = events
        self.token: Final = token

    @property
    def seat(self) -> int:
        """Who made this step."""
        assert self.previous
        if isinstance(self.action, Withdrawal):
            return self.action.seat
        return cast(int, self.previous.state.to_move)

    @property
    def revealing(self) -> list[Any]:
        """Those of this step's events that showed something hidden."""
        return [event for event in self.events if cast(EventLike, event).reveals]

    def _shortcut_for_next(self) -> Self:
        near = self.shortcut
        if near and (far := near.shortcut) and self.step - near.step == near.step - far.step:
            return far
        return self

    def __repr__(self) -> str:
        return f"<after {', '.join(map(str, self.actions())) or 'the deal'}>"

    def then(self, game: AnyGame, action: A, state: S, events: tuple[Any, ...]) -> Self:
        """Add a step. Its token takes in the last one, and what is public of the step."""
        if game.INFO.in_public:  # The other events follow from these, and take longer to spell.
            public = [in_public(game, action), *[event for event in events if event.reveals]]
        else:
            public = [*events]
        token = _token(self.step + 1, self.token + "".join(map(_spelled, public)))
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


AnyMoment = Moment[Any, Any, Any]


def first_moment(setup: Setup) -> AnyMoment:
    """Deal. The token takes in a hash of the seed, so that it differs from a rematch's."""
    secret = chance.derived_seed(chance.label("token", setup.game, setup.seed, setup.id))
    token = _token(0, _canonical((secret, setup.names)) + _spelled(setup.options))
    return Moment(None, None, setup.first_state(), (), token)


def in_public(game: AnyGame, action: Any) -> Any:
    """Give an action as anyone may read it."""
    hide = game.INFO.in_public
    return hide(action) if hide and not isinstance(action, Withdrawal) else action


def _token(step: int, public: str) -> str:
    return f"{step}-{blake2b(public.encode(), digest_size=12).hexdigest()}"


def _plain(value: Any) -> object:
    """Take a value apart, in a form that no later field or `repr` can change."""
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, Mapping | Set):
        return sorted(map(_canonical, value.items() if isinstance(value, Mapping) else value))
    if isinstance(value, Iterable):
        return list(value)
    if not attrs.has(type(value)):
        return str(value)
    fields = [(field, getattr(value, field.name)) for field in attrs.fields(type(value))]
    given = {field.name: it for field, it in fields if field.init and it != field.default}
    return [type(value).__name__, given]


_canonical = json.JSONEncoder(default=_plain, sort_keys=True).encode
_spelled = lru_cache(maxsize=8192)(_canonical)
