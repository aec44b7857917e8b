"""Play a range of a simulation's games. This is all that runs on a worker."""

from importlib import import_module
from types import ModuleType
from typing import Any, cast

import attrs

from hippo_rules.bots import Bot, BotFactory, create
from hippo_rules.core import chance
from hippo_rules.core.game import AnyGame
from hippo_rules.registry import GAMES
from hippo_rules.simulation.tally import Decision, Tally


@attrs.frozen
class Plan:
    """What decides every game of a simulation, given the game's number.

    Attributes:
        source: The game. A module cannot be pickled, so it goes by its import name.
        start: The view whose hidden cards are sampled for each game, instead of a deal.
    """

    source: str | AnyGame
    bots: tuple[str | BotFactory, ...]
    options: Any
    seed: int
    max_steps: int
    start: Any = None


def portable(game: AnyGame) -> str | AnyGame:
    """Give the form of a game that can travel to a worker, where it may not be registered."""
    return game.__name__ if isinstance(game, ModuleType) else game


def play_batch(plan: Plan, numbers: range) -> Tally:
    """Play the games with these numbers."""
    game: Any = import_module(plan.source) if isinstance(plan.source, str) else plan.source
    tally = Tally()
    for number in numbers:
        _play(game, plan, number, tally)
    return tally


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


def _play(game: AnyGame, plan: Plan, number: int, tally: Tally) -> None:
    def seed_for(purpose: str) -> int:
        return chance.derived_seed(chance.label(purpose, game.INFO.name, plan.seed, number))

    order = seating(number, len(plan.bots))
    bots = [_made(plan.bots[bot], game, seed_for(f"simulated-bot-{bot}")) for bot in order]
    seed = seed_for("simulated-deal")
    if plan.start is None:
        state = game.new_game(len(bots), seed=seed, options=plan.options)
    else:
        state = cast(Any, game).sample_state(plan.start, seed=seed)
    first = state.step
    happened: list[Any] = []
    decisions: list[Decision] = []
    while (seat := state.to_move) is not None and state.step - first < plan.max_steps:
        try:
            view = game.view(state, seat, recall=True)
            action = bots[seat].choose(view)
            state, events = game.apply(state, action)
        except Exception as error:
            error.add_note(
                f"bots[{order[seat]}] was to move on seat {seat}, at step {state.step} "
                f"of game {number}, which was dealt from the seed {seed}"
            )
            raise
        happened += events
        phase = getattr(view, "phase", None)  # The protocol does not ask a game for phases.
        decisions.append((phase, frozenset(map(type, view.legal_actions)), type(action)))
    if outcome := game.outcome(state):
        tally.add(outcome, order, state.step - first, happened)
        tally.add_decisions(decisions)
    else:
        tally.cut_off += 1


def _made(bot: str | BotFactory, game: AnyGame, seed: int) -> Bot:
    # A game that came by pickle is a copy, and the registry takes only one of a name.
    game = GAMES.get(game.INFO.name, game)
    return create(bot, game, seed=seed) if isinstance(bot, str) else bot(game, seed=seed)
