"""Measure the bots: `python -m tests.benchmarks.strength [PART ...]`.

The part `ismcts` is slow and needs the extra `openspiel`, so it runs only when it is named.
"""

import random
from concurrent.futures import ProcessPoolExecutor

import click

from hippo_rules import GAMES, bots, simulate
from hippo_rules.simulation import Share
from tests.benchmarks.children import CHILDREN

SEED = 2011  # Not one of the seeds that the bots were tuned on.


def every_table(name, games, iterations):
    for players in GAMES[name].INFO.players:
        rivals = ["greedy"] * (players - 1)
        yield f"{players} players, random", simulated(name, "random", rivals, games)
        shares = {
            child: simulated(name, bot, rivals, games) for child, bot in CHILDREN[name].items()
        }
        best = max(shares, key=lambda child: shares[child].value)
        yield f"{players} players, the best child ({best})", shares[best]
        search = f"search:iterations={iterations}"
        yield f"{players} players, {search}", simulated(name, search, rivals, games)


def memory(name, games, iterations):
    if name == "hopp":
        for bot, rival in (0.9, "greedy"), (0.5, "random"), (0.5, "greedy"), (0, "random"):
            bot = f"greedy:memory={bot}"
            yield f"{bot} against {rival}", simulated(name, bot, [rival], games)


def search_against_ismcts(name, games, iterations):
    from hippo_rules.adapters import openspiel

    game = openspiel.load_game(name, 2)
    wins = sum(ismcts_game(game, name, number, iterations) for number in range(games))
    yield f"search against ISMCTSBot, {iterations} iterations each", Share.of(wins, games)


def simulated(name, bot, rivals, games):
    with ProcessPoolExecutor() as pool:
        report = simulate(name, [bot, *rivals], games=games, seed=SEED, executor=pool)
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


PARTS = {"tables": every_table, "memory": memory, "ismcts": search_against_ismcts}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--game", "names", multiple=True, type=click.Choice(list(GAMES)), help="Only this.")
@click.option("--games", default=360, show_default=True, type=click.IntRange(1))
@click.option("--iterations", default=20, show_default=True, type=click.IntRange(2))
def main(parts, names, games, iterations):
    for part in parts or ("tables", "memory"):
        for name in names or GAMES:
            for pairing, share in PARTS[part](name, games, iterations):
                click.echo(f"{name}: {pairing}: {share} of {games} games")


if __name__ == "__main__":
    main()
