"""Withdrawing from a match."""

import importlib
import random
from functools import reduce

import attrs
import pytest

from hippo_rules import (
    InvalidFormat,
    InvalidSetup,
    Match,
    Outcome,
    Withdrawal,
    dumps,
    hamsters,
    loads,
)
from tests.boards import pond
from tests.match.test_beginnings import copies
from tests.match.test_matches import code_of


def test_a_withdrawal_is_one_step_of_the_game(game):
    start = Match.start(game, 3, seed=1)
    match = start.withdraw(0, start.token)
    assert (match.state, match.events_since(start.token)) == tuple(game.withdraw(start.state, 0))
    assert (match.step, match.withdrawn, match.outcome) == (1, (0,), None)
    assert match.actions == (Withdrawal(0),) == (loads(dumps(match.actions[0])),)
    assert match.to_record().endswith("\np1 withdraws\n")
    assert [(copy, copy.token) for copy in copies(match)] == [(match, match.token)] * 3
    assert match.undo(keep_secrets=True) == start
    assert len({start.token, match.token, start.withdraw(1).token}) == 3


def test_what_is_refused(game):
    start = Match.start(game, 3, seed=1)
    match = start.withdraw(1)
    assert code_of(match.withdraw, 1) == "already-withdrawn"
    assert code_of(match.withdraw, 2, start.token) == "stale-token"
    assert code_of(match.play, 1, match.view(0).legal_actions[0]) == "not-your-turn"
    over = match.withdraw(0)
    assert over.outcome == Outcome((0, 0, 0), (2,))
    assert code_of(over.withdraw, 2) == code_of(over.withdraw, 0) == "game-over"
    for seat in 3, -1, True, None, "p1":
        with pytest.raises(InvalidSetup, match="seat: expected an integer from 0 to 2"):
            start.withdraw(seat)
    with pytest.raises(InvalidFormat, match="line 8: there is no p4"):
        Match.from_record(start.to_record() + "\np4 withdraws")
    with pytest.raises(InvalidFormat, match="action: expected something like"):
        start.play(0, "p1 withdraws")


def test_a_position_keeps_its_withdrawn_seats(game):
    match = Match.from_state(game.withdraw(game.new_game(3, seed=1), 2).state)
    assert (match.withdrawn, match.withdraw(0).outcome.winners) == ((2,), (1,))
    assert copies(match) == [match] * 3


def test_a_seat_that_has_left_causes_no_tie_break():
    rows, rules = "C . # / # # # / # # hippo", {"hippos_per_round": [1]}
    state = pond(rows, players=3, out=[0, 1], banked=[1, 1, 0], to_move=2, **rules)
    match = Match.from_state(state).withdraw(0).play(2, "leave")
    assert match.outcome.winners == (1,)


@pytest.mark.parametrize("seed", range(40))
def test_events_and_stored_copies_follow_any_withdrawals(game, seed):
    chooser = random.Random(seed)
    options = hamsters.Options(hippos_per_round=[3]) if game is hamsters else None
    match = Match.start(game, 4, seed=seed, options=options)
    while not (before := match).outcome:
        seat, roll = chooser.randrange(4), chooser.random()
        if roll < 0.15 and seat not in match.withdrawn:
            match = match.withdraw(seat)
        else:
            match = match.play(match.state.to_move, chooser.choice(game.legal_actions(match.state)))
        events = match.events_since(before.token)
        shown = reduce(game.advance, events, before.view(None))
        assert attrs.evolve(shown, step=match.state.step) == match.view(None)
        assert getattr(events[-1], "outcome", None) == match.outcome == game.outcome(match.state)
        assert match.step == match.view(None).step
    assert not {*match.outcome.winners} & {*match.withdrawn}
    assert [(copy, copy.outcome) for copy in copies(match)] == [(match, match.outcome)] * 3


@pytest.mark.parametrize("typed", ["P3 Withdraws", "1. p 3  withdraws.", "p3 withdraws; bird a"])
def test_a_withdrawal_is_read_as_people_type_it(typed):
    assert Match.from_record(f"{Match.start('hopp', 3).to_record()}{typed}").withdrawn == (2,)


def test_a_game_without_withdraw_says_so(third_games):
    match = Match.start(importlib.import_module("straws"), 2, seed=1)
    assert match.withdrawn == ()
    with pytest.raises(InvalidSetup, match="game: straws has no withdraw function"):
        match.withdraw(0)
    with pytest.raises(InvalidFormat, match="line 6: game: straws has no withdraw function"):
        Match.from_record(match.to_record() + "p1 withdraws")
