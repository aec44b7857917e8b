"""The Hamsters engine against its model."""

from functools import cache

import pytest
from z3 import And, If, Not

from hippo_rules import hamsters
from hippo_rules.spec.hamsters import conditions as c
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.hamsters.theorems import HAMSTERS
from hippo_rules.spec.hamsters.variables import SCHEDULE, SEATS, Size
from hippo_rules.spec.terms import count, same, some, total
from tests.spec.bridge import HamstersBridge
from tests.spec.conformance import Conformance, conformance_for
from tests.spec.model_faults import FAULTS

BOXED = {
    "hippos_per_round": (2, 4, 4, 4),
    "hippos_to_end_round": 2,
    "leaving_is_a_move": True,
    "peek_cost": None,
}
CHOICES_ONLY = {"steal": 6, "spring": 7, "shift": 6, "lookout": 6}

GAMES = {
    "two players": (2, {}),
    "three players": (3, {"first_seat": 2}),
    "four players": (4, {}),
    "five players": (5, {}),
    "six players": (6, {}),
    "the boxed game": (4, BOXED),
    "one move a turn": (2, {"moves_per_turn": 1, "peek_cost": 1, "hippos_per_round": (0, 2)}),
    "a pond full of choices": (3, {"deck": CHOICES_ONLY, "hippos_per_round": (0,)}),
    "a crowded pond": (6, {"pond_size": 3, "moves_per_turn": 3, "tie_break": "leaders"}),
    "many hippos": (3, {"hippos_per_round": (100,), "tie_break_limit": 5}),
    "shared wins": (2, {"hippos_per_round": (100, 100), "tie_break": "shared"}),
    "the widest pond": (2, {"pond_size": 9, "deck": {"lotus": 80}, "hippos_per_round": (3,)}),
}


def status(t, *statuses):
    return And([t.status[seat] == wanted for seat, wanted in enumerate(statuses)])


def final_scores(s, *scores):
    """The last scheduled round, or a later one, ends with these flowers banked."""
    banked = [*scores, *[0] * (len(SEATS) - len(scores))]
    last = And(s.round_ends, s.before.round >= s.options.rounds)
    return And(last, s.options.players == len(scores), same(s.passed.banked, banked))


def lapses(s, tile):
    return And(s.flips(tile), s.resolved.phase == v.TURN)


def extra_round(s):
    return s.before.round - s.options.rounds


