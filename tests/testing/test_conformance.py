"""The conformance check passes sound games, and names what is wrong with broken ones."""

import importlib
import itertools
import types

import attrs
import jsonschema
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import hippo_rules as hr
from hippo_rules import testing


@pytest.fixture
def straws(third_games):
    return importlib.import_module("straws")


def test_both_games_conform(game):
    games = max(settings().max_examples // 4, 1)
    testing.check_game(game, games=games, max_steps=120)


def test_a_third_game_conforms_and_works_with_matches_and_formats(straws):
    testing.check_game(straws, options=st.builds(straws.Options, st.integers(1, 9)))
    match = hr.Match.start("straws", ["Ana", "Ben"], seed=1).play(0, "take 2")
    assert hr.loads(hr.dumps(match)) == hr.Match.from_record(match.to_record()) == match
    assert hr.RULES["straws.take"].title == "Taking straws"
    assert hr.parse_options("straws", "most = 2") == straws.Options(2)
    for value in match, match.state, match.view(1), *match.events_at(1):
        jsonschema.validate(hr.to_dict(value), hr.json_schema("straws"))


def test_a_third_games_bad_input_gets_invalid_format(straws):
    match = hr.Match.start(straws, 2, seed=1)
    for read in (
        lambda: hr.from_dict(hr.to_dict(match.state) | {"straws": -1}),
        lambda: hr.from_dict(hr.to_dict(match.state) | {"straws": True}),
        lambda: hr.from_dict(hr.to_dict(match.options) | {"most": 0}),
        lambda: hr.from_dict(hr.to_dict(match) | {"deal": {}}),
        lambda: hr.Match.from_record(match.to_record() + "most: 0"),
        lambda: hr.parse_options(straws, "most = 0"),
    ):
        with pytest.raises(hr.InvalidFormat):
            read()


FAULTS = {
    "explain agrees with legal_actions": lambda game: {"explain": lambda state, action: None},
    "events tell every public change": lambda game: {"advance": lambda view, event: view},
    "no legal action is listed twice": lambda game: {
        "legal_actions": lambda state: game.legal_actions(state) * 2
    },
    "an outcome exactly when": lambda game: {"outcome": lambda state: None},
    "notation reads back": lambda game: {
        "parse_action": lambda text: game.parse_action(text) and game.Take(1)
    },
    "the same seed": lambda game: {
        "new_game": lambda players, seed, options: game.new_game(players, options=options)
    },
    "only the mover's view": lambda game: {
        "view": lambda state, seat, recall=False: attrs.evolve(
            game.view(state, state.to_move), seat=seat
        )
    },
    "turn_rule is one of": lambda game: {"INFO": attrs.evolve(game.INFO, turn_rule="none")},
    "refuses nonsense": lambda game: {"parse_action": lambda text: game.Take(int(text[-1:]))},
    "INFO lists every refusal": lambda game: {"INFO": attrs.evolve(game.INFO, refusals=())},
}


@pytest.mark.parametrize("promise", FAULTS)
@pytest.mark.filterwarnings("ignore::hypothesis.errors.HypothesisWarning")
def test_a_broken_promise_is_named(straws, promise):
    broken = types.SimpleNamespace(**vars(straws) | FAULTS[promise](straws))
    with pytest.raises(AssertionError, match=promise):
        testing.check_game(broken)


def test_a_deal_that_repeats_by_luck_is_not_taken_for_a_seeded_one(straws):
    deals = itertools.count(1)

    def new_game(players, seed, options):
        state = straws.new_game(players, seed=seed, options=options)
        return state if next(deals) % 10 else attrs.evolve(state, straws=state.straws + 1)

    with pytest.raises(AssertionError, match="the same seed"):
        testing.check_game(types.SimpleNamespace(**vars(straws) | {"new_game": new_game}), games=1)


def test_a_state_must_be_frozen(straws, monkeypatch):
    monkeypatch.setattr(straws.State, "__setattr__", object.__setattr__)
    with pytest.raises(AssertionError, match="State is frozen"):
        testing.check_game(straws)


@attrs.frozen
class Wider:
    most: int = 3
    limit: None | int = None  # noqa: RUF036
    last: hr.hopp.Reveal | hr.hopp.PlaceBird | None = None


def test_unions_with_none_survive_in_any_order(straws):
    info = attrs.evolve(straws.INFO, options=Wider)
    match = hr.Match.start(
        types.SimpleNamespace(**vars(straws) | {"INFO": info}), 2, options=Wider(limit=2)
    )
    assert hr.Match.from_record(match.to_record()) == hr.loads(hr.dumps(match)) == match
    assert hr.loads(hr.dumps(Wider(last=hr.hopp.PlaceBird(1)))).last == hr.hopp.PlaceBird(1)


@pytest.mark.parametrize(
    ("name", "dropped", "message"),
    [("hopp", None, "another game is registered as hopp"), ("No Good", None, "lower-case"),
     ("straws", "advance", "straws lacks advance")],
)  # fmt: skip
def test_a_game_that_cannot_be_registered_is_told_why(straws, name, dropped, message):
    parts = {key: part for key, part in vars(straws).items() if key != dropped}
    game = types.SimpleNamespace(**parts | {"INFO": attrs.evolve(straws.INFO, name=name)})
    with pytest.raises(hr.InvalidSetup, match=message):
        hr.register_game(game)


@pytest.mark.parametrize("phase", hr.hamsters.Phase)
def test_drawn_states_reach_every_phase(phase):
    search = settings(max_examples=2000, phases=[Phase.generate])
    states = testing.states("hamsters", players=2, options=st.just(hr.hamsters.Options()))
    assert find(states, lambda state: state.phase == phase, settings=search).players == 2


@given(data=st.data())
def test_drawn_actions_are_legal_in_a_given_state(game, data):
    state = game.new_game(2, seed=0)
    assert game.explain(state, data.draw(testing.actions(game, state))) is None


@pytest.mark.parametrize(
    ("call", "field", "value"),
    [
        (testing.matches, "players", 9),
        (testing.states, "options", hr.hopp.Options()),
        (testing.check_game, "options", hr.hopp.Options()),
        (testing.check_game, "games", 0),
        (testing.matches, "withdrawals", 1),
    ],
)
def test_an_unusable_argument_is_named_at_once(call, field, value):
    with pytest.raises(hr.InvalidSetup) as error:
        call("hopp", **{field: value})
    assert error.value.field == field
