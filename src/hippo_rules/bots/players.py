"""The library's three bots."""

from collections.abc import Callable
from math import ceil, inf
from time import perf_counter
from typing import Any, cast

from hippo_rules.bots import hamsters_strategy, hopp_strategy
from hippo_rules.bots.dice import Dice
from hippo_rules.bots.strategy import Strategy
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.game import AnyGame
from hippo_rules.registry import GAMES

_STRATEGIES: dict[str, Strategy] = {"hopp": hopp_strategy, "hamsters": hamsters_strategy}

_DEFAULT_ITERATIONS = 200
_ENTRY_SHARE = 0.2  # The largest share of the budget for the actions' first playouts.
_HEAD_START = 0.2  # What a point of rating is worth, against the sum of an action's prospects.
_MOST_HEAD_START = 3.0  # A limit, so that enough playouts can overrule any rating.


def strategy_for(game: str) -> Strategy:
    """Find a game's strategy, or raise `InvalidSetup`."""
    if game not in _STRATEGIES:
        expected = f"{' or '.join(_STRATEGIES)}, as only the bot 'random' plays other games"
        raise InvalidSetup(mismatch("game", expected, game))
    return _STRATEGIES[game]


class RandomBot:
    """Plays each legal action equally often, in any game. The other bots replace `_decide`."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        # A game is a module, which would keep the bot from being pickled.
        self._game, self._view_type = game.INFO.name, game.INFO.view
        self._dice = Dice(game.INFO.name, seed)

    def choose(self, view: Any, /) -> Any:
        """Check the view and pick one of its legal actions, as `Bot.choose` describes."""
        actions = conform(view, self._view_type, "view").legal_actions
        if not actions:
            got = "a finished game" if view.to_move is None else "one without legal actions"
            raise InvalidSetup(f"view: expected the view of the seat to move, got {got}")
        if self._game in _STRATEGIES and not view._is_trusted():
            cast(Any, GAMES[self._game]).queries.position(view)  # It refuses an impossible table.
        return actions[0] if len(actions) == 1 else self._decide(view)

    def _decide(self, view: Any) -> Any:
        return self._dice.pick(view.legal_actions)


class GreedyBot(RandomBot):
    """Plays the action that its game's strategy rates highest."""

    def __init__(self, game: AnyGame, seed: int, *, memory: float = 1.0) -> None:
        super().__init__(game, seed)
        strategy_for(self._game)  # Refuse another game now, and not at the first move.
        self._memory = memory

    def _decide(self, view: Any) -> Any:
        strategy = strategy_for(self._game)
        if self._memory < 1:
            view = strategy.forget(view, lambda: self._dice.happens(self._memory))
        return self._dice.pick_best(view.legal_actions, strategy.rate(view))


class SearchBot(GreedyBot):
    """Plays the action whose playouts end best. One iteration is one playout.

    The actions that look best run a race. All are played out on the same samples, so luck cancels
    out of their differences. As the budget runs down, the weakest drop out, until two are left.
    """

    def __init__(
        self, game: AnyGame, seed: int, *, iterations: int | None = None, seconds: float = inf
    ) -> None:
        super().__init__(game, seed)
        self._iterations = iterations or (_DEFAULT_ITERATIONS if seconds == inf else inf)
        self._seconds = seconds

    def _decide(self, view: Any) -> Any:
        budget = _Budget(self._iterations, self._seconds)
        strategy = strategy_for(self._game)
        # The shuffle breaks ties, as the sort keeps the order of equals.
        rated = self._dice.shuffled(list(zip(view.legal_actions, strategy.rate(view), strict=True)))
        ranked = strategy.shortlist(sorted(rated, key=lambda pair: -pair[1]))
        if len(ranked) == 1:
            return ranked[0][0]

        worlds = strategy.worlds(view, self._dice)
        play_out, totals = next(worlds), dict[Any, float]()
        for action, rating in ranked:
            if budget.spent() >= (1 if len(totals) < 2 else _ENTRY_SHARE):
                break
            behind = min(_HEAD_START * (ranked[0][1] - rating), _MOST_HEAD_START)
            totals[action] = budget.run(play_out, action) - behind

        field = list(totals)
        while (spent := budget.spent()) < 1:
            field.sort(key=lambda action: -totals[action])
            del field[max(2, ceil(len(totals) * (1 - spent) * (1 - spent))) :]
            play_out = next(worlds)
            lap = {action: budget.run(play_out, action) for action in field if budget.spent() < 1}
            if len(lap) == len(field):  # A lap that only some have run would be unfair.
                totals |= {action: totals[action] + lap[action] for action in field}
        return max(field, key=totals.__getitem__, default=ranked[0][0])


class _Budget:
    """The playouts and the time for one move."""

    def __init__(self, iterations: float, seconds: float) -> None:
        self._iterations, self._seconds = iterations, seconds
        self._playouts, self._start = 0, perf_counter()

    def run(self, play_out: Callable[[Any], float], action: Any) -> float:
        self._playouts += 1
        return play_out(action)

    def spent(self) -> float:
        """Give the share that is used up, of whichever runs out first."""
        elapsed = perf_counter() - self._start
        return max(self._playouts / self._iterations, elapsed / self._seconds)
