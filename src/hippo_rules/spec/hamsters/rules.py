"""The rules of Hamsters vs. Hippos: one formula for each rule id."""

from z3 import And, If, Not, Or

from hippo_rules.spec import model
from hippo_rules.spec.hamsters import conditions as c
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.hamsters.variables import SEATS, State, Step
from hippo_rules.spec.model import Formula, at_start, becomes, falls, requires, rises, when
from hippo_rules.spec.seats import first_from, in_order_from
from hippo_rules.spec.terms import NONE, Bool, Row, count, every, several, some


def setup(s: Step) -> Formula:
    """A round starts with any pond that the deck allows, face down, and everyone on the shore."""

    def fresh(t: State, plays: list[Bool]) -> list[model.Change]:
        return [
            *becomes(t.face_up, False),
            *becomes(t.flowers, [int(s.size.ring(pad) <= 1) for pad in s.pads]),
            *becomes(t.status, [If(playing, v.SHORE, v.SITTING_OUT) for playing in plays]),
            *becomes(t.pad, NONE),
            *becomes(t.carried, 0),
            *becomes(t.peeked, False),
            *becomes(t.phase, v.TURN),
            *becomes(t.moves_left, s.options.moves_per_turn),
        ]

    return [
        at_start(
            c.deck_allows(s, s.before.tiles, s.before.round),
            fresh(s.before, [s.seated(seat) for seat in SEATS]),
            becomes(s.before.banked, 0),
            becomes(s.before.withdrawn, False),
        ),
        model.by_chance(c.deck_allows(s, s.deal, s.before.round + 1)),
        when(s.deals, becomes(s.after.tiles, s.deal), fresh(s.after, list(_plays_next(s)))),
    ]


def rounds(s: Step) -> Formula:
    """Every scheduled round is played. Each starts one seat further on, if that seat plays."""
    first_seat = s.options.first_seat
    due = Row(range(2, len(SEATS) + 1), lambda players: (first_seat + s.before.round) % players)
    return [
        at_start(s.before.round == 1, s.before.to_move == first_seat),
        when(And(s.round_ends, s.before.round < s.options.rounds), becomes(s.plays_on, True)),
        when(
            s.deals,
            rises(s.after.round, 1),
            becomes(s.after.to_move, first_from(due[s.options.players], _plays_next(s))),
        ),
    ]


def turn(s: Step) -> Formula:
    """Moves are limited and nobody may pass. The next seat that can go on gets the next turn."""
    in_turn, moves_left = s.before.phase == v.TURN, s.before.moves_left
    spent = And(s.resolved.phase == v.TURN, s.resolved.moves_left == 0)
    return [
        requires(s.walks, in_turn, moves_left > 0),
        when(s.walks, falls(s.acted.moves_left, 1)),
        requires(s.ends_turn, in_turn, moves_left < s.options.moves_per_turn),
        when(s.ends_turn, becomes(s.turn_ends, True)),
        when(And(spent, Not(c.may_leave(s, s.resolved))), becomes(s.turn_ends, True)),
        when(Not(s.resolved.in_round(s.mover)), becomes(s.turn_ends, True)),
        when(
            s.hands_on,
            becomes(s.passed.to_move, first_from(s.mover + 1, c.has_way_on(s, s.resolved))),
            becomes(s.passed.moves_left, s.options.moves_per_turn),
        ),
    ]


def entry(s: Step) -> Formula:
    """The first move of a round goes to a face-down edge pad."""
    enters = And(s.moves, s.before.status[s.mover] == v.SHORE)
    return [
        requires(enters, s.on_edge(s.action.pad), s.face_down(s.before, s.action.pad)),
        when(
            enters,
            becomes(s.acted.status.at(s.mover), v.POND),
            becomes(s.acted.pad.at(s.mover), s.action.pad),
        ),
    ]


def move(s: Step) -> Formula:
    """Every later move goes to a face-down pad among the eight neighbours."""
    goes_on = And(s.moves, s.before.status[s.mover] != v.SHORE)
    here, there = s.before.pad[s.mover], s.action.pad
    return [
        requires(goes_on, s.touch(here, there), s.face_down(s.before, there)),
        when(goes_on, becomes(s.acted.pad.at(s.mover), there)),
    ]


