"""What `greedy` and `search` need to know about a game, beyond its rules."""

from collections.abc import Callable
from typing import Any, Protocol

from hippo_rules.bots import hamsters_strategy, hopp_strategy
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.game import AnyGame


class Strategy(Protocol):
    """One game's rules of thumb. A module can be one."""

    def rate(self, view: Any, /) -> list[float]:
        """Rate each legal action at a glance, in points."""

    def forget(self, view: Any, remembers: Callable[[], bool], /) -> Any:
        """Ask `remembers` about each face-down card that the view shows, and hide the others."""


_STRATEGIES: dict[str, Strategy] = {"hopp": hopp_strategy, "hamsters": hamsters_strategy}


def strategy_for(game: AnyGame) -> Strategy:
    """Find a game's strategy, or raise `InvalidSetup`."""
    if game.INFO.name not in _STRATEGIES:
        expected = f"{' or '.join(_STRATEGIES)}, as only the bot 'random' plays other games"
        raise InvalidSetup(mismatch("game", expected, game.INFO.name))
    return _STRATEGIES[game.INFO.name]
