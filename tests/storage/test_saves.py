import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hippo_rules import (
    InvalidFormat,
    InvalidSetup,
    Match,
    dumps,
    from_dict,
    hamsters,
    hopp,
    loads,
    testing,
    to_dict,
)
from hippo_rules.storage import text as decoding
from tests.mutants import mutated_data, mutated_text
from tests.playing import random_game


def values_of(match):
    game, state = match.game, match.state
    view = game.view(state, state.to_move)
    return [
        match,
        state,
        match.options,
        view,
        *view.legal_actions[-1:],
        *match.events_at(match.step),
    ]


def leaves(data):
    if type(data) is dict:
        return leaves([*data, *data.values()])
    return [leaf for part in data for leaf in leaves(part)] if type(data) is list else [data]


@given(data=st.data())
def test_every_value_reads_back_and_is_exact_in_javascript(game, data):
    for value in values_of(data.draw(testing.matches(game, max_steps=80))):
        assert loads(dumps(value), type(value)) == from_dict(to_dict(value)) == value
        for leaf in leaves(to_dict(value)):
            assert type(leaf) in (str, bool, type(None)) or (
                type(leaf) is int and abs(leaf) < 2**53
            )


def test_the_fields_are_plain():
    event = hamsters.PadFlipped(1, hamsters.Pad(0, 2), "steal")
    assert json.loads(dumps(event, indent=2)) == {
        "format": 4,
        "type": "hamsters.PadFlipped",
        "rule": "hamsters.harvest",
        "seat": 1,
        "pad": {"type": "hamsters.Pad", "row": 0, "column": 2},
        "tile": "steal",
    }
    state = hopp.apply(hopp.new_game(2), hopp.PlaceBird(0)).state
    assert to_dict(state)["face_down"] == list(range(19))
    assert to_dict(hamsters.new_game(2, seed=2**255))["seed"] == str(2**255)


def test_play_goes_on_identically_from_a_save_at_every_step(game):
    phases = set()
    for seed in range(3):
        for state, action, transition in random_game(game, 3, seed):
            assert game.apply(loads(dumps(state)), action) == transition
            phases.add(state.phase)
    assert phases == set(game.Phase) - {"over"}


def test_a_violation_reads_back():
    violation = hopp.explain(hopp.new_game(2), hopp.PlaceBird(25))
    assert loads(dumps(violation)) == violation


def test_a_loader_that_asks_for_an_action_never_gets_a_state():
    assert loads(dumps(hopp.Reveal(1)), hopp.Action) == hopp.Reveal(1)
    for value in hopp.new_game(2), hamsters.Leave(), Match.start("hopp", 2):
        with pytest.raises(InvalidFormat, match=r"type: expected hopp\.PlaceBird or hopp\.Reveal"):
            loads(dumps(value), hopp.Action)
    with pytest.raises(InvalidSetup, match="expect: expected a class"):
        loads("{}", "hopp.Action")


def test_classes_of_one_name_are_kept_apart():
    assert loads(dumps(hamsters.TurnStarted(0))) != hopp.TurnStarted(0)
    with pytest.raises(InvalidFormat, match=r"options: type: expected hopp\.Options"):
        from_dict(to_dict(hopp.new_game(2)) | {"options": to_dict(hamsters.Options())})