def harvest(s: Step) -> Formula:
    """The hamster takes the flowers on the pad and flips it. A lotus gives more."""
    pad = s.action.pad
    return [
        when(
            s.moves,
            rises(s.acted.carried.at(s.mover), s.before.flowers[pad]),
            becomes(s.acted.flowers.at(pad), 0),
            becomes(s.acted.face_up.at(pad), True),
        ),
        when(s.flips(v.LOTUS), rises(s.resolved.carried.at(s.mover), 1)),
        when(s.flips(v.DOUBLE_LOTUS), rises(s.resolved.carried.at(s.mover), 2)),
        when(s.flips(v.STAR_LOTUS), rises(s.resolved.carried.at(s.mover), 3)),
    ]


def tile_action(s: Step) -> Formula:
    """An action tile acts at once. Its choice, if it has a target, is the only legal action."""
    phase, action, offer = s.before.phase, s.action, s.resolved.phase
    return [
        when(
            And(s.flips(v.SPLASH), s.acted.carried[s.mover] > 0),
            falls(s.resolved.carried.at(s.mover), 1),
        ),
        when(And(s.flips(v.STEAL), some(c.victims(s.acted))), becomes(offer, v.STEALING)),
        requires(
            s.steals,
            phase == v.STEALING,
            s.seated(action.victim),
            c.victims(s.before)[action.victim],
        ),
        when(
            s.steals,
            falls(s.acted.carried.at(action.victim), 1),
            rises(s.acted.carried.at(s.mover), 1),
            becomes(s.acted.phase, v.TURN),
        ),
        when(And(s.flips(v.SHIFT), some(c.shift_sources(s, s.acted))), becomes(offer, v.SHIFTING)),
        requires(
            s.shifts,
            phase == v.SHIFTING,
            s.face_down(s.before, action.source),
            s.before.flowers[action.source] > 0,
            s.touch(action.source, action.pad),
            s.face_down(s.before, action.pad),
        ),
        when(
            s.shifts,
            falls(s.acted.flowers.at(action.source), 1),
            rises(s.acted.flowers.at(action.pad), 1),
            becomes(s.acted.phase, v.TURN),
        ),
        when(And(s.flips(v.LOOKOUT), Not(every(s.acted.face_up))), becomes(offer, v.LOOKING)),
        when(And(s.peeks, phase == v.LOOKING), becomes(s.acted.phase, v.TURN)),
    ]


def forced_move(s: Step) -> Formula:
    """A spring forces a move to a face-down neighbour, which does not count toward the limit."""
    return [
        when(
            And(s.flips(v.SPRING), s.open_neighbour(s.acted)[s.action.pad]),
            becomes(s.resolved.phase, v.SPRINGING),
        ),
        when(And(s.moves, s.before.phase == v.SPRINGING), becomes(s.acted.phase, v.TURN)),
    ]


def peek(s: Step) -> Formula:
    """A peek shows any face-down pad. Unless a lookout gave it, it costs flowers and the turn."""
    cost = s.options.peek_cost
    return [
        requires(s.peeks, s.face_down(s.before, s.action.pad)),
        when(s.peeks, becomes(s.acted.peeked.at(s.mover, s.action.pad), True)),
        requires(
            s.pays,
            s.before.phase == v.TURN,
            s.before.moves_left == s.options.moves_per_turn,
            cost != v.UNSET,
            s.before.carried[s.mover] >= cost,
        ),
        when(s.pays, falls(s.acted.carried.at(s.mover), cost), becomes(s.turn_ends, True)),
    ]


def board_exit(s: Step) -> Formula:
    """A hamster on an edge pad may leave the round, and banks what it carries."""
    return [
        requires(s.leaves, s.before.phase == v.TURN, c.may_leave(s, s.before)),
        when(
            s.leaves,
            rises(s.acted.banked.at(s.mover), s.before.carried[s.mover]),
            becomes(s.acted.carried.at(s.mover), 0),
            becomes(s.acted.status.at(s.mover), v.LEFT),
            becomes(s.acted.pad.at(s.mover), NONE),
        ),
    ]


