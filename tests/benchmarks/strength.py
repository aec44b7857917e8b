"""Measure the bots in two-player games, with seats swapped: `python tests/benchmarks/strength.py`.

It takes about 70 minutes of one core, and the part `ismcts` needs the extra `openspiel`.
"""

import random
import time

import click

from hippo_rules import GAMES, bots, simulate
from hippo_rules.bots.players import SearchBot
from hippo_rules.simulation import Share

SEED = 2011  # Not one of the seeds that the bots were tuned on.


def greedy_against_random(name, games, iterations):
    for bot in ("greedy", "greedy:memory=0.5", "greedy:memory=0"):
        yield f"{bot} against random", simulated(name, bot, "random", games)
    for bot in ("greedy:memory=0.9", "greedy:memory=0.5"):
        yield f"{bot} against greedy", simulated(name, bot, "greedy", games)


def search_against_greedy(name, games, iterations):
    def search(game, *, seed):
        # The thread's CPU time, so that other programs do not eat into the 50 ms.
        return SearchBot(game, seed, seconds=0.05, clock=time.thread_time)

    yield "search at 50 ms against greedy", simulated(name, search, "greedy", games)


def search_against_ismcts(name, games, iterations):
    from hippo_rules.adapters import openspiel

    game = openspiel.load_game(name, 2)
    wins = sum(ismcts_game(game, name, number, iterations) for number in range(games))
    yield f"search against ISMCTSBot, {iterations} iterations each", Share.of(wins, games)


def simulated(name, bot, rival, games):
    report = simulate(name, [bot, rival], games=games, seed=SEED)
    if report.cut_off:
        raise click.ClickException(f"{report.cut_off} games were cut off")
    return report.by_bot[0].share


def ismcts_game(game, name, number, iterations):
    """Play one game inside OpenSpiel, and give the part of the win that goes to `search`."""
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    our_seat, seed = number % 2, SEED + number
    ours = bots.create("search", name, seed=seed, iterations=iterations)
    numbers = np.random.RandomState(seed)
    rollouts = mcts.RandomRolloutEvaluator(1, numbers)
    rival = ismcts.ISMCTSBot(game, rollouts, 1.4, iterations, random_state=numbers)
    dealer, sampler = random.Random(f"deal {seed}"), random.Random(f"sample {seed}")
    rival.set_resampler(lambda state, seat: state.resample_from_infostate(seat, sampler.random))

    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            cards, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(dealer.choices(cards, odds)[0])
        elif state.current_player() == our_seat:
            state.apply_action(game.encoding.action_id(ours.choose(state.view(our_seat)), our_seat))
        else:
            state.apply_action(rival.step(state))
    winners = state.view(None).outcome.winners
    return (our_seat in winners) / len(winners)


PARTS = {
    "greedy": greedy_against_random,
    "search": search_against_greedy,
    "ismcts": search_against_ismcts,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--game", "names", multiple=True, type=click.Choice(list(GAMES)), help="Only this.")
@click.option("--games", default=400, show_default=True, type=click.IntRange(1))
@click.option("--iterations", default=20, show_default=True, type=click.IntRange(2))
def main(parts, names, games, iterations):
    for part in parts or PARTS:
        for name in names or GAMES:
            for pairing, share in PARTS[part](name, games, iterations):
                click.echo(f"{name}: {pairing}: {share} of {games} games")


if __name__ == "__main__":
    main()
