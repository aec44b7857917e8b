"""What a release stored always opens whole. The files beside this one never change."""

import importlib
import json
import re
from pathlib import Path

import attrs
import pytest
from jsonschema import validate

from hippo_rules import (
    InvalidFormat,
    Match,
    Outcome,
    Withdrawal,
    dumps,
    from_dict,
    hamsters,
    hopp,
    json_schema,
    load,
    load_options,
    loads,
    register_game,
    to_dict,
)
from tests.match.test_beginnings import copies
from tests.match.test_matches import code_of
from tests.playing import random_game

HERE = Path(__file__).parent
FILES = HERE / "format1"

# The phase as saved, and the length and result when the first legal action is always played.
GAMES = {
    "hopp-running": ("turn", 47, Outcome((0, 4, 0), (1,))),
    "hopp-finished": ("over", 34, Outcome((-9, 0), (1,))),
    "hamsters-mid-choice": ("shift", 54, Outcome((13, 8), (0,))),
    "hamsters-finished": ("over", 93, Outcome((8, 3, 2), (0,))),
}


def as_stored(view):
    """Before format 4, a dealt Hopp view without recall could not tell its unseen slots."""
    forgets = isinstance(view, hopp.View) and not view.physical
    return attrs.evolve(view, unseen=hopp.Slots()) if forgets else view


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_loads_and_plays_on(name):
    match = load(FILES / f"{name}.txt")
    phase = match.state.phase
    assert match == load(FILES / f"{name}.match.json")
    assert match.state == load(FILES / f"{name}.state.json")
    assert as_stored(match.view(match.to_move)) == load(FILES / f"{name}.view.json")
    while (seat := match.to_move) is not None:
        match = match.play(seat, match.view(seat).legal_actions[0])
    assert (phase, match.step, match.outcome) == GAMES[name]


def test_stored_names_are_whole():
    assert load(FILES / "hopp-finished.txt").names == ("Zoë", "Team #1: Ben, Cy")
    assert load(FILES / "hamsters-finished.txt").names == ("Zoë", "Ben", " Cy # 3")


def test_stored_actions_and_events_are_whole(game):
    for line in (FILES / f"{game.INFO.name}-actions-and-events.jsonl").read_text().splitlines():
        assert to_dict(loads(line)).items() >= (json.loads(line) | {"format": 4}).items()


def test_a_stored_options_file_loads():
    assert load_options(hamsters, FILES / "second-hippo.toml") == hamsters.Options(
        hippos_per_round=(2, 4, 4, 4), hippos_to_end_round=2, leaving_is_a_move=True, peek_cost=None
    )


@pytest.mark.parametrize("path", sorted(HERE.glob("format*/*.json")), ids=lambda it: it.name)
def test_a_value_is_written_again_in_the_current_format(path):
    written = to_dict(value := load(path))
    assert (written["format"], from_dict(written)) == (4, value)
    validate(written, json_schema(path.name.partition("-")[0]))
    if path.parent.name == "format4":
        assert written == json.loads(path.read_bytes())


# The steps so far, the seats that withdrew, the scores and the winners.
LATER_GAMES = {
    "format2/hopp-head-start": (4, (2,), (1, 6, 0), None),
    "format2/hopp-physical": (4, (), (-1, 0), None),
    "format2/hamsters-first-seat": (3, (1,), (0, 0), (0,)),
    "format2/hamsters-physical": (7, (), (0, 0), None),
    "format3/hopp-finished": (42, (2,), (18, 7, 4), (0,)),
    "format3/hopp-position": (5, (0,), (0, 2, 1), None),
    "format3/hamsters-physical": (6, (0,), (0, 1, 0), None),
    "format3/hamsters-given-up": (27, (0, 1), (3, 1, 5), (2,)),
    "format4/hopp-notes": (13, (2,), (5, 6, 2), None),
    "format4/hamsters-physical": (5, (), (0, 0), None),
    "format4/hopp-forfeited": (28, (), (-3, 3, -9), (0,)),
    "format4/hamsters-position": (38, (), (8, 12, 2), (1,)),
}


@pytest.mark.parametrize("name", LATER_GAMES)
def test_a_game_of_a_later_format_loads_whole(name):
    match, record = load(HERE / f"{name}.txt"), (HERE / f"{name}.txt").read_text("utf-8")
    state, view = (load(HERE / f"{name}.{part}.json") for part in ("state", "view"))
    winners = match.outcome and match.outcome.winners
    assert (match.step, match.withdrawn, match.view(0).scores, winners) == LATER_GAMES[name]
    assert (match, view.withdrawn) == (load(HERE / f"{name}.match.json"), match.withdrawn)
    if "resigns" not in record:
        changing = re.compile("(format|start_position): .*")
        assert changing.sub("", match.to_record()) == changing.sub("", record)
        assert match.state == state
        assert view == (match.view(0) if "format4" in name else as_stored(match.view(0)))


def test_a_stored_match_in_json_has_its_notes():
    record = load(HERE / "format4/hopp-notes.match.json").to_record()
    assert record.startswith("# Sunday\n")
    assert record.endswith("# tea\np3 withdraws  # ill\n")


