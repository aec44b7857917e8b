"""For each theorem of Hamsters vs. Hippos, a mistake in the rules that must make it false."""

from z3 import And, BoolVal, Or

from hippo_rules.spec.hamsters import rules
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.terms import number, several, within
from tests.spec.model_faults.fault import Fault

FAULTS = {
    "well_formed": Fault(
        "a peek may be had on credit",
        rules.peek,
        lambda s: (s.before.carried[s.mover], s.options.peek_cost),
    ),
    "two_stay": Fault(
        "a withdrawn hamster waits on the shore",
        rules.withdrawal,
        lambda s: (v.SITTING_OUT, v.SHORE),
    ),
    "pads_not_shared": Fault(
        "a flipped pad may be entered",
        rules.move,
        lambda s: (s.face_down(s.before, s.action.pad), within(s.action.pad, s.pads)),
    ),
    "mover_in_round": Fault(
        "a hamster that has left keeps the turn",
        rules.turn,
        lambda s: (s.resolved.in_round(s.mover), BoolVal(True)),
    ),
    "never_stuck": Fault(
        "nobody may stop after a move",
        rules.turn,
        lambda s: (s.before.moves_left < s.options.moves_per_turn, BoolVal(False)),
    ),
    "one_result": Fault(
        "a star lotus also counts as a lotus",
        rules.harvest,
        lambda s: (s.flips(v.LOTUS), Or(s.flips(v.LOTUS), s.flips(v.STAR_LOTUS))),
    ),
    "pond_from_deck": Fault(
        "a round is dealt with the next round's hippos",
        rules.setup,
        lambda s: (s.before.round + 1, s.before.round + 2),
    ),
    "one_hamster_a_hippo": Fault(
        "a hippo's finder counts as trapped", rules.hippo_reveal, lambda s: (v.EATEN, v.TRAPPED)
    ),
    "flowers_bounded": Fault(
        "a blank gives a flower", rules.harvest, lambda s: (s.flips(v.LOTUS), s.flips(v.BLANK))
    ),
    "tiles_underfoot": Fault(
        "a blank forces a move", rules.forced_move, lambda s: (s.flips(v.SPRING), s.flips(v.BLANK))
    ),
    "rounds_as_agreed": Fault(
        "the limit allows one tie-break more",
        rules.tie_break,
        lambda s: (s.before.round, s.before.round - 1),
    ),
    "starts_go_round": Fault(
        "later rounds forget the first seat",
        rules.rounds,
        lambda s: (s.options.first_seat + s.before.round, s.before.round),
    ),
    "flowers_accounted": Fault(
        "the flowers on a pad vanish",
        rules.harvest,
        lambda s: (s.before.flowers[s.action.pad], number(0)),
    ),
    "banked_never_falls": Fault(
        "leaving costs a flower",
        rules.board_exit,
        lambda s: (s.before.carried[s.mover], s.before.carried[s.mover] - 1),
    ),
    "flipped_stays_flipped": Fault(
        "the pond is dealt anew after every turn",
        rules.setup,
        lambda s: (s.deals, s.turn_ends),
    ),
    "move_limit": Fault(
        "a move is allowed with none left",
        rules.turn,
        lambda s: (s.before.moves_left > 0, s.before.moves_left >= 0),
    ),
    "hippo_takes_all": Fault(
        "it takes one hippo more to end the round",
        rules.hippo_reveal,
        lambda s: (s.options.hippos_to_end_round, s.options.hippos_to_end_round + 1),
    ),
    "round_bounded": Fault(
        "a player may pass",
        rules.turn,
        lambda s: (s.before.moves_left < s.options.moves_per_turn, BoolVal(True)),
    ),
    "single_winner": Fault(
        "only leaders-only games break ties",
        rules.tie_break,
        lambda s: (s.options.tie_break != v.SHARED, s.options.tie_break == v.LEADERS),
    ),
    "withdrawn_is_out": Fault(
        "a seat that has withdrawn counts in a tie",
        rules.tie_break,
        lambda s: (s.passed.withdrawn[0], BoolVal(False)),
    ),
    "legality_is_public": Fault(
        "nobody may enter the pond on a hippo",
        rules.entry,
        lambda s: (s.on_edge(s.action.pad), And(s.on_edge(s.action.pad), s.tile != v.HIPPO)),
    ),
}

OF_WITHDRAWAL = {
    "withdrawn_is_out": [
        Fault(
            "a withdrawn seat starts the next round",
            rules.rounds,
            lambda s: (s.passed.withdrawn[1], BoolVal(False)),
        ),
        Fault(
            "a withdrawn seat can win",
            rules.scoring,
            lambda s: (s.passed.withdrawn[0], BoolVal(False)),
        ),
    ],
    "two_stay": [
        Fault(
            "a withdrawn hamster is back in the next round",
            rules.setup,
            lambda s: (s.passed.withdrawn[1], BoolVal(False)),
        ),
        Fault(
            "the last seat plays on alone",
            rules.withdrawal,
            lambda s: (several(s.staying(s.acted)), BoolVal(True)),
        ),
    ],
    "flowers_accounted": [
        Fault(
            "a withdrawn hamster stays, with what it carries",
            rules.withdrawal,
            lambda s: (s.before.in_round(s.action.seat), BoolVal(False)),
        )
    ],
    "mover_in_round": [
        Fault(
            "a steal that has lost its last victim does not lapse",
            rules.withdrawal,
            lambda s: (s.before.phase == v.STEALING, BoolVal(False)),
        ),
        Fault(
            "the next seat inherits the choice of one that withdraws",
            rules.withdrawal,
            lambda s: (s.action.seat == s.mover, BoolVal(False)),
        ),
    ],
}
