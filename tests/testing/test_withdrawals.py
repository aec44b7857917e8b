"""The test kit lets seats withdraw if it is asked to, and only then."""

import importlib

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import hippo_rules as hr
from hippo_rules import testing

SEARCH = settings(max_examples=500, phases=[Phase.generate])


@given(data=st.data())
def test_nobody_withdraws_unless_asked(game, data):
    assert data.draw(testing.matches(game, whole=True)).withdrawn == ()


@pytest.mark.parametrize(("gone", "over"), [(1, False), (1, True), (2, True)])
def test_drawn_states_go_on_and_end_with_withdrawn_seats(game, gone, over):
    def wanted(state):
        return (len(state.withdrawn), state.to_move is None) == (gone, over)

    assert wanted(find(testing.states(game, players=3, withdrawals=True), wanted, settings=SEARCH))


@pytest.mark.parametrize("call", [testing.matches, testing.states])
def test_a_game_without_withdraw_says_so_at_once(third_games, call):
    with pytest.raises(hr.InvalidSetup, match="straws has no withdraw function"):
        call(importlib.import_module("straws"), withdrawals=True)