def test_a_stored_withdrawal_and_its_events_load():
    lines = (HERE / "format3/withdrawals.jsonl").read_text("utf-8").splitlines()
    lost = hamsters.FlowersLost(0, 2, "withdrawal")
    assert list(map(loads, lines)) == [Withdrawal(0), hamsters.Withdrew(0), lost, hopp.Withdrew(2)]


def test_an_old_view_with_recall_tells_its_unseen_slots():
    for _, _, (state, _) in random_game(hopp, 2, 0):
        old = to_dict(view := hopp.view(state, 0, recall=True)) | {"format": 1}
        del old["unseen"], old["physical"], old["withdrawn"]
        assert from_dict(old) == view


def test_only_an_old_format_may_lack_a_field():
    data = to_dict(state := hopp.new_game(2))
    del data["withdrawn"]
    assert from_dict(data | {"format": 2}) == state
    with pytest.raises(InvalidFormat, match="the key 'withdrawn' is missing"):
        from_dict(data)


# The seats that have withdrawn, the scores, and the winners as the release told them.
RESIGNATIONS = {
    "hopp-running-0.2.0": ((0,), (0, 1, 1), None),
    "hopp-ended-0.3.0": ((0, 1), (1, 1, 0), (2,)),
    "hopp-played-out-0.2.0": ((), (-3, 3, -9), (0,)),
    "hamsters-running-0.3.0": ((1, 3), (0,) * 6, None),
    "hamsters-ended-0.2.0": ((0, 1), (1, 0, 0), (2,)),
    "hamsters-played-out-0.3.0": ((3,), (1, 2, 1, 0), (0, 2)),
}


@pytest.mark.parametrize("name", RESIGNATIONS)
def test_a_match_with_a_resignation_keeps_its_moves_notes_and_result(name):
    path, (withdrawn, scores, winners) = HERE / "resignations" / name, RESIGNATIONS[name]
    record, stored = Path(f"{path}.txt").read_text("utf-8"), Path(f"{path}.match.json").read_bytes()
    moves = [move for move in json.loads(stored)["actions"] if "resigns" not in move]
    for match in loads(record), *copies(loads(record)):
        assert match == loads(stored)
        assert list(map(str, match.actions[: len(moves)])) == moves
        assert (match.withdrawn, match.view(0).scores) == (withdrawn, scores)
        assert match.outcome == match.view(0).outcome == (winners and Outcome(scores, winners))
        assert re.findall("# [abt].*", match.to_record()) == re.findall("# [abt].*", record)
        if winners:
            assert (
                match.events_at(match.step)[-1].outcome
                == match.open_view().outcome
                == match.outcome
            )
            assert tuple(seat for seat, place in enumerate(match.places) if place == 1) == winners


def test_a_note_stays_where_the_resignation_was():
    record = load(HERE / "resignations/hopp-running-0.2.0.txt").to_record()
    assert "reveal e\n# p1 resigns  # beside 4\nreveal n\n" in record
    assert record.endswith("# above 9\nreuse p1 1\np1 withdraws\n# the end\n")


def test_a_resignation_by_itself_and_in_a_view_is_a_withdrawal():
    lines = (HERE / "resignations/hopp-running-0.2.0.jsonl").read_text("utf-8").splitlines()
    plain, recalling, resigned = map(loads, lines)
    assert (plain.withdrawn, recalling.withdrawn, resigned) == ((0,), (0,), Withdrawal(0))


def test_a_game_without_withdraw_keeps_the_result_of_its_resignations(third_games):
    register_game(importlib.import_module("straws"))
    match = load(HERE / "resignations/straws-ended-0.3.0.txt")
    assert match.outcome == match.view(0).outcome == Outcome((0, 0, 0), (1,))
    assert (match.to_move, code_of(match.play, 1, "take 1")) == (None, "game-over")
    assert loads(dumps(match)) == match


TYPED = "game: hopp\nplayer: A\nplayer: B\nplayer: C\nseed: 7\nbird a\n# tea\np2 resigns  # ill\n"


def test_a_typed_resignation_with_moves_after_it_is_ambiguous():
    assert loads(TYPED).to_record().endswith("bird a\n# tea\np2 withdraws  # ill\n")
    with pytest.raises(InvalidFormat, match=r"line 9: .*'p2 withdraws'.*'format: 3'"):
        Match.from_record(TYPED + "reveal b\nreveal c")
    played_on = Match.from_record(f"format: 3\n{TYPED}reveal b\nreveal c")
    assert [move.seat for move in played_on.moves] == [0, 0, 1, 1]


@pytest.mark.parametrize(("seats", "message"), [("p4", "no p4"), ("p1 p2 p3", "no player is left")])
def test_only_some_of_the_seats_can_have_forfeited(seats, message):
    record = load(HERE / "resignations/hopp-played-out-0.2.0.txt").to_record()
    with pytest.raises(InvalidFormat, match=message):
        loads(record.replace("forfeited: p2", f"forfeited: {seats}"))
