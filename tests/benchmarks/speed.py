"""Measure the figures of the docs' speed page: `python -m tests.benchmarks.speed [PART ...]`.

Timings swing, so what is compared runs in short alternating rounds, and each figure is the
median of the paired ratios.
"""

import os
import platform
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median, quantiles

import hippo_rules
from hippo_rules import Match, dumps, hamsters, hopp, loads
from tests.benchmarks import workloads
from tests.playing import random_game, random_match

GAMES = {"Hopp": hopp, "Hamsters": hamsters}


def rate(work, seconds=0.05):
    """Repeat `work`, which returns how much it did, and give the amount per CPU second."""
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent


def in_rounds(measures, rounds):
    """Take each measure in turn, round after round. The first round only warms up."""
    taken = [{name: measure() for name, measure in measures.items()} for _ in range(rounds + 1)]
    return {name: [one[name] for one in taken[1:]] for name in measures}


def rates(works, rounds=101):
    return in_rounds({name: lambda work=work: rate(work) for name, work in works.items()}, rounds)


def report_ratio(label, tops, bottoms):
    low, middle, high = quantiles(top / bottom for top, bottom in zip(tops, bottoms, strict=True))
    print(f"{label:58}{middle:8.2f}x  (quartiles {low:.2f} to {high:.2f})")


def report_rates(found, peers):
    for name, values in found.items():
        print(f"{name:58}{median(values):9,.0f} decisions a second")
    for peer in peers:
        for name in [name for name in found if name not in peers]:
            report_ratio(f"{name}, against {peer}", found[name], found[peer])


def engines():
    peers = {
        "crazy_eights": workloads.open_spiel("crazy_eights", players=workloads.PLAYERS),
        "python_tic_tac_toe": workloads.open_spiel("python_tic_tac_toe"),
    }
    report_rates(rates({name: workloads.ours(game) for name, game in GAMES.items()} | peers), peers)


def environments():
    works = {f"{name} environment": workloads.our_environment(g) for name, g in GAMES.items()}
    peers = {"PettingZoo's tic-tac-toe": workloads.tic_tac_toe_environment()}
    report_rates(rates(works | peers), peers)


# In a fresh process, so that every cache fills while it is being watched. The tables of subsets
# that a game fills on import count too.
KEEP_HISTORIES = """
import gc, random, sys, tracemalloc
tracemalloc.start(3)
import hippo_rules
game, chooser, kept = hippo_rules.GAMES[sys.argv[1]], random.Random(0), []
tables = tracemalloc.take_snapshot()
for place in "*bitsets.py", f"*hippo_rules?{sys.argv[1]}?*":
    tables = tables.filter_traces([tracemalloc.Filter(True, place, all_frames=True)])
table_bytes = sum(trace.size for trace in tables.traces)
gc.collect()  # Empties the free lists, from which a tuple would come uncounted.
tracemalloc.clear_traces()
for seed in range(300):
    kept.append(state := game.new_game(4, seed=seed))
    while legal := game.legal_actions(state):
        kept.append(state := game.apply(state, chooser.choice(legal)).state)
gc.collect()
print((table_bytes + tracemalloc.get_traced_memory()[0]) / len(kept))
"""
TIME_A_START = "import time; start = time.process_time()\n{}\nprint(time.process_time() - start)"
FIRST_GAME = """
import hippo_rules
game = hippo_rules.{}
state = game.new_game(4, seed=0)
while legal := game.legal_actions(state):
    state, events = game.apply(state, legal[0])
"""


def printed(program, *arguments, **variables):
    # An installed package has its bytecode cached.
    env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    env |= variables
    return float(subprocess.check_output([sys.executable, "-c", program, *arguments], env=env))


def memory():
    for name, game in GAMES.items():
        print(f"{name + ', bytes a state':58}{printed(KEEP_HISTORIES, game.INFO.name):9.0f}")


