"""What a bot is, and how to make one of the library's from its name and settings."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from numbers import Real
from typing import Any, Literal, Protocol, overload

from typing_extensions import TypeVar

from hippo_rules import hamsters, hopp
from hippo_rules.bots.players import GreedyBot, RandomBot, SearchBot
from hippo_rules.core import chance
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.game import A, AnyGame, E, Game, O, S, V
from hippo_rules.registry import find_game

V_contra = TypeVar("V_contra", contravariant=True, default=Any)
A_co = TypeVar("A_co", covariant=True, default=Any)

_Check = Callable[[object, str], float]


class Bot(Protocol[V_contra, A_co]):
    """A player of one game, generic in that game's view and action."""

    def choose(self, view: V_contra, /) -> A_co:
        """Pick one of `view.legal_actions`, from the view of the seat to move.

        Raises:
            InvalidSetup: If a bot from `create` is given any other view.
        """


class BotFactory(Protocol):
    """Makes a fresh bot for each game of a simulation. A class with this constructor is one."""

    def __call__(self, game: AnyGame, /, *, seed: int) -> Bot:
        """Make a bot whose every choice follows from `seed` and the views that it is shown."""


def _number(low: float, high: float) -> _Check:
    def check(value: object, field: str) -> float:
        number = isinstance(value, Real) and not isinstance(value, bool)
        if not (number and low <= value <= high):  # type: ignore[operator]
            raise InvalidSetup(mismatch(field, f"a number from {low} to {high}", value))
        return float(value)  # type: ignore[arg-type]

    return check


def _count(value: object, field: str) -> int:
    return integer_in(value, range(1, 10**9 + 1), field)


_BOTS: Mapping[str, tuple[Callable[..., Bot], Mapping[str, _Check]]] = {
    "random": (RandomBot, {}),
    "greedy": (GreedyBot, {"memory": _number(0, 1)}),
    "search": (SearchBot, {"iterations": _count, "seconds": _number(0.001, 3600)}),
}

NAMES: tuple[str, ...] = tuple(_BOTS)
"""The bots that `create` knows, weakest first."""


@overload
def create(
    name: str, game: Literal["hopp"], *, seed: int | None = None, **settings: float
) -> Bot[hopp.View, hopp.Action]: ...
@overload
def create(
    name: str, game: Literal["hamsters"], *, seed: int | None = None, **settings: float
) -> Bot[hamsters.View, hamsters.Action]: ...
@overload
def create(
    name: str, game: Game[S, A, V, E, O], *, seed: int | None = None, **settings: float
) -> Bot[V, A]: ...
@overload
def create(name: str, game: str, *, seed: int | None = None, **settings: float) -> Bot: ...
def create(name: str, game: str | AnyGame, *, seed: int | None = None, **settings: float) -> Bot:
    """Make a bot.

    Args:
        name: One of `NAMES`. Settings may follow it, as in `"greedy:memory=0.5"`.
        game: A game or its name. Only `random` plays games other than the library's two.
        seed: With the same seed and views a bot makes the same choices, unless `seconds` is set.
        **settings: For `greedy`, `memory` from 0 to 1: the chance of recalling each face-down
            card on a turn. For `search`, a budget for each move: `iterations`, `seconds`, or
            both, to stop at whichever runs out first.

    Raises:
        InvalidSetup: Naming the argument or setting that cannot be used.
    """
    name, colon, written = conform(name, str, "bot").partition(":")
    if name not in _BOTS:
        raise InvalidSetup(mismatch("bot", "one of " + ", ".join(NAMES), name))
    kind, checks = _BOTS[name]
    given = [*map(_parsed, written.split(",") if colon else ()), *settings.items()]
    checked: dict[str, float] = {}
    for setting, value in given:
        if setting not in checks:
            raise InvalidSetup(mismatch(name, " or ".join(checks) or "no settings", setting))
        if setting in checked:
            raise InvalidSetup(f"{setting}: expected one value, got two")
        checked[setting] = checks[setting](value, setting)
    return kind(find_game(game), chance.seed_or_fresh(seed), **checked)


def _parsed(text: str) -> tuple[str, object]:
    setting, _, value = text.partition("=")
    for number in (int, float):
        with suppress(ValueError):
            return setting.strip(), number(value)
    return setting.strip(), value
