"""Set this checkout beside a commit: `python -m tests.benchmarks.comparison COMMIT [WORK ...]`.

Each side runs in a process of its own, and they take turns in short rounds.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median

import hippo_rules
from tests.benchmarks import speed, workloads

ROOT = Path(__file__).parents[2]


WORKS = {
    "random_play": workloads.ours,
    "svg": workloads.svg,
    "loads_of_states": workloads.loads_of_states,
    "loads_of_views": workloads.loads_of_views,
    "greedy_simulation": workloads.greedy_simulation,
    "search": workloads.search,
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
