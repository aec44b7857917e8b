"""What format 1 stored always opens, and plays on to the same end. Never change those files."""

import json
from pathlib import Path

import pytest
from jsonschema import validate

from hippo_rules import Outcome, hamsters, json_schema, load, load_options, loads, to_dict

FILES = Path(__file__).with_name("format1")

# The phase as saved, and the length and result when the first legal action is always played.
GAMES = {
    "hopp-running": ("turn", 47, Outcome((0, 4, 0), (1,))),
    "hopp-finished": ("over", 34, Outcome((-9, 0), (1,))),
    "hamsters-mid-choice": ("shift", 54, Outcome((13, 8), (0,))),
    "hamsters-finished": ("over", 93, Outcome((8, 3, 2), (0,))),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_loads_and_plays_on(name):
    match = load(FILES / f"{name}.txt")
    phase = match.state.phase
    assert match == load(FILES / f"{name}.match.json")
    assert match.state == load(FILES / f"{name}.state.json")
    assert match.view(match.state.to_move) == load(FILES / f"{name}.view.json")
    while (seat := match.state.to_move) is not None:
        match = match.play(seat, match.view(seat).legal_actions[0])
    assert (phase, match.step, match.outcome) == GAMES[name]


def test_stored_names_are_whole():
    assert load(FILES / "hopp-finished.txt").names == ("Zoë", "Team #1: Ben, Cy")
    assert load(FILES / "hamsters-finished.txt").names == ("Zoë", "Ben", " Cy # 3")


def test_stored_actions_and_events_are_whole(game):
    for line in (FILES / f"{game.INFO.name}-actions-and-events.jsonl").read_text().splitlines():
        assert to_dict(loads(line)) == json.loads(line)


def test_a_stored_options_file_loads():
    assert load_options(hamsters, FILES / "second-hippo.toml") == hamsters.Options(
        hippos_per_round=(2, 4, 4, 4), hippos_to_end_round=2, leaving_is_a_move=True, peek_cost=None
    )


@pytest.mark.parametrize("path", sorted(FILES.glob("*.json")), ids=lambda path: path.name)
def test_what_uses_nothing_new_is_written_as_before_and_fits_the_schema(path):
    stored = json.loads(path.read_bytes())
    assert list(to_dict(load(path)).items()) == list(stored.items())
    validate(stored, json_schema(path.name.partition("-")[0]))
