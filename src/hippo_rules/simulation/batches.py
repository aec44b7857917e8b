"""Play a range of games and count what happens in them. This is all that runs on a worker."""

from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from typing import Any, cast

import attrs

from hippo_rules.bots import Bot, BotFactory, create
from hippo_rules.core import chance
from hippo_rules.core.game import AnyGame, EventLike
from hippo_rules.core.results import Outcome
from hippo_rules.registry import GAMES

_Decision = tuple[int, object, frozenset[type], type]
"""The bot, the phase if the game has any, the classes of the legal actions, and the one chosen."""


@attrs.frozen
class Plan:
    """What decides every game of a simulation, given the game's number.

    Attributes:
        source: The game. A module cannot be pickled, so it travels as its import name.
        seats: The seats that the bots take, which are all but those that have withdrawn.
        start: The view whose hidden cards are sampled for each game, instead of a deal.
    """

    source: str | AnyGame
    bots: tuple[str | BotFactory, ...]
    options: Any
    seed: int
    max_steps: int
    seats: tuple[int, ...]
    start: Any = None


@attrs.define
class Totals:
    """All that is kept of any number of games. A game that was cut off adds to `games` alone.

    They are whole numbers, so the order in which games are added cannot show in a report.

    Attributes:
        games: How many were `started` and `cut_off`, and had `tie_breaks` and `shared_wins`.
        lengths: How many games took each number of actions.
        bots: How often each bot got each result. A result is the bot, its score, and the number
            of winners if it was one of them, or else 0.
        seats: The same for each seat.
        actions: How often each bot chose each kind of action.
    """

    games: Counter[str] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    bots: Counter[tuple[int, int, int]] = attrs.Factory(Counter)
    seats: Counter[tuple[int, int, int]] = attrs.Factory(Counter)
    rules: Counter[str] = attrs.Factory(Counter)
    events: Counter[str] = attrs.Factory(Counter)
    actions: Counter[tuple[int, str]] = attrs.Factory(Counter)

    def add(
        self, outcome: Outcome, order: dict[int, int], length: int, events: list[EventLike]
    ) -> None:
        """Count a finished game, in which `order` gives the bot of each seat that has one."""
        for seat, score in enumerate(outcome.scores):
            winners = len(outcome.winners) if seat in outcome.winners else 0
            self.seats[seat, score, winners] += 1
            if seat in order:
                self.bots[order[seat], score, winners] += 1
        rules = [event.rule for event in events]
        self.games["tie_breaks"] += any(rule.endswith(".tie-break") for rule in set(rules))
        self.games["shared_wins"] += len(outcome.winners) > 1
        self.lengths[length] += 1
        self.rules.update(rules)
        self.events.update([type(event).__name__ for event in events])

    def add_decisions(self, decisions: Iterable[_Decision]) -> None:
        """Count a finished game's actions. A kind that was legal gets an entry, if only a 0.

        The phase is part of the kind: a free peek from a lookout must not pass for a paid one.
        """
        for (bot, phase, legal, chosen), count in Counter(decisions).items():
            for kind in legal:
                name = kind.__name__ if phase is None else f"{kind.__name__} ({phase})"
                self.actions[bot, name] += count if kind is chosen else 0

    def merge(self, other: "Totals") -> None:
        for name, counts in attrs.asdict(other, recurse=False).items():
            getattr(self, name).update(counts)  # `+` would drop the entries that are 0.


def play_batch(plan: Plan, numbers: range) -> Totals:
    """Play the games with these numbers."""
    game: Any = import_module(plan.source) if isinstance(plan.source, str) else plan.source
    totals = Totals()
    for number in numbers:
        _play(game, plan, number, totals)
    return totals


def seating(number: int, players: int) -> list[int]:
    """Give each seat's bot in one game.

    The bots move on one seat with each game. After each lap they change neighbours, so that in
    time every order comes up equally often.
    """
    lap, shift = divmod(number, players)
    order, waiting = [0], list(range(1, players))
    while waiting:
        lap, choice = divmod(lap, len(waiting))
        order.append(waiting.pop(choice))
    return order[-shift:] + order[:-shift]


def _play(game: AnyGame, plan: Plan, number: int, totals: Totals) -> None:
    def seed_for(purpose: str) -> int:
        return chance.derived_seed(chance.label(purpose, game.INFO.name, plan.seed, number))

    order = dict(zip(plan.seats, seating(number, len(plan.bots)), strict=True))
    bots = [_made(bot, game, seed_for(f"simulated-bot-{at}")) for at, bot in enumerate(plan.bots)]
    seed = seed_for("simulated-deal")
    if plan.start is None:
        state = game.new_game(len(bots), seed=seed, options=plan.options)
    else:
        state = cast(Any, game).sample_state(plan.start, seed=seed)
    first = state.step
    happened: list[Any] = []
    decisions: list[_Decision] = []
    while (seat := state.to_move) is not None and state.step - first < plan.max_steps:
        try:
            view = game.view(state, seat, recall=True)
            action = bots[order[seat]].choose(view)
            state, events = game.apply(state, action)
        except Exception as error:
            error.add_note(
                f"bots[{order[seat]}] was to move on seat {seat}, at step {state.step} "
                f"of game {number}, which was dealt from the seed {seed}"
            )
            raise
        happened += events
        phase = getattr(view, "phase", None)  # The protocol does not ask a game for phases.
        legal = frozenset(map(type, view.legal_actions))
        decisions.append((order[seat], phase, legal, type(action)))
    totals.games.update(started=1, cut_off=int(state.to_move is not None))
    if outcome := game.outcome(state):
        totals.add(outcome, order, state.step - first, happened)
        totals.add_decisions(decisions)


def _made(bot: str | BotFactory, game: AnyGame, seed: int) -> Bot:
    # A game that came by pickle is a copy, and the registry takes only one of a name.
    game = GAMES.get(game.INFO.name, game)
    return create(bot, game, seed=seed) if isinstance(bot, str) else bot(game, seed=seed)
