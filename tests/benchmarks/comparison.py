"""Set this checkout beside a commit: `python -m tests.benchmarks.comparison COMMIT [WORK ...]`.

Each side runs in a process of its own, and they take turns in short rounds.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import count, cycle, product
from pathlib import Path
from statistics import median

import hippo_rules
from hippo_rules import bots, dumps, loads, render
from tests.benchmarks import speed, workloads
from tests.playing import random_game

ROOT = Path(__file__).parents[2]


def positions(game):
    """List the states of some games, each with the events that led to it."""
    steps = [step for seed in range(60) for step in random_game(game, workloads.PLAYERS, seed)]
    return [transition for *_, transition in steps if transition.state.to_move is not None]


def one_by_one(call, arguments):
    waiting = cycle(arguments)
    return lambda: call(next(waiting)) is not None


def svg(game):
    names = ["Ana", "Ben", "Cy", "Dee"]
    shown = [(game.view(state, state.to_move), events) for state, events in positions(game)]
    return one_by_one(lambda each: render.svg(each[0], names, legal=True, last=each[1]), shown)


def loads_of_states(game):
    return one_by_one(loads, [dumps(state) for state, _ in positions(game)])


def loads_of_views(game):
    views = [game.view(state, state.to_move) for state, _ in positions(game)]
    return one_by_one(loads, list(map(dumps, views)))


def greedy_simulation(game):
    seeds = count()

    def play():
        report = hippo_rules.simulate(game, ["greedy"] * 4, games=3, seed=next(seeds))
        return report.length.mean * report.finished

    return play


def search(game):
    views = [game.view(state, state.to_move, recall=True) for state, _ in positions(game)[::17]]
    bot, waiting = bots.create("search", game, seed=0, iterations=20), cycle(views)
    return lambda: len([bot.choose(next(waiting)) for _ in range(8)])


WORKS = {
    "random_play": workloads.ours,
    **{work.__name__: work for work in (svg, loads_of_states, loads_of_views)},
    **{work.__name__: work for work in (greedy_simulation, search)},
}


def serve():
    """Answer each line that names a work and a game with its rate."""
    prepared = {}
    for line in sys.stdin:
        work, game = line.split()
        if line not in prepared:
            prepared[line] = WORKS[work](hippo_rules.GAMES[game])
        print(speed.rate(prepared[line]), flush=True)


@contextmanager
def measurer(source):
    command = [sys.executable, "-c", f"from {__spec__.name} import serve; serve()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": source}, **pipes) as process:

        def measure(work, game):
            if work == "memory":
                return speed.printed(speed.KEEP_HISTORIES, game, PYTHONPATH=source)
            if work == "import":
                program = speed.TIME_A_START.format(speed.FIRST_GAME.format(game))
                return speed.printed(program, PYTHONPATH=source)
            print(work, game, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield measure


def compare(commit, *works):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with measurer(str(ROOT / "src")) as ours, measurer(f"{folder}/src") as theirs:
            for case in product(works or [*WORKS, "memory", "import"], hippo_rules.GAMES):
                sides = {side: lambda s=side, c=case: s(*c) for side in (ours, theirs)}
                found = speed.in_rounds(sides, 2 if "memory" in case else 31)
                label = f"{', '.join(case)}: {median(found[ours]):,.4g}, against {commit}"
                speed.report_ratio(label, found[ours], found[theirs])


if __name__ == "__main__":
    compare(*sys.argv[1:])