def trapped(s: Step) -> Formula:
    """A hamster with no way on when its turn comes is out, and loses what it carries."""
    free = c.has_way_on(s, s.resolved)

    def turn_comes(seat: int) -> Bool:
        def nobody_between(mover: int) -> Bool:
            order = in_order_from(mover + 1, SEATS)
            return every(Not(free[other]) for other in order[: order.index(seat)])

        return And(s.hands_on, s.resolved.in_round(seat), Row(SEATS, nobody_between)[s.mover])

    return [
        when(
            And(turn_comes(seat), Not(free[seat])),
            becomes(s.passed.status[seat], v.TRAPPED),
            becomes(s.passed.pad[seat], NONE),
            becomes(s.passed.carried[seat], 0),
        )
        for seat in SEATS
    ]


def hippo_reveal(s: Step) -> Formula:
    """A hippo puts its finder out. The one that ends the round costs everyone what they carry."""
    return [
        when(
            s.flips(v.HIPPO),
            becomes(s.resolved.status.at(s.mover), v.EATEN),
            becomes(s.resolved.pad.at(s.mover), NONE),
            becomes(s.resolved.carried.at(s.mover), 0),
            becomes(s.hippo_ends_round, c.hippos_shown(s.acted) >= s.options.hippos_to_end_round),
        ),
        when(s.hippo_ends_round, becomes(s.resolved.carried, 0), becomes(s.round_ends, True)),
    ]


def round_end(s: Step) -> Formula:
    """The round also ends when the last hamster is out."""
    all_out = Not(some(map(s.passed.in_round, SEATS)))
    return [when(And(all_out, Not(s.walkover)), becomes(s.round_ends, True))]


def scoring(s: Step) -> Formula:
    """When no round follows, the most banked flowers win."""
    return [
        when(
            s.game_ends,
            becomes(s.after.phase, v.OVER),
            becomes(s.after.to_move, NONE),
            becomes(s.after.moves_left, 0),
            becomes(s.outcome.scores, s.passed.banked),
            becomes(s.outcome.winners, c.leaders(s, s.passed)),
        )
    ]


def tie_break(s: Step) -> Formula:
    """A tie for first place adds a round, unless wins are shared or the limit is reached."""
    o, leads = s.options, c.leaders(s, s.passed)
    extra_rounds = s.before.round - o.rounds
    adds_round = And(
        s.round_ends,
        extra_rounds >= 0,
        count(leads) > 1,
        o.tie_break != v.SHARED,
        Or(o.tie_break_limit == v.UNSET, extra_rounds < o.tie_break_limit),
    )
    return [
        when(adds_round, becomes(s.plays_on, True)),
        when(
            And(adds_round, o.tie_break == v.LEADERS),
            becomes(s.sits_out, [Not(leading) for leading in leads]),
        ),
    ]


def withdrawal(s: Step) -> Formula:
    """Any seat may withdraw at any time. Its hamster is out, and one seat left ends the game."""
    seat, phase = s.action.seat, s.before.phase
    no_victim = And(phase == v.STEALING, Not(some(c.victims(s.acted))))
    return [
        requires(s.withdraws, phase != v.OVER, s.seated(seat), s.staying(s.before)[seat]),
        when(
            s.withdraws,
            becomes(s.acted.withdrawn.at(seat), True),
            becomes(s.walkover, Not(several(s.staying(s.acted)))),
        ),
        when(
            And(s.withdraws, s.before.in_round(seat)),
            becomes(s.acted.status.at(seat), v.SITTING_OUT),
            becomes(s.acted.pad.at(seat), NONE),
            becomes(s.acted.carried.at(seat), 0),
        ),
        when(And(s.withdraws, Or(seat == s.mover, no_victim)), becomes(s.resolved.phase, v.TURN)),
    ]


def _plays_next(s: Step) -> Row[Bool]:
    stays = s.staying(s.passed)
    return Row(SEATS, lambda seat: And(stays[seat], Not(s.sits_out[seat])))
