"""Whole games as release 0.1.0 played them: states, events, legal actions, views and refusals.

Each line of a `.txt` file here is one step: the action, and a digest of each of those five. The
files never change. `python -m tests.golden.test_playthroughs` wrote them, on that release.
"""

import hashlib
import json
from itertools import islice, product
from pathlib import Path

import pytest

from hippo_rules import hamsters, hopp, to_dict

PARTS = ("state", "events", "legal actions", "view", "refusals")
LONGEST = 250

BOXED = {"hippos_per_round": (2, 4, 4, 4), "hippos_to_end_round": 2, "leaving_is_a_move": True}
CRAMPED = {"pond_size": 3, "hippos_per_round": (0, 1), "moves_per_turn": 3}
CHOICES = dict.fromkeys(["steal", "spring", "shift", "lookout", "star_lotus", "splash"], 14)
TABLES = {
    hopp: [
        (2, {}),
        (3, {"reuse_cap": 1}),
        (4, {}),
        (2, {"deck": (1, 1, 2, 2, 2), "circle_size": 3, "penalty_cost": 0}),
        (4, {"deck": tuple(range(6, 26)) * 2, "circle_size": 26, "reuse_cap": 0}),
    ],
    hamsters: [
        (2, {}),
        (4, {}),
        (6, {}),
        (3, BOXED | {"peek_cost": None}),
        (5, CRAMPED | {"tie_break": "leaders", "tie_break_limit": 3}),
        (3, {"deck": CHOICES, "hippos_per_round": (0, 3), "hippos_to_end_round": 3}),
        (4, {"deck": CHOICES, "pond_size": 9, "hippos_per_round": (2,), "peek_cost": 1}),
        (2, CRAMPED | {"deck": {"blank": 9}, "tie_break": "shared"}),
    ],
}
PADS = ["a1", "b1", "b2", "c2", "c3", "d4", "e5", "g7", "j1"]
PROBES = {
    hopp: [
        *(f"{verb} {slot}" for verb, slot in product(["bird", "reveal"], "abcjsz")),
        *(f"reuse p{seat} {value}" for seat, value in product([1, 2, 5], [1, 4])),
    ],
    hamsters: [
        *("leave", "end", "steal p1", "steal p2", "steal p7"),
        *(f"{verb} {pad}" for verb, pad in product(["move", "peek"], PADS)),
        *(f"shift {source} {target}" for source, target in product(PADS[2::3], PADS[1::2])),
    ],
}
GAMES = [(game, table) for game in TABLES for table in range(len(TABLES[game]))]


def digest(*values):
    written = json.dumps([value and to_dict(value) for value in values])
    return hashlib.sha256(written.encode()).hexdigest()[:6]


def playthrough(game, players, options, seed):
    probes = list(map(game.parse_action, PROBES[game]))
    state, events = game.new_game(players, seed=seed, options=game.Options(**options)), ()
    action = "deal"
    while True:
        legal, view = game.legal_actions(state), game.view(state, state.to_move, recall=seed > 0)
        refusals = [game.explain(state, probe) for probe in probes]
        yield str(action), [digest(*part) for part in ([state], events, legal, [view], refusals)]
        if not legal:
            return
        # First a kind, so that the many peeks do not crowd out the rest.
        roll = int(digest(state), 16)
        kinds = list(dict.fromkeys(map(type, legal)))
        kind = kinds[0] if roll % 3 else kinds[roll // 3 % len(kinds)]
        of_kind = [action for action in legal if type(action) is kind]
        state, events = game.apply(state, action := of_kind[roll // 99 % len(of_kind)])


def steps(game, table):
    for seed in range(3):
        yield from islice(playthrough(game, *TABLES[game][table], seed), LONGEST)


def file_of(game, table):
    return Path(__file__).with_name(f"{game.INFO.name}-{table}.txt")


@pytest.mark.parametrize(("game", "table"), GAMES, ids=[file_of(*each).stem for each in GAMES])
def test_a_game_is_played_as_it_was_released(game, table):
    lines = file_of(game, table).read_text("utf-8").splitlines()
    for number, (line, (action, digests)) in enumerate(zip(lines, steps(game, table), strict=True)):
        played, *released = line.rsplit(" ", len(PARTS))
        differing = [part for part, a, b in zip(PARTS, released, digests, strict=True) if a != b]
        assert (action, differing) == (played, []), f"line {number + 1}"


if __name__ == "__main__":
    for each in GAMES:
        with file_of(*each).open("x", encoding="utf-8") as file:
            file.writelines(" ".join([action, *digests]) + "\n" for action, digests in steps(*each))
