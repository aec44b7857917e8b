"""The test kit lets seats withdraw if it is asked to, and only then."""

import importlib
import types

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import hippo_rules as hr
from hippo_rules import hopp, testing
from hippo_rules.testing import conformance

SEARCH = settings(max_examples=500, phases=[Phase.generate])


@given(data=st.data())
def test_nobody_withdraws_unless_asked(game, data):
    assert data.draw(testing.matches(game, whole=True)).withdrawn == ()


@pytest.mark.parametrize(("gone", "over"), [(1, False), (1, True), (2, True)])
def test_drawn_states_go_on_and_end_with_withdrawn_seats(game, gone, over):
    def wanted(state):
        return (len(state.withdrawn), state.to_move is None) == (gone, over)

    assert wanted(find(testing.states(game, players=3, withdrawals=True), wanted, settings=SEARCH))


@pytest.mark.parametrize("call", [testing.matches, testing.states, testing.check_game])
def test_a_game_without_withdraw_says_so_at_once(third_games, call):
    with pytest.raises(hr.InvalidSetup, match="straws has no withdraw function"):
        call(importlib.import_module("straws"), withdrawals=True)


def test_a_function_that_happens_to_be_called_withdraw_is_checked_only_if_asked(third_games):
    straws = importlib.import_module("straws")
    parts = vars(straws) | {"withdraw": lambda state, _: straws.apply(state, straws.Take(1))}
    game = types.SimpleNamespace(**parts)
    testing.check_game(game, games=3)
    with pytest.raises(AssertionError, match="withdrawn lists the seats"):
        testing.check_game(game, games=3, withdrawals=True)


FAULTS = {
    "a seat may withdraw once": lambda state, seat, real=hopp.withdraw: (
        hr.Transition(state, ()) if seat in state.withdrawn else real(state, seat)
    ),
    "withdrawn lists the seats": lambda state, seat, real=hopp.withdraw: real(
        state, seat if seat in state.withdrawn else state.to_move or 0
    ),
    "events tell every public change": lambda state, seat, real=hopp.withdraw: hr.Transition(
        real(state, seat).state, ()
    ),
}


@pytest.mark.parametrize("promise", FAULTS)
def test_a_broken_withdraw_is_named(monkeypatch, promise):
    monkeypatch.setattr(hopp, "withdraw", FAULTS[promise])
    with pytest.raises(AssertionError, match=promise):
        testing.check_game(hopp, max_steps=40, withdrawals=True)


@pytest.mark.parametrize(
    ("promise", "gone", "to_move", "winners"),
    [
        ("a withdrawn seat never moves", (0,), 0, None),
        ("a withdrawn seat never wins", (0,), None, (0, 1)),
        ("the last seat left wins at once", (0, 1), 2, None),
    ],
)
def test_a_table_that_still_counts_a_withdrawn_seat_is_named(promise, gone, to_move, winners):
    # Our own games refuse such a state before the check gets to see it.
    state = types.SimpleNamespace(players=3, withdrawn=gone, to_move=to_move)
    game = types.SimpleNamespace(outcome=lambda _: winners and hr.Outcome((1, 1, 0), winners))
    with pytest.raises(AssertionError, match=promise):
        conformance._check_withdrawn(game, state, gone)