BOUNDARIES = {
    "no edge pad left to enter by": lambda s: And(
        s.before.status[1] == v.SHORE, s.passed.status[1] == v.TRAPPED, Not(s.round_ends)
    ),
    "the last edge pad": lambda s: And(
        s.before.status[s.mover] == v.SHORE, count(Not(s.before.face_up[p]) for p in s.edge) == 1
    ),
    "boxed in on an edge pad": lambda s: And(
        s.leaves,
        s.before.moves_left == s.options.moves_per_turn,
        Not(s.open_neighbour(s.before)[s.before.pad[s.mover]]),
    ),
    "boxed in halfway through a turn": lambda s: And(
        s.moves, Not(s.turn_ends), s.after.phase == v.TURN, Not(c.has_way_on(s, s.after)[s.mover])
    ),
    "trapped with enough flowers to peek": lambda s: And(
        s.passed.status[0] == v.TRAPPED, s.before.carried[0] == 3, s.options.peek_cost == 2
    ),
    "three trapped in a row": lambda s: And(
        status(s.before, v.POND, v.SHORE, v.POND),
        status(s.passed, v.TRAPPED, v.TRAPPED, v.TRAPPED),
        Not(s.round_ends),
    ),
    "the last hamster traps itself": lambda s: And(
        s.moves, s.passed.status[s.mover] == v.TRAPPED, s.game_ends
    ),
    "a last hamster takes turn after turn": lambda s: And(
        s.ends_turn, Not(s.round_ends), s.after.to_move == s.mover
    ),
    "a spring on the last move": lambda s: And(
        s.walks, s.after.phase == v.SPRINGING, s.after.moves_left == 0
    ),
    "a chain of springs": lambda s: And(
        s.before.phase == v.SPRINGING, s.after.phase == v.SPRINGING, s.after.moves_left == 0
    ),
    "a spring onto a hippo": lambda s: And(s.before.phase == v.SPRINGING, s.hippo_ends_round),
    "a spring with nowhere to go": lambda s: And(lapses(s, v.SPRING), s.on_edge(s.action.pad)),
    "a steal with only the thief carrying": lambda s: And(
        lapses(s, v.STEAL), s.before.carried[s.mover] > 0
    ),
    "a steal with five victims": lambda s: And(s.steals, count(c.victims(s.before)) == 5),
    "a shift with a flower that cannot move": lambda s: And(
        lapses(s, v.SHIFT), total(s.acted.flowers) > 0
    ),
    "a shift onto a heap": lambda s: And(s.shifts, s.acted.flowers[s.action.pad] == 9),
    "a shift off a heap": lambda s: And(s.shifts, s.acted.flowers[s.action.source] == 2),
    "a lookout on the last pad": lambda s: lapses(s, v.LOOKOUT),
    "a lookout with flowers to pay": lambda s: And(
        s.before.phase == v.LOOKING, s.before.carried[s.mover] == 2, s.options.peek_cost == 2
    ),
    "a splash with nothing to lose": lambda s: And(s.flips(v.SPLASH), same(s.acted.carried, 0)),
    "a splash on the flower just picked": lambda s: And(
        s.flips(v.SPLASH), same(s.before.carried, 0), s.before.flowers[s.action.pad] == 1
    ),
    "a peek for the last flowers": lambda s: And(s.pays, same(s.acted.carried, 0)),
    "one flower short of a peek": lambda s: And(
        s.before.moves_left == s.options.moves_per_turn,
        s.before.carried[s.mover] == 1,
        s.options.peek_cost == 2,
    ),
    "a peek at a pad seen before": lambda s: And(
        s.pays, s.before.peeked[0][7], s.mover == 0, s.action.pad == 7
    ),
    "leaving with no move left": lambda s: And(
        s.leaves, s.before.moves_left == 0, s.before.carried[s.mover] > 0
    ),
    "no move to spare for leaving": lambda s: And(
        s.options.leaving_is_a_move, s.flips(v.BLANK), s.on_edge(s.action.pad), s.turn_ends
    ),
    "an earlier hippo": lambda s: And(
        s.flips(v.HIPPO), Not(s.round_ends), s.before.carried[s.mover] > 0, s.after.carried[0] > 0
    ),
    "an earlier hippo eats the last hamster": lambda s: And(
        s.flips(v.HIPPO), Not(s.hippo_ends_round), Not(some(map(s.resolved.in_round, SEATS)))
    ),
    "the third hippo ends the game": lambda s: And(
        s.hippo_ends_round,
        s.options.hippos_to_end_round == 3,
        s.game_ends,
        count(flowers > 0 for flowers in s.before.carried) == 3,
    ),
    "scores of 5, 3, 3": lambda s: final_scores(s, 5, 3, 3),
    "scores of 5, 5, 3 and everyone plays on": lambda s: And(
        final_scores(s, 5, 5, 3), s.options.tie_break == v.EVERYONE, s.deals
    ),
    "scores of 5, 5, 3 and a shared win": lambda s: And(
        final_scores(s, 5, 5, 3), s.options.tie_break == v.SHARED
    ),
    "the seat due to start sits out": lambda s: And(
        final_scores(s, 3, 5, 5, 3), s.sits_out[3], s.before.round == 6, s.options.first_seat == 1
    ),
    "a tie before the last round": lambda s: And(
        s.round_ends,
        extra_round(s) == -1,
        s.options.tie_break == v.LEADERS,
        s.options.players == 3,
        same(s.passed.banked, [5, 5, 3, 0, 0, 0]),
    ),
    "the last extra round begins": lambda s: And(
        final_scores(s, 0, 0), s.options.tie_break_limit == 3, extra_round(s) == 2
    ),
    "the last extra round ends in a tie": lambda s: And(
        final_scores(s, 0, 0), s.options.tie_break_limit == 3, extra_round(s) == 3
    ),
}

