"""A match begins with any first seat, and at any position."""

import importlib
import pickle
import re
from types import SimpleNamespace

import attrs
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
    simulate,
    testing,
    to_dict,
)
from tests.boards import pond
from tests.playing import random_game


def copies(match):
    return [
        loads(dumps(match)),
        Match.from_record(match.to_record()),
        pickle.loads(pickle.dumps(match)),
    ]


def test_the_first_seat_starts_on_the_same_deal(game):
    usual, other = (game.new_game(3, seed=5, options=game.Options(first_seat=n)) for n in (0, 2))
    assert attrs.evolve(other, options=usual.options, to_move=0) == usual
    match = Match.start(game, 3, options=other.options)
    assert (match.to_move, copies(match)) == (2, [match] * 3)
    with pytest.raises(InvalidSetup, match="first_seat: expected an integer from 0 to 1, got 2"):
        game.new_game(2, options=other.options)


def test_the_first_seat_places_the_bird_and_takes_the_first_turn():
    match = Match.start("hopp", 3, options=hopp.Options(first_seat=2)).play(2, "bird a")
    assert match.events_at(1)[1:] == (hopp.BirdPlaced(2, 0), hopp.TurnStarted(2))
    assert match.play(2, "reveal b").state.to_move == 0


def test_each_round_starts_one_seat_further_from_the_first():
    steps = random_game(hamsters, 3, 0, hamsters.Options(first_seat=2, tie_break="shared"))
    starts = {after.round: after.to_move for was, _, (after, _) in steps if after.round > was.round}
    assert starts == {2: 0, 3: 1, 4: 2}


@given(data=st.data())
def test_any_position_starts_a_match(game, data):
    state = data.draw(testing.states(game, max_steps=40))
    start = match = Match.from_state(state)
    assert (match.state, match.step, match.options) == (state, 0, state.options)
    if legal := game.legal_actions(state):
        match = match.play(state.to_move, legal[-1], start.token)
        assert match.events_since(start.token) == game.apply(state, legal[-1]).events
        assert match.undo(keep_secrets=False) == start == Match.from_state(state)
    assert [(copy, copy.token) for copy in copies(match)] == [(match, match.token)] * 3


def test_a_head_start():
    state = attrs.evolve(hopp.new_game(2, seed=7), points=(0, 5))
    match = Match.from_state(state, ["Ana", "Ben"]).play(0, "bird a")
    assert match.view(0).scores == (0, 5)


POSITION = Match.from_state(hopp.new_game(2))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Match.from_state(POSITION.view(0)), InvalidSetup, "state: expected a state of a"),
        (lambda: Match.from_state(POSITION.state, ["A"]), InvalidSetup, "names: expected 2 names"),
        (
            lambda: Match.from_record(POSITION.to_record() + "reuse_cap: 1"),
            InvalidFormat,
            "line 7: reuse_cap cannot be given beside",
        ),
        (
            lambda: Match.from_record(POSITION.to_record().replace('"step": 0', '"step": -1')),
            InvalidFormat,
            "line 6: start_position: step",
        ),
        (
            lambda: from_dict(to_dict(POSITION) | {"options": to_dict(hopp.Options(reuse_cap=1))}),
            InvalidFormat,
            "position: expected the match's own",
        ),
        (lambda: POSITION.withdraw(2), InvalidSetup, "seat: expected an integer from 0 to 1"),
        (lambda: POSITION.play(0, "p2 resigns"), InvalidFormat, "action: expected something like"),
        (
            lambda: simulate("hamsters", ["random"] * 2, position=POSITION.state),
            InvalidSetup,
            "position: expected a state or a view",
        ),
        (
            lambda: simulate("hopp", ["random"] * 3, position=POSITION.state),
            InvalidSetup,
            "one for each of the 2 seats",
        ),
    ],
)
def test_bad_input_is_refused(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


def test_a_simulation_samples_the_hidden_cards_of_a_position_anew():
    # The only pad within reach truly hides a hippo. Four hippos are among 733 tiles.
    state = pond("# # #\n# A hippo\n# # #", out=[1], carried=[2], banked=[0, 1], round=4)
    report = simulate("hamsters", ["greedy"] * 2, games=40, seed=0, position=state, max_steps=50)
    assert (report.finished, report.length.least) == (40, 2)
    assert report.by_seat[0].wins > 30
    assert str(report).startswith("hamsters: 40 games from a given position")
    assert '"from_position": true' in report.to_json()
    assert "from_position,1" in report.to_csv()


def test_a_third_game_has_positions(third_games):
    straws = importlib.import_module("straws")
    match = Match.from_state(Match.start(straws, 2, seed=1).play(0, "take 2").state)
    assert copies(match) == [match] * 3
    with pytest.raises(InvalidSetup, match="unknown key 'physical'"):
        Match.start(straws, 2, physical=True)
    with pytest.raises(InvalidSetup, match="straws has no sample_state"):
        simulate(straws, ["random"] * 2, position=match.state)


def test_a_state_that_two_games_share_needs_its_game_named(third_games):
    variant = SimpleNamespace(**vars(hopp) | {"INFO": attrs.evolve(hopp.INFO, name="variant")})
    plain, state = Match.from_state(hopp.new_game(2)), Match.start(variant, 2).state
    with pytest.raises(InvalidSetup, match="game: expected hopp or variant, which share states"):
        Match.from_state(state)
    with pytest.raises(InvalidSetup, match="state: expected a state of hamsters"):
        Match.from_state(state, game="hamsters")
    for match, game in (Match.from_state(state, game=variant), variant), (plain, hopp):
        assert [copy.game for copy in (match, *copies(match))] == [game] * 4


def test_simulated_bots_recall_no_card_that_nobody_saw():
    recalled = []

    class Spy:
        def choose(self, view):
            recalled.append([card for card in view.circle if card])
            return view.legal_actions[0]

    start = Match.start("hopp", 2, physical=True).play(0, "bird a")
    for match in start, start.play(0, "reveal b = 8"):
        spies = [lambda game, seed: Spy()] * 2
        simulate("hopp", spies, games=2, seed=0, position=match.view(0), max_steps=1)
    assert recalled == [[], [], [8], [8]]


def test_a_dealt_view_without_recall_keeps_the_unseen_cards_unseen():
    states = (after for _, _, (after, _) in random_game(hopp, 2, 0))
    state = next(state for state in states if state.unseen)
    view = hopp.view(state, 0)
    assert view.unseen == state.unseen == hopp.sample_state(view, seed=1).unseen
    with pytest.raises(InvalidSetup, match="an unseen card must lie face down"):
        hopp.sample_state(attrs.evolve(view, unseen=hopp.Slots(range(20))))


def test_a_physical_view_is_not_a_dealt_one(game):
    view = game.view(game.new_game(2), 0)
    assert attrs.evolve(view, physical=True) != view