STATE, POND = to_dict(hopp.new_game(2, seed=1)), to_dict(hamsters.new_game(2, seed=1))
MATCH = to_dict(Match.start("hopp", 2, seed=1))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (STATE | {"step": True}, "step: expected an integer, got True"),
        (STATE | {"step": 1.0}, "step: expected an integer, got 1.0"),
        (STATE | {"points": [0, "3"]}, "points[1]: expected an integer, got '3'"),
        (STATE | {"pile": "123"}, "pile: expected a list, got '123'"),
        (STATE | {"pile": []}, "impossible position: the cards must add up to the deck"),
        (STATE | {"brid": 0}, "unknown key 'brid': did you mean 'bird'?"),
        (STATE | {"format": 5, "type": "new"}, "format 5 is newer than this release"),
        (STATE | {"format": True}, "format: expected a number from 1 to 4, got True"),
        (STATE | {"type": ["hopp.State"]}, "type: expected a type such as hopp.State"),
        (POND | {"seed": 1}, "seed: expected a seed as a string of digits"),
        (POND | {"phase": "Turn"}, "phase: expected one of turn, spring"),
        (
            POND | {"hamsters": [{"type": "hamsters.Hamster"}]},
            "hamsters[0]: the key 'pad' is missing",
        ),
        (to_dict(hopp.GapRefilled(0)) | {"rule": "hopp.setup"}, "rule: expected hopp.refill"),
        (MATCH | {"actions": ["reveal a"]}, "actions[0]: The bird must be placed"),
        (MATCH | {"names": ["Ana", "\n"]}, "names[1]: expected a name"),
        ([STATE], "expected an object"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_a_fault_is_named_with_its_place(data, message):
    with pytest.raises(InvalidFormat, match=re.escape(message)):
        from_dict(data)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('{"type":\n}', "line 2, column 1: not valid JSON"),
        ('{"type": "hopp.Reveal", "slot": 1, "slot": 2}', "the key 'slot' is given 2 times"),
        ("[" * 33 + "]" * 33, "nested too deeply: the limit is 32 levels"),
        ("[" * 1_000_000, "nested too deeply"),
        (" " * 4_000_001, "too large: the limit is 4,000,000 characters"),
        (str([0] * 1_000_001), "too large: the limit is 1,000,000 items"),
        ("9" * 5000, "thousands of digits"),
    ],
    ids=lambda part: part[:20],
)
def test_unreadable_and_oversized_text_is_refused(source, message):
    with pytest.raises(InvalidFormat, match=re.escape(message)):
        loads(source)


def test_reading_stops_at_the_first_fault():
    with pytest.raises(InvalidFormat, match=r"^deck\[0\]: expected an integer, got ''$"):
        from_dict({"type": "hopp.Options", "deck": [""] * 200})
    with pytest.raises(InvalidFormat, match=r"^deck: expected a list of 3 to 200 items, got more$"):
        from_dict({"type": "hopp.Options", "deck": [""] * 900_000})
    with pytest.raises(InvalidFormat, match="scores: expected a list of 1 to 99 items"):
        from_dict({"type": "Outcome", "scores": [1] * 20_000, "winners": [50] * 20_000})


def test_an_indent_must_be_a_small_integer():
    with pytest.raises(InvalidSetup, match="indent: expected an integer"):
        dumps(hopp.Reveal(0), indent="2")


def test_a_cycle_is_refused():
    data = {"type": "hopp.State"}
    data["circle"] = [data, data]
    with pytest.raises(InvalidFormat, match="the limit is"):
        from_dict(data)


def test_nothing_is_written_that_could_not_be_read(monkeypatch):
    with pytest.raises(InvalidFormat, match="one value of a registered game"):
        dumps([hopp.Reveal(0)])
    monkeypatch.setattr(decoding, "LONGEST_TEXT", 10)
    with pytest.raises(InvalidFormat, match="too large to load again"):
        dumps(hopp.Reveal(0))


@given(data=st.data())
def test_a_damaged_save_loads_as_a_sound_value_or_gets_invalid_format(game, data):
    for value in values_of(data.draw(testing.matches(game, max_steps=30)))[:6]:
        damaged = mutated_data(to_dict(value)).map(json.dumps) | mutated_text(dumps(value))
        for source in data.draw(st.lists(damaged, min_size=3, max_size=3)):
            try:
                loaded = loads(source)
            except InvalidFormat as error:
                # The boundary would also catch a slip in our own hooks, so look at what it caught.
                assert not isinstance(error.__cause__, LookupError | TypeError)  # noqa: PT017
                continue
            assert loads(dumps(loaded)) == loaded
            if isinstance(loaded, game.State):
                for action in game.legal_actions(loaded):
                    game.check_state(game.apply(loaded, action).state)
