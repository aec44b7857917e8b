"""The bot that looks ahead: it races its best-looking actions over sampled states."""

from collections.abc import Callable
from math import ceil, inf
from time import perf_counter
from typing import Any

import attrs

from hippo_rules.bots.players import Player
from hippo_rules.bots.strategy import strategy_for
from hippo_rules.core.game import AnyGame

_DEFAULT_ITERATIONS = 200
_ENTRY_SHARE = 0.2  # Of the budget, the most that goes on giving actions their first playout.
_HEAD_START = 0.2  # What a point of rating is worth, against the sum of an action's prospects.
_MOST_HEAD_START = 3.0  # No rating outweighs the playouts for good.


class SearchBot(Player):
    """Plays the action whose playouts end best. One iteration is one playout.

    All actions in the race meet the same samples, so luck cancels out of their differences. The
    field narrows as the budget runs down, until two are left.
    """

    def __init__(
        self,
        game: AnyGame,
        seed: int,
        *,
        iterations: int | None = None,
        seconds: float | None = None,
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        super().__init__(game, seed)
        strategy_for(self._game)
        self._iterations = iterations or (inf if seconds else _DEFAULT_ITERATIONS)
        self._seconds, self._clock = seconds or inf, clock

    def _decide(self, view: Any) -> Any:
        budget = _Budget(self._iterations, self._seconds, self._clock)
        strategy = strategy_for(self._game)
        # The shuffle breaks ties, as the sort keeps the order of equals.
        rated = self._dice.shuffled(list(zip(view.legal_actions, strategy.rate(view), strict=True)))
        ranked = strategy.shortlist(sorted(rated, key=lambda pair: -pair[1]))
        if len(ranked) == 1:
            return ranked[0][0]

        worlds = strategy.worlds(view, self._dice)
        play_out, field = next(worlds), list[_Runner]()
        for action, rating in ranked:
            if budget.spent() >= (1 if len(field) < 2 else _ENTRY_SHARE):
                break
            behind = min(_HEAD_START * (ranked[0][1] - rating), _MOST_HEAD_START)
            field.append(_Runner(action, budget.run(play_out, action) - behind))

        starters = len(field)
        while (spent := budget.spent()) < 1:
            field.sort(key=lambda runner: -runner.total)
            del field[max(2, ceil(starters * (1 - spent) * (1 - spent))) :]
            play_out = next(worlds)
            lap = [budget.run(play_out, each.action) for each in field if budget.spent() < 1]
            if len(lap) == len(field):  # A lap that only some have run would be unfair.
                for runner, result in zip(field, lap, strict=True):
                    runner.total += result
        return max(field, key=lambda runner: runner.total).action if field else ranked[0][0]


@attrs.define
class _Runner:
    action: Any
    total: float


class _Budget:
    """The playouts and the time for one move."""

    def __init__(self, iterations: float, seconds: float, clock: Callable[[], float]) -> None:
        self._iterations, self._seconds, self._clock = iterations, seconds, clock
        self._playouts, self._start = 0, clock()

    def run(self, play_out: Callable[[Any], float], action: Any) -> float:
        self._playouts += 1
        return play_out(action)

    def spent(self) -> float:
        """Give the share that is used up, of whichever runs out first."""
        elapsed = self._clock() - self._start
        return max(self._playouts / self._iterations, elapsed / self._seconds)
