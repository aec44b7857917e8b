"""For each theorem of Hippo Hopp, a mistake in the rules that must make it false."""

from z3 import And, BoolVal, If, Not

from hippo_rules.spec.hopp import rules
from hippo_rules.spec.hopp.variables import OVER
from hippo_rules.spec.terms import number, several
from tests.spec.model_faults.fault import Fault

FAULTS = {
    "well_formed": Fault(
        "the bird may hop off the circle",
        rules.bird_landing,
        lambda s: (number(len(s.slots)), number(len(s.slots) + 1)),
    ),
    "bird_face_down": Fault(
        "the card just turned cannot catch the bird",
        rules.bird_landing,
        lambda s: (s.turned.face_up[s.landing], s.before.face_up[s.landing]),
    ),
    "spare_cards_add_up": Fault(
        "a reused card stays in its owner's hand too",
        rules.penalty_reuse,
        lambda s: (number(-1), number(0)),
    ),
    "cards_conserved": Fault(
        "every penalty card is a 1", rules.bird_landing, lambda s: (s.taken, number(1))
    ),
    "never_stuck": Fault(
        "the card under the bird may not be revealed",
        rules.reveal,
        lambda s: (
            Not(s.before.face_up[s.action.slot]),
            And(Not(s.before.face_up[s.action.slot]), s.action.slot != s.before.bird),
        ),
    ),
    "one_result": Fault(
        "every gap is left open as well as refilled",
        rules.game_end,
        lambda s: (s.last_catch, s.caught),
    ),
    "seats_take_turns": Fault(
        "the turn never passes",
        rules.bird_landing,
        lambda s: (s.before.to_move + 1, s.before.to_move),
    ),
    "catch_scores_nothing": Fault(
        "a caught bird scores too", rules.passing_points, lambda s: (s.safe, s.hops)
    ),
    "reuse_capped": Fault(
        "the cap is one too high",
        rules.penalty_reuse,
        lambda s: (s.options.reuse_cap, s.options.reuse_cap + 1),
    ),
    "points_bounded": Fault(
        "the card after the landing counts as passed",
        rules.passing_points,
        lambda s: (s.distance, s.distance + 2),
    ),
    "low_cards_turn_down": Fault(
        "cards equal to the one taken stay up", rules.flip_back, lambda s: (s.taken, s.taken - 1)
    ),
    "length_bounded": Fault(
        "a face-up card may be revealed again",
        rules.reveal,
        lambda s: (s.before.face_up[s.action.slot], BoolVal(False)),
    ),
    "every_penalty_costs": Fault(
        "the last penalty card costs nothing",
        rules.scoring,
        lambda s: (s.after.held(0), s.before.held(0)),
    ),
    "best_score_wins": Fault(
        "seat 0 wins ties alone",
        rules.scoring,
        lambda s: (
            s.outcome.scores[0] > s.outcome.scores[1],
            s.outcome.scores[0] >= s.outcome.scores[1],
        ),
    ),
    "withdrawn_is_out": Fault(
        "a seat that has withdrawn can still beat the others",
        rules.scoring,
        lambda s: (
            And(s.staying(s.after)[0], s.outcome.scores[0] > s.outcome.scores[1]),
            s.outcome.scores[0] > s.outcome.scores[1],
        ),
    ),
    "legality_is_public": Fault(
        "a hidden 8 may not be revealed",
        rules.reveal,
        lambda s: (
            s.before.face_up[s.action.slot],
            If(s.before.circle[s.action.slot] == 8, True, s.before.face_up[s.action.slot]),
        ),
    ),
}

OF_WITHDRAWAL = {
    "withdrawn_is_out": [
        Fault(
            "a withdrawn seat is not skipped",
            rules.bird_landing,
            lambda s: (s.turned.withdrawn[1], BoolVal(False)),
        ),
        Fault(
            "a seat that withdraws keeps its turn",
            rules.withdrawal,
            lambda s: (s.action.seat == s.before.to_move, BoolVal(False)),
        ),
        Fault(
            "a withdrawn seat can win",
            rules.scoring,
            lambda s: (s.after.withdrawn[0], BoolVal(False)),
        ),
        Fault(
            "a seat may withdraw twice",
            rules.withdrawal,
            lambda s: (s.before.withdrawn[0], BoolVal(False)),
        ),
    ],
    "seats_take_turns": [
        Fault(
            "another's withdrawal passes the turn",
            rules.withdrawal,
            lambda s: (s.action.seat == s.before.to_move, BoolVal(True)),
        )
    ],
    "well_formed": [
        Fault(
            "the last seat plays on alone",
            rules.withdrawal,
            lambda s: (several(s.staying(s.turned)), BoolVal(True)),
        )
    ],
    "never_stuck": [
        Fault(
            "a seat may withdraw after the end",
            rules.withdrawal,
            lambda s: (s.before.phase != OVER, BoolVal(True)),
        )
    ],
}
