"""What withdrawing refuses in both games. The rule itself is in each game's examples."""

import attrs
import pytest

from hippo_rules import IllegalAction, InvalidFormat, InvalidSetup, hamsters, hopp


def test_nobody_withdraws_twice_or_after_the_end(game):
    state = game.withdraw(game.new_game(3, seed=1), 2).state
    with pytest.raises(IllegalAction, match="Player 3 has already withdrawn") as twice:
        game.withdraw(state, 2)
    assert twice.value.violation.rule == f"{game.INFO.name}.withdrawal"
    with pytest.raises(IllegalAction, match="The game is over"):
        game.withdraw(game.withdraw(state, 0).state, 1)


@pytest.mark.parametrize("seat", [3, -1, None, True, 1.0, "1"])
def test_only_a_seat_of_the_table_withdraws(game, seat):
    with pytest.raises(InvalidSetup, match="seat: expected an integer from 0 to 2"):
        game.withdraw(game.new_game(3, seed=1), seat)


def test_a_view_is_no_state_to_withdraw_from(game):
    with pytest.raises(InvalidSetup, match="state: expected"):
        game.withdraw(game.view(game.new_game(3, seed=1), 0), 0)


@pytest.mark.parametrize("withdrawn", [(0,), (3,), (2, 1), (1, 1), (1, 2), (0, 1, 2)])
def test_an_impossible_position_is_refused(game, withdrawn):
    state = game.withdraw(game.withdraw(game.new_game(4, seed=1), 1).state, 2).state
    with pytest.raises(InvalidSetup, match="impossible position"):
        attrs.evolve(game.new_game(3, seed=1), withdrawn=withdrawn)
    with pytest.raises(InvalidSetup, match="impossible position"):
        attrs.evolve(state, withdrawn=(1, 2, 3))


def test_advance_refuses_what_a_withdrawal_rules_out(game):
    state, events = game.withdraw(game.new_game(3, seed=1), 1)
    state = game.apply(state, game.legal_actions(state)[0]).state
    for event in events[0], game.TurnStarted(1), game.Withdrew(3):
        with pytest.raises(InvalidFormat, match="does not fit"):
            game.advance(game.view(state, None), event)


def test_the_odds_are_those_of_the_table_whoever_has_gone():
    state = hopp.apply(hopp.new_game(3, seed=1), hopp.PlaceBird(0)).state
    views = [hopp.view(each, 0) for each in (state, hopp.withdraw(state, 1).state)]
    assert len({hopp.hop_odds(view, hopp.Reveal(1)) for view in views}) == 1
    state = hamsters.new_game(3, seed=1)
    views = [hamsters.view(each, 0) for each in (state, hamsters.withdraw(state, 1).state)]
    assert len({hamsters.hippo_odds(view, hamsters.Pad(0, 0)) for view in views}) == 1
