"""The Hopp engine against its model."""

import pytest
from z3 import And, Not

from hippo_rules import hopp
from hippo_rules.spec.hopp.theorems import HOPP
from hippo_rules.spec.hopp.variables import MEMORISE, NO_CARD, TURN, Size
from hippo_rules.spec.terms import count, every, same, some
from tests.spec.bridge import HoppBridge
from tests.spec.conformance import Conformance, conformance_for
from tests.spec.model_faults import FAULTS

FULL_SIZE = Size()

HOUSE_RULES = [
    hopp.Options(),
    hopp.Options(penalty_cost=0, reuse_cap=0),
    hopp.Options(penalty_cost=7, reuse_cap=1, first_seat=1),
    hopp.Options(deck=(1, 1, 2), circle_size=3),
    hopp.Options(deck=(1, 2, 3, 4) * 3, circle_size=5, reuse_cap=2),
    hopp.Options(deck=(*range(1, 26), 3, 9, 25), circle_size=26, reuse_cap=100),
]

BOUNDARIES = {
    "a hop worth 7": lambda s: And(s.reveals, s.passed == 7),
    "a hop worth nothing": lambda s: And(s.safe, s.distance == 8, s.passed == 0),
    "18 cards up": lambda s: And(s.reveals, count(s.before.face_up) == 18),
    "18 cards up and a reuse": lambda s: And(s.reuses, count(s.before.face_up) == 18),
    "the bird's own card": lambda s: And(s.reveals, s.safe, s.action.slot == s.before.bird),
    "passing the card just turned": lambda s: And(
        s.reveals, s.safe, s.action.slot == s.before.bird + 1
    ),
    "caught on the card just turned": lambda s: And(s.reveals, s.landing == s.action.slot),
    "landing on the last slot": lambda s: And(s.safe, s.landing == 18, s.passed > 0),
    "landing on the first slot": lambda s: And(s.safe, s.landing == 0, s.passed > 0),
    "scoring across slot 0": lambda s: And(s.before.bird == 16, s.passed == 5),
    "a reuse below the cap": lambda s: And(s.reuses, s.passed == 2, s.options.reuse_cap == 3),
    "a reuse at the cap": lambda s: And(s.reuses, s.passed == 3, s.options.reuse_cap == 3),
    "a reuse above the cap": lambda s: And(s.reuses, s.passed == 4, s.options.reuse_cap == 3),
    "a reuse that is caught": lambda s: And(s.reuses, s.caught, Not(s.game_ends)),
    "one of two equal penalty cards": lambda s: And(
        s.reuses, s.action.owner == 3, s.action.value == 8, s.before.penalties[3][8] == 2
    ),
    "equal cards turn down, higher ones stay": lambda s: And(
        s.caught,
        s.taken == 4,
        every(s.before.face_up[slot] for slot in s.slots[1:]),
        count(card == 4 for card in s.before.circle) == 4,
        some(card == 5 for card in s.before.circle),
    ),
    "the last refill": lambda s: And(s.caught, Not(s.game_ends), s.before.pile[1] == NO_CARD),
    "a safe hop with no pile": lambda s: And(s.safe, s.pile_is_empty),
    "the end on a reuse": lambda s: And(s.game_ends, s.reuses),
    "the end with cards left up": lambda s: And(s.game_ends, count(s.after.face_up) == 3),
    "a win for all four": lambda s: And(every(s.outcome.winners), s.options.penalty_cost == 2),
    "a win for two of three": lambda s: And(s.options.players == 3, count(s.outcome.winners) == 2),
    "a win with a negative score": lambda s: And(s.outcome.winners[1], s.outcome.scores[1] < 0),
    "a head start for the last seat": lambda s: And(
        s.places, s.options.first_seat == 3, s.before.points[3] == 5
    ),
    "ten penalty cards": lambda s: And(s.after.held(0) == 10, s.options.penalty_cost == 100),
}