def startup():
    programs = {name: FIRST_GAME.format(game.INFO.name) for name, game in GAMES.items()}
    programs["attrs"] = "import attrs"
    found = in_rounds(
        {name: lambda p=p: printed(TIME_A_START.format(p)) for name, p in programs.items()}, 21
    )
    for name in GAMES:
        report_ratio(
            f"Import and a game of {name}, against import attrs", found[name], found["attrs"]
        )


def processes():
    """Wall time, since CPU time cannot show a gain. The pool's start is counted."""

    def speed(executor=None):
        start = time.perf_counter()
        hippo_rules.simulate("hamsters", ["random"] * 4, games=2000, seed=0, executor=executor)
        return 1 / (time.perf_counter() - start)

    def pooled():
        with ProcessPoolExecutor(2) as pool:
            return speed(pool)

    found = in_rounds({"one": speed, "two": pooled}, 21)
    report_ratio("simulate on 2 processes, against 1", found["two"], found["one"])


def repeating(call, arguments):
    return lambda: len([call(*each) for each in arguments])


def late_rounds():
    options, steps = hamsters.Options(hippos_per_round=(4,) * 41), {4: [], 40: []}
    for seed in range(300):
        for state, action, _ in random_game(hamsters, 4, seed, options):
            steps.get(state.round, []).append((state, action))

    def step(state, action):
        hamsters.legal_actions(state)
        hamsters.apply(state, action)

    found = rates({number: repeating(step, taken) for number, taken in steps.items()})
    report_ratio("Cost of a step in round 40, against round 4", found[4], found[40])


def calls():
    for name, game in GAMES.items():
        states = [state for seed in range(3) for state, *_ in random_game(game, 4, seed)]
        works = {
            "view": repeating(game.view, [(state, state.to_move) for state in states]),
            "dumps of a state": repeating(dumps, [(state,) for state in states]),
            "loads of a state": repeating(loads, [(dumps(state),) for state in states]),
            "render.svg": workloads.svg(game),
            "an action of greedy bots in simulate": workloads.greedy_simulation(game),
        }
        for call, values in rates(works, 11).items():
            print(f"{name + ', ' + call:58}{1e6 / median(values):9.1f} microseconds")


def long_matches():
    options = hamsters.Options(hippos_per_round=(1, 2, 3, 4) * 25)

    def undo_all(match):
        while match.step:
            match = match.undo(keep_secrets=False)

    def play_all(match, actions):
        for action in actions:
            match = match.play(match.to_move, action)

    for job in "play", "undo", "loads", "from_record":
        works = {}
        for steps in 80, 800:
            match = random_match(hamsters, 4, 0, options, steps)
            call, *arguments = {
                "play": (play_all, match.undo(steps, keep_secrets=False), match.actions),
                "undo": (undo_all, match),
                "loads": (loads, dumps(match)),
                "from_record": (Match.from_record, match.to_record()),
            }[job]
            works[steps] = repeating(call, [arguments])
        found = rates(works, 11)
        label = f"Match {job}: 800 steps ({1e3 / median(found[800]):.0f} ms), against 80"
        report_ratio(label, found[80], found[800])


def loading():
    """A loaded match has its token, so nothing is put off until after the measurement."""

    def replay(game, seed, actions):
        state = game.new_game(workloads.PLAYERS, seed=seed)
        for action in actions:
            state, _ = game.apply(state, action)

    for name, game in GAMES.items():
        matches = [random_match(game, workloads.PLAYERS, seed) for seed in range(30)]
        works = {
            "replay": repeating(replay, [(game, it.seed, it.actions) for it in matches]),
            "JSON": repeating(lambda text: loads(text).token, [(dumps(it),) for it in matches]),
            "a record": repeating(
                lambda text: loads(text).token, [(it.to_record(),) for it in matches]
            ),
        }
        found = rates(works, 31)
        for kind in "JSON", "a record":
            report_ratio(
                f"{name}, loading {kind}, against a bare replay", found["replay"], found[kind]
            )


PARTS = engines, environments, memory, startup, processes, late_rounds, calls, loading, long_matches

if __name__ == "__main__":
    parts = {part.__name__: part for part in PARTS}
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"no such part: {', '.join(unknown)}. The parts are {', '.join(parts)}.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or parts:
        parts[name]()
