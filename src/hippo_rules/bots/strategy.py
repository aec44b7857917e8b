"""What `greedy` and `search` need to know about a game, beyond its rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from hippo_rules.bots import hamsters_strategy, hopp_strategy
from hippo_rules.bots.dice import Dice
from hippo_rules.core.errors import InvalidSetup, mismatch


class Strategy(Protocol):
    """One game's rules of thumb. A module can be one."""

    def position(self, view: Any, /) -> Any:
        """Give the table that a view shows, or raise `InvalidSetup` if there can be none."""

    def rate(self, view: Any, /) -> list[float]:
        """Rate each legal action at a glance, in points."""

    def forget(self, view: Any, remembers: Callable[[], bool], /) -> Any:
        """Ask `remembers` about each face-down card that the view shows, and hide the others."""

    def shortlist(self, ranked: Sequence[tuple[Any, float]], /) -> Sequence[tuple[Any, float]]:
        """Of the actions with their ratings, best first, keep those that deserve playouts."""

    def worlds(self, view: Any, dice: Dice, /) -> Iterator[Callable[[Any], float]]:
        """Sample what the view hides, again and again.

        Each sample comes as a function that plays an action and a bounded number of moves after
        it, and gives the mover's `prospect`.
        """


_STRATEGIES: dict[str, Strategy] = {"hopp": hopp_strategy, "hamsters": hamsters_strategy}


def check_view(game: str, view: Any) -> None:
    """Raise `InvalidSetup` for a view of one of the library's games that cannot be."""
    if game in _STRATEGIES and not view._is_trusted():
        _STRATEGIES[game].position(view)


def strategy_for(game: str) -> Strategy:
    """Find a game's strategy, or raise `InvalidSetup`."""
    if game not in _STRATEGIES:
        expected = f"{' or '.join(_STRATEGIES)}, as only the bot 'random' plays other games"
        raise InvalidSetup(mismatch("game", expected, game))
    return _STRATEGIES[game]