WITHDRAWALS = {
    "the first seat goes before it places the bird": lambda s: And(
        s.withdraws, s.after.phase == MEMORISE, s.before.to_move == 2, s.after.to_move == 0
    ),
    "a walkover before the bird is placed": lambda s: And(s.walkover, s.before.phase == MEMORISE),
    "a walkover for the lowest score": lambda s: And(
        s.walkover, s.outcome.winners[1], s.outcome.scores[1] < 0, s.outcome.scores[0] > 0
    ),
    "a walkover with no pile": lambda s: And(s.walkover, s.pile_is_empty),
    "a seat goes on another's turn": lambda s: And(
        s.withdraws, s.before.phase == TURN, s.after.to_move == s.before.to_move
    ),
    "two seats are skipped": lambda s: And(
        s.hops, s.options.players == 4, s.before.to_move == 2, s.after.to_move == 1
    ),
    "a card of a seat that has gone": lambda s: And(s.reuses, s.before.withdrawn[s.action.owner]),
    "level with a seat that has gone": lambda s: And(
        s.last_catch, s.options.players == 3, same(s.outcome.scores, 0), Not(s.outcome.winners[0])
    ),
}


def check(situation):
    """Check a step with the default deck in which the situation arises."""
    conformance = conformance_for(HoppBridge, FULL_SIZE)
    s = conformance.step
    default_deck = same(s.options.deck, HoppBridge.options(hopp.new_game(2, seed=0))["deck"])
    conformance.check_situation(situation(s), default_deck)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("options", HOUSE_RULES, ids=range(len(HOUSE_RULES)))
def test_random_games(options, players):
    state = hopp.new_game(players, seed=players, options=options)
    conformance_for(HoppBridge, HoppBridge.size(state)).check_game(state, seed=0)


@pytest.mark.parametrize("name", BOUNDARIES)
def test_a_step_made_for_each_boundary(name):
    check(lambda s: And(BOUNDARIES[name](s), same(s.after.withdrawn, False)))


@pytest.mark.parametrize(
    ("players", "steps"), [(2, {0}), (2, {9}), (3, {0}), (3, {5, 20}), (4, {1, 12}), (4, {0, 1, 7})]
)
def test_random_games_with_withdrawals(players, steps):
    state = hopp.new_game(players, seed=players, options=hopp.Options(first_seat=1))
    last = conformance_for(HoppBridge, FULL_SIZE).check_game(state, sum(steps), withdrawals=steps)
    assert len(last.withdrawn) == len(steps)


@pytest.mark.parametrize("name", WITHDRAWALS)
def test_a_step_made_for_each_boundary_of_withdrawal(name):
    check(WITHDRAWALS[name])


@pytest.mark.parametrize(
    ("theorem", "complaint"),
    [
        ("hopp.low_cards_turn_down", r"after\.face_up\[\d+\] is False, the model says True"),
        ("hopp.never_stuck", "disputed: {'kind': 'reveal'"),
    ],
)
def test_conformance_notices_a_difference(theorem, complaint):
    conformance = Conformance(HoppBridge, FAULTS[theorem].planted_in(HOPP.model(FULL_SIZE)))
    with pytest.raises(AssertionError, match=complaint):
        conformance.check_game(hopp.new_game(2, seed=1), seed=1)


def test_the_bound_of_199_turns_is_reached():
    circle = [8, 5, 5, 8, 1, 7, 6, 7, 7, 2, 2, 2, 6, 4, 2, 4, 5, 6, 8]
    pile = [3, 1, 1, 1, 3, 3, 3, 4, 4]
    # Each lap turns up all 19 cards and ends on the highest, which the other seat then reuses.
    laps = (
        "osrqlkhmjecbgdfnaip omsrlkqgecjhbfndipa nsrqpolkgijcbhadefm psnrlkimjaefgdbhoqc "
        "pnsrlkmjaeigdbfoqch onlrqpkjicghbfmsade psrqokmjhcbgadefiln pmqsokjhcgdaefilnrb "
        "soqihefmljdcpanrbgk posqlnihefadjcrbgkm"
    )
    conformance = conformance_for(HoppBridge, FULL_SIZE)
    state = conformance.check_step(hopp.new_game(2, cards=circle + pile), hopp.PlaceBird(0))
    for slot in laps:
        action = (
            hopp.legal_actions(state)[-1] if slot == " " else hopp.parse_action(f"reveal {slot}")
        )
        state = conformance.check_step(state, action)
    assert (state.phase, state.step) == ("over", 1 + 199)
