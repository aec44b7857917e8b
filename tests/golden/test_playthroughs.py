"""Whole games as release 0.1.0 played them: states, events, legal actions, views and refusals.

Each line of a `.txt` file here is one step: the action, and a digest of each of those five. The
files never change. The digests are of that release's JSON, so they leave out all later fields.
"""

import hashlib
import json
from itertools import product
from pathlib import Path

import pytest

from hippo_rules import hamsters, hopp, to_dict

PARTS = ("state", "events", "legal actions", "view", "refusals")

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
LATER_FIELDS = {
    "Options": {"first_seat"},
    "State": {"physical", "withdrawn"},
    "View": {"physical", "withdrawn", "unseen"},
    "Reveal": {"value"},
    "Move": {"tile"},
    "Peek": {"tile"},
}


def as_released(data):
    if isinstance(data, list):
        return list(map(as_released, data))
    if not isinstance(data, dict):
        return data
    later = LATER_FIELDS.get(data.get("type", "").rpartition(".")[2], ())
    kept = {key: as_released(part) for key, part in data.items() if key not in later}
    return kept | {"format": 1} if "format" in kept else kept


def digest(*values):
    written = json.dumps([value and as_released(to_dict(value)) for value in values])
    return hashlib.sha256(written.encode()).hexdigest()[:6]


def file_of(game, table):
    return Path(__file__).with_name(f"{game.INFO.name}-{table}.txt")


@pytest.mark.parametrize(("game", "table"), GAMES, ids=[file_of(*each).stem for each in GAMES])
def test_a_game_is_played_as_it_was_released(game, table):
    (players, options), seed = TABLES[game][table], -1
    probes = list(map(game.parse_action, PROBES[game]))
    for number, line in enumerate(file_of(game, table).read_text("utf-8").splitlines(), 1):
        action, *released = line.rsplit(" ", len(PARTS))
        if action == "deal":
            seed += 1
            state, events = game.new_game(players, seed=seed, options=game.Options(**options)), ()
        else:
            state, events = game.apply(state, game.parse_action(action))
        legal, view = game.legal_actions(state), game.view(state, state.to_move, recall=seed > 0)
        refusals = [game.explain(state, probe) for probe in probes]
        digests = [digest(*part) for part in ([state], events, legal, [view], refusals)]
        differing = [part for part, a, b in zip(PARTS, released, digests, strict=True) if a != b]
        assert not differing, f"line {number}"
    assert seed == 2
