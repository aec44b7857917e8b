import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from hippo_rules import GAMES, InvalidFormat, Match, from_dict, hamsters, hopp, json_schema, to_dict
from tests.playing import random_game, random_match


def test_the_shipped_schema_is_current(game):
    """To renew them: `python -m tests.storage.test_schema`."""
    shipped = files("hippo_rules.storage.schemas") / f"{game.INFO.name}.json"
    assert json.loads(shipped.read_text("utf-8")) == json_schema(game)
    Draft202012Validator.check_schema(json_schema(game))


def test_real_output_of_every_class_fits(game):
    samples = {}
    for seed in range(60):
        for state, action, (after, events) in random_game(game, 4, seed):
            samples |= {(type(value), state.phase): value for value in (after, action, *events)}
    states = [value for value in samples.values() if isinstance(value, game.State)] + [after]
    deal = (
        {"cards": hopp.Options().deck} if game is hopp else {"ponds": [hamsters.new_game(2).pond]}
    )
    values = [*samples.values(), *(game.view(state, state.to_move) for state in states), after]
    values += [random_match(game, 2, 0), Match.start(game, 2, **deal), after.options]
    match = random_match(game, 3, 0, steps=9).withdraw(1)
    first = Match.start(game, 3, seed=0).token
    values += [match.update(0, since=first), *match.frames(0, since=first), *match.moves]
    values += [Match.from_record(f"# a note\n{Match.from_state(state).to_record()}")]
    left, events = game.withdraw(state, 0)
    values += [left, game.view(left, 0), *events]
    values += [game.outcome(after), game.explain(after, action)]
    assert set(map(type, values)) >= {*game.INFO.actions, *game.INFO.events}
    validator = Draft202012Validator(json_schema(game))
    for value in values:
        validator.validate(to_dict(value))


def test_a_matchs_events_fit_event_and_its_actions_fit_the_whole(game):
    schema, match = json_schema(game), Match.start(game, 3, seed=1).withdraw(1).withdraw(2)
    event = Draft202012Validator({"$defs": schema["$defs"], "$ref": "#/$defs/Event"})
    for step, action in enumerate(match.actions, 1):
        Draft202012Validator(schema).validate(to_dict(action))
        assert all(event.is_valid(to_dict(it)) for it in match.events_at(step))
    assert not event.is_valid(to_dict(match.actions[1]))


def test_the_schema_names_the_tiles():
    definitions = json_schema("hamsters")["$defs"]
    assert definitions["Tile"]["enum"] == list(hamsters.Tile)
    assert definitions["PadFlipped"]["properties"]["tile"] == {"$ref": "#/$defs/Tile"}


@pytest.mark.parametrize("change", [{"slot": 26}, {"slot": "1"}, {"more": 1}, {"type": "Outcome"}])
def test_wrong_data_does_not_fit(change):
    assert not Draft202012Validator(json_schema("hopp")).is_valid(to_dict(hopp.Reveal(1)) | change)


@pytest.mark.parametrize("number", [-1, 0, 2**53 - 1, 2**53])
def test_the_schema_and_the_loader_agree_on_numbers(game, number):
    validator, state = Draft202012Validator(json_schema(game)), game.new_game(2)
    for value in state, game.view(state, 0):
        data = to_dict(value) | {"step": number}
        if validator.is_valid(data):
            assert from_dict(data).step == number
        else:
            with pytest.raises(InvalidFormat, match="step: expected an integer from 0"):
                from_dict(data)


if __name__ == "__main__":
    for name in GAMES:
        shipped = files("hippo_rules.storage.schemas") / f"{name}.json"
        shipped.write_text(json.dumps(json_schema(name), indent=2) + "\n", "utf-8")
