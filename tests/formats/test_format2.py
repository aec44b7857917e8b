"""What format 2 stored always opens, and is written again as it was. Never change those files."""

import json
from pathlib import Path

import pytest
from jsonschema import validate

from hippo_rules import json_schema, load, to_dict

FILES = Path(__file__).with_name("format2")

# The steps so far, the seats that resigned, and the scores.
GAMES = {
    "hopp-head-start": (4, (2,), (1, 6, 0)),
    "hopp-physical": (4, (), (-1, 0)),
    "hamsters-first-seat": (3, (1,), (0, 0)),
    "hamsters-physical": (7, (), (0, 0)),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_loads_whole(name):
    match = load(FILES / f"{name}.txt")
    assert (match.step, match.resigned, match.view(0).scores) == GAMES[name]
    assert match.to_record() == (FILES / f"{name}.txt").read_text("utf-8")
    for part, value in {"match": match, "state": match.state, "view": match.view(0)}.items():
        path = FILES / f"{name}.{part}.json"
        assert (load(path), json.loads(path.read_bytes())) == (value, to_dict(value))
        validate(to_dict(value), json_schema(match.game))
