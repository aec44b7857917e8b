"""Bad arguments get the library's own error, which names the field and what came."""

import copy
import pickle
import re

import attrs
import pytest

import hippo_rules
from hippo_rules import IllegalAction, InvalidFormat, InvalidSetup, Outcome, hamsters, hopp
from hippo_rules.core.errors import needs_extra
from hippo_rules.hamsters import Pad


class Index:
    """Stands for a NumPy integer."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


NOT_COUNTS = [True, 1.5, 2.0, "2", -1, [2], 10**5000]
each_non_count = pytest.mark.parametrize("bad", NOT_COUNTS, ids=range(len(NOT_COUNTS)))


def raises(error, text):
    return pytest.raises(error, match=re.escape(text))


@each_non_count
def test_players_seed_and_seat_must_be_integers(game, bad):
    with raises(InvalidSetup, "players: expected an integer from 2 to"):
        game.new_game(bad)
    with raises(InvalidSetup, "seed: expected an integer from 0 to 2**256 - 1, got"):
        game.new_game(2, seed=bad)
    with raises(InvalidSetup, "seat: expected an integer from 0 to 1, got"):
        game.view(game.new_game(2), bad)


@pytest.mark.parametrize("bad", [*NOT_COUNTS, None], ids=range(len(NOT_COUNTS) + 1))
@pytest.mark.parametrize(
    "build",
    [hopp.Reveal, hopp.PlaceBird, hamsters.Steal, hamsters.Move, lambda bad: Pad(0, bad)],
)
def test_an_action_cannot_be_built_from_nonsense(build, bad):
    with raises(InvalidFormat, "expected"):
        build(bad)


def test_whatever_has_an_index_becomes_a_plain_int(game):
    state = game.new_game(Index(3), seed=Index(2**256 - 1))
    assert state == game.new_game(3, seed=2**256 - 1)
    assert type(game.view(state, Index(1)).seat) is int
    assert type(hopp.Reveal(Index(4)).slot) is int
    assert hopp.Options(deck=[Index(1)] * 19).deck == (1,) * 19


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (hopp, {"circle_size": 27}, "circle_size: expected an integer from 3 to 26, got 27"),
        (hopp, {"circle_size": 8}, "deck: expected values from 1 to 7 for a circle_size of 8"),
        (hopp, {"deck": [1] * 18}, "deck: expected at least 19 cards"),
        (hopp, {"deck": [1] * 201}, "deck: expected a list of 3 to 200 items"),
        (hopp, {"deck": "1234"}, "deck: expected a list"),
        (hopp, {"deck": iter([1] * 19)}, "deck: expected a list"),
        (hopp, {"deck": [1] * 19 + [0]}, "deck[19]: expected an integer from 1"),
        (hopp, {"reuse_cap": None}, "reuse_cap: expected an integer from 0 to 100, got None"),
        (hamsters, {"deck": {"blank": 23}}, "deck: expected 25 tiles with each round's hippos"),
        (hamsters, {"deck": {"blank": 30, "hippo": 1}}, "deck: expected no hippos"),
        (hamsters, {"deck": {"blank": 1000, "lotus": 1}}, "deck: expected at most 1000 tiles"),
        (hamsters, {"deck": {"frog": 30}}, "deck: expected one of blank, lotus"),
        (hamsters, {"deck": {"blank": 1.5}}, "deck.blank: expected an integer"),
        (hamsters, {"deck": ["blank"]}, "deck: expected a Mapping"),
        (hamsters, {"pond_size": 4}, "pond_size: expected 3, 5, 7 or 9, got 4"),
        (hamsters, {"pond_size": 9}, "to fill a 9 by 9 pond, got 49"),
        (hamsters, {"hippos_per_round": []}, "hippos_per_round: expected a list of 1 to 100"),
        (hamsters, {"peek_cost": 0}, "peek_cost: expected an integer from 1 to 100"),
        (hamsters, {"leaving_is_a_move": 1}, "leaving_is_a_move: expected a bool, got 1"),
        (hamsters, {"tie_break": "all"}, "tie_break: expected one of everyone, leaders, shared"),
    ],
)
def test_options_are_refused_by_name(game, options, message):
    with raises(InvalidSetup, message):
        game.Options(**options)


def test_a_deck_must_fill_the_pond_of_this_many_players():
    options = hamsters.Options(deck={"blank": 24})
    assert hamsters.new_game(4, options=options).pond_size == 5
    with raises(InvalidSetup, "to fill a 7 by 7 pond"):
        hamsters.new_game(5, options=options)


def test_the_order_of_a_deck_means_nothing():
    one = hamsters.Options(deck={"lotus": 9, "steal": 0, "blank": 20})
    assert {one} == {hamsters.Options(deck={hamsters.Tile.BLANK: 20, "lotus": 9})}
    assert (one.deck["lotus"], len(one.deck), "steal" in one.deck) == (9, 2, False)


def test_an_arranged_deal_must_come_from_the_deck():
    with raises(InvalidSetup, "cards: expected the 28 cards of options.deck, with 4 of value 1"):
        hopp.new_game(2, cards=[1] * 28)
    with raises(InvalidSetup, "ponds[0]: expected at most 11 of the tile blank in round 1, got 25"):
        hamsters.new_game(2, ponds=[[["blank"] * 5] * 5])
    with raises(InvalidSetup, "ponds[0][0][1]: expected one of blank"):
        hamsters.new_game(2, ponds=[[["blank", "frog"]]])


def test_the_other_games_values_are_refused_without_showing_them(game):
    other = hamsters if game is hopp else hopp
    state, foreign = game.new_game(2, seed=1), other.new_game(2, seed=1)
    action, foreign_action = game.legal_actions(state)[0], other.legal_actions(foreign)[0]
    wrong_state = f"state: expected {game.INFO.name}.State, got <{other.INFO.name} State>"
    for call in game.legal_actions, game.outcome, game.check_state:
        with raises(InvalidSetup, wrong_state):
            call(foreign)
    for call, argument in (game.apply, action), (game.explain, action), (game.view, 0):
        with raises(InvalidSetup, wrong_state):
            call(foreign, argument)
    for nonsense in foreign_action, str(action), None:
        with raises(InvalidFormat, "action: expected an action of"):
            game.apply(state, nonsense)
    with raises(InvalidSetup, "options: expected"):
        game.new_game(2, options=other.Options())
    with raises(InvalidFormat, "event: expected an event of"):
        game.advance(game.view(state, None), other.TurnStarted(0))


def test_an_event_from_another_table_is_refused(game):
    with raises(InvalidFormat, "TurnStarted does not fit this view"):
        game.advance(game.view(game.new_game(2), None), game.TurnStarted(3))


def test_what_came_is_cut_short_and_cannot_steer_a_terminal():
    class Loud:
        def __repr__(self):
            return "\x1b[2J" * 500

    for bad in "\x1b[2J" * 500, Loud(), [[0] * 99] * 99:
        with pytest.raises(InvalidSetup) as caught:
            hopp.new_game(bad)
        assert len(str(caught.value)) < 120
        assert str(caught.value).isprintable()


def test_errors_survive_copying_and_pickling():
    with pytest.raises(IllegalAction) as caught:
        hopp.apply(hopp.new_game(2), hopp.PlaceBird(25))
    for clone in copy.deepcopy(caught.value), pickle.loads(pickle.dumps(caught.value)):
        assert (clone.violation, str(clone)) == (caught.value.violation, clone.violation.message)


def test_values_cannot_be_changed(game):
    state, events = game.apply(state := game.new_game(2), game.legal_actions(state)[0])
    for value in state, events[1], game.view(state, 0), state.options, state.face_down:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, attrs.fields(type(value))[0].name, None)


def test_no_repr_shows_the_seed(game):
    seed = 987654321987654321
    match = hippo_rules.Match.start(game, 2, seed=seed)
    assert str(seed) not in repr([match, match.state, match.view(0), match._setup])


def test_winners_must_be_scored_seats():
    with raises(InvalidFormat, "winners: expected scored seats in rising order"):
        Outcome((1, 1), (1, 0))


@pytest.mark.parametrize("scores", [(), (1.5, 2), [True], None])
def test_scores_must_be_integers(scores):
    with raises(InvalidFormat, "scores"):
        Outcome.highest_wins(scores)


def test_a_match_in_place_of_its_state_is_named(game):
    with raises(InvalidSetup, "got <a Match>"):
        game.outcome(hippo_rules.Match.start(game, 2))


def test_a_refusals_details_may_be_negative():
    assert hippo_rules.Refusal("low", "a.rule", "{score} is low")(score=-1).message == "-1 is low"


def test_odds_need_a_pad_of_the_pond():
    with raises(InvalidSetup, "pad: expected a pad of the pond, got 'f1'"):
        hamsters.hippo_odds(hamsters.view(hamsters.new_game(2), 0), Pad(0, 5))


def test_a_missing_extra_names_the_install_command():
    with raises(hippo_rules.MissingExtra, 'pip install "hippo-rules[plot]"'), needs_extra("plot"):
        __import__("a_module_that_nobody_has")


@pytest.mark.parametrize(
    ("call", "field", "index"),
    [
        (lambda: hopp.new_game(9), "players", None),
        (lambda: hippo_rules.Match.start("hopp", ["Ana", ""]), "players", 1),
        (lambda: hamsters.Options(deck={"blank": -1}), "deck", None),
        (lambda: hamsters.new_game(2, ponds=[hamsters.new_game(2).pond, [["frog"]]]), "ponds", 1),
        (lambda: hopp.apply(hopp.new_game(2), hopp.Reveal(0)), None, None),
    ],
)
def test_an_error_carries_its_field(call, field, index):
    with pytest.raises(hippo_rules.HippoRulesError) as caught:
        call()
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.field, error.index) == (field, index)
