"""The test kit lets seats withdraw and lets any seat start, by default."""

import importlib
from types import SimpleNamespace

import attrs
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from hippo_rules import testing

SEARCH = settings(max_examples=500, phases=[Phase.generate])


@given(data=st.data())
def test_withdrawals_can_be_left_out(game, data):
    assert data.draw(testing.matches(game, whole=True, withdrawals=False)).withdrawn == ()


@pytest.mark.parametrize(("gone", "over"), [(1, False), (1, True), (2, True)])
def test_drawn_states_go_on_and_end_with_withdrawn_seats(game, gone, over):
    def wanted(state):
        return (len(state.withdrawn), state.to_move is None) == (gone, over)

    assert wanted(find(testing.states(game, players=3), wanted, settings=SEARCH))


def test_every_seat_starts_some_game(game):
    last = game.INFO.players[-1] - 1
    drawn = testing.states(game, max_steps=0)
    assert find(drawn, lambda it: it.options.first_seat == last, settings=SEARCH).to_move == last


def test_a_game_without_withdraw_is_played_without(third_games):
    drawn = testing.matches(importlib.import_module("straws"), whole=True)
    assert find(drawn, lambda match: match.outcome, settings=SEARCH).withdrawn == ()


def test_check_game_checks_withdrawals(third_games, game):
    def untold(state, seat):
        return game.withdraw(state, seat)._replace(events=())

    info = attrs.evolve(game.INFO, name="variant")
    with pytest.raises(AssertionError, match="events tell every public change"):
        testing.check_game(SimpleNamespace(**vars(game) | {"INFO": info, "withdraw": untold}))
