"""What format 3 stored always opens, and is written again as it was. Never change those files."""

import json
from pathlib import Path

import pytest
from jsonschema import validate

from hippo_rules import Withdrawal, dumps, hamsters, hopp, json_schema, load, loads, to_dict

FILES = Path(__file__).with_name("format3")

# The steps so far, the seats that withdrew, the scores and the winners.
GAMES = {
    "hopp-finished": (42, (2,), (18, 7, 4), (0,)),
    "hopp-position": (5, (0,), (0, 2, 1), None),
    "hamsters-physical": (6, (0,), (0, 1, 0), None),
    "hamsters-given-up": (27, (1,), (3, 1, 5), (2,)),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_loads_whole(name):
    match = load(FILES / f"{name}.txt")
    winners = match.outcome and match.outcome.winners
    assert (match.step, match.withdrawn, match.view(0).scores, winners) == GAMES[name]
    assert match.to_record() == (FILES / f"{name}.txt").read_text("utf-8")
    for part, value in {"match": match, "state": match.state, "view": match.view(0)}.items():
        path = FILES / f"{name}.{part}.json"
        assert (load(path), json.loads(path.read_bytes())) == (value, to_dict(value))
        assert to_dict(value)["format"] == 3
        validate(to_dict(value), json_schema(match.game))


def test_a_stored_withdrawal_and_its_events_load():
    lines = (FILES / "withdrawals.jsonl").read_text("utf-8").splitlines()
    lost = hamsters.FlowersLost(0, 2, "withdrawal")
    values = [Withdrawal(0), hamsters.Withdrew(0), lost, hopp.Withdrew(2)]
    assert (list(map(loads, lines)), list(map(dumps, values))) == (values, lines)
