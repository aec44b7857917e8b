"""The two bots that do not look ahead, and what all three share."""

from typing import Any

from hippo_rules.bots.dice import Dice
from hippo_rules.bots.strategy import check_view, strategy_for
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.game import AnyGame


class Player:
    """Checks the view, and leaves the real choices to `_decide`."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        # A game is a module, which would keep the bot from being pickled.
        self._game, self._view_type = game.INFO.name, game.INFO.view
        self._dice = Dice(game.INFO.name, seed)

    def choose(self, view: Any, /) -> Any:
        """Pick one of `view.legal_actions`.

        Raises:
            InvalidSetup: If `view` is not the view of the seat to move in this bot's game.
        """
        actions = conform(view, self._view_type, "view").legal_actions
        if not actions:
            got = "a finished game" if view.to_move is None else "one without legal actions"
            raise InvalidSetup(f"view: expected the view of the seat to move, got {got}")
        check_view(self._game, view)
        return actions[0] if len(actions) == 1 else self._decide(view)

    def _decide(self, view: Any) -> Any:
        raise NotImplementedError


class RandomBot(Player):
    """Plays each legal action equally often, in any game."""

    def _decide(self, view: Any) -> Any:
        return self._dice.pick(view.legal_actions)


class GreedyBot(Player):
    """Plays the action that its game's strategy rates highest."""

    def __init__(self, game: AnyGame, seed: int, *, memory: float = 1.0) -> None:
        super().__init__(game, seed)
        strategy_for(self._game)
        self._memory = memory

    def _decide(self, view: Any) -> Any:
        strategy = strategy_for(self._game)
        if self._memory < 1:
            view = strategy.forget(view, lambda: self._dice.happens(self._memory))
        return self._dice.pick_best(view.legal_actions, strategy.rate(view))