WITHDRAWALS = {
    "the mover goes in a tile's choice": lambda s: And(
        s.withdraws, s.before.phase == v.SHIFTING, s.hands_on, Not(s.round_ends)
    ),
    "another's forced move still waits": lambda s: And(s.withdraws, s.after.phase == v.SPRINGING),
    "a steal keeps a victim": lambda s: And(
        s.withdraws, s.before.carried[s.action.seat] > 0, s.after.phase == v.STEALING
    ),
    "a steal lapses and the turn goes on": lambda s: And(
        s.withdraws, s.before.phase == v.STEALING, Not(s.turn_ends), Not(s.walkover)
    ),
    "a steal lapses and the turn ends": lambda s: And(
        s.withdraws, s.before.phase == v.STEALING, s.hands_on, s.action.seat != s.mover
    ),
    "an eaten hamster's player goes": lambda s: And(
        s.withdraws, s.after.status[s.action.seat] == v.EATEN, Not(s.walkover)
    ),
    "the last hamster of a round goes": lambda s: And(s.withdraws, s.deals),
    "the last hamster of the game goes": lambda s: And(s.withdraws, s.round_ends, s.game_ends),
    "the next hamster is trapped": lambda s: And(
        s.withdraws, s.before.status[0] == v.POND, s.passed.status[0] == v.TRAPPED
    ),
    "a walkover with flowers in hand": lambda s: And(s.walkover, s.after.carried[1] > 0),
    "a walkover for a seat that sits out": lambda s: And(
        s.walkover, s.outcome.winners[2], s.before.status[2] == v.SITTING_OUT
    ),
    "the seat due to start has gone": lambda s: And(
        s.deals, s.before.round == 1, s.options.first_seat == 0, s.before.withdrawn[1]
    ),
    "scores of 1, 1, 0 and the first has gone": lambda s: And(
        final_scores(s, 1, 1, 0), s.before.withdrawn[0], s.options.tie_break == v.EVERYONE
    ),
    "scores of 3, 1, 1 and the first has gone": lambda s: And(
        final_scores(s, 3, 1, 1), s.before.withdrawn[0], s.options.tie_break == v.LEADERS, s.deals
    ),
}


@cache
def any_pond_will_do(s):
    hippos = (s.options.hippos[n] == If(n <= s.options.rounds, 100, 0) for n in SCHEDULE)
    return And(same(s.options.deck, 100), *hippos)


def check(situation, side, withdrawals=False):
    conformance = conformance_for(HamstersBridge, Size(side))
    s = conformance.step
    some_gone = some(s.after.withdrawn)
    conformance.check_situation(situation(s), any_pond_will_do(s), some_gone == withdrawals)


def bold(action):
    """Even odds would have most hamsters leave after a move or two."""
    return {hamsters.Move: 8, hamsters.Peek: 0.5}.get(type(action), 2)


@pytest.mark.parametrize("name", GAMES)
def test_random_games(name):
    players, house_rules = GAMES[name]
    state = hamsters.new_game(players, seed=players, options=hamsters.Options(**house_rules))
    conformance_for(HamstersBridge, HamstersBridge.size(state)).check_game(
        state, seed=0, weight=bold
    )


@pytest.mark.parametrize("name", BOUNDARIES)
def test_a_step_made_for_each_boundary(name):
    check(BOUNDARIES[name], side=5)


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("two players", {6}),
        ("three players", {0}),
        ("four players", {7, 20}),
        ("the boxed game", {3, 11, 25}),
        ("a pond full of choices", {4}),
        ("a crowded pond", {2, 9, 10, 21}),
        ("many hippos", {1}),
    ],
)
def test_random_games_with_withdrawals(name, steps):
    players, house_rules = GAMES[name]
    state = hamsters.new_game(players, seed=players, options=hamsters.Options(**house_rules))
    conformance = conformance_for(HamstersBridge, HamstersBridge.size(state))
    last = conformance.check_game(state, seed=1, weight=bold, withdrawals=steps)
    assert len(last.withdrawn) == len(steps)


@pytest.mark.parametrize("name", WITHDRAWALS)
def test_a_step_made_for_each_boundary_of_withdrawal(name):
    check(WITHDRAWALS[name], side=5, withdrawals=True)


@pytest.mark.parametrize(
    "name", ["no edge pad left to enter by", "three trapped in a row", "a lookout on the last pad"]
)
def test_a_boundary_of_the_large_pond(name):
    check(BOUNDARIES[name], side=7)


@pytest.mark.parametrize(
    ("theorem", "complaint"),
    [
        ("hamsters.flowers_accounted", r"after\.carried\[\d\] is \d+, the model says \d+"),
        ("hamsters.round_bounded", "disputed: {'kind': 'end'"),
    ],
)
def test_conformance_notices_a_difference(theorem, complaint):
    conformance = Conformance(HamstersBridge, FAULTS[theorem].planted_in(HAMSTERS.model(Size(5))))
    with pytest.raises(AssertionError, match=complaint):
        conformance.check_game(hamsters.new_game(2, seed=1), seed=1, weight=bold)
