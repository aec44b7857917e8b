"""The rules of Hippo Hopp: one formula for each rule id."""

from z3 import And, If, Not

from hippo_rules.spec import terms
from hippo_rules.spec.hopp.variables import MEMORISE, NO_CARD, OVER, SEATS, TURN, Step
from hippo_rules.spec.model import Formula, at_start, becomes, falls, requires, rises, when
from hippo_rules.spec.seats import first_from, highest
from hippo_rules.spec.terms import NONE, Bool, Int, Row, count, every, smaller, within


def setup(s: Step) -> Formula:
    """The deck, in any order, forms a face-up circle and a pile. The first seat starts."""
    table = s.before
    *pile, below_the_pile = table.pile
    cards = [*table.circle, *pile]
    return [
        at_start(
            every(within(card, s.values) for card in cards),
            every(count(card == v for card in cards) == s.options.deck[v] for v in s.values),
            below_the_pile == NO_CARD,
            every(table.face_up),
            table.phase == MEMORISE,
            table.to_move == s.options.first_seat,
            table.bird == NONE,
            becomes(table.unseen, False),
            becomes(table.points, 0),
            becomes(table.penalties, 0),
            becomes(table.discarded, 0),
            becomes(table.withdrawn, False),
        )
    ]


def memorise(s: Step) -> Formula:
    """The first action turns the circle face down and puts the bird on any card."""
    return [
        requires(s.places, s.before.phase == MEMORISE, within(s.action.slot, s.slots)),
        when(
            s.places,
            becomes(s.after.face_up, False),
            becomes(s.after.bird, s.action.slot),
            becomes(s.after.phase, TURN),
        ),
    ]


def reveal(s: Step) -> Formula:
    """Any face-down card may be turned up, and the bird hops by its value."""
    slot, table = s.action.slot, s.before
    return [
        requires(s.reveals, table.phase == TURN, within(slot, s.slots), Not(table.face_up[slot])),
        when(
            s.reveals,
            becomes(s.turned.face_up.at(slot), True),
            becomes(s.turned.unseen.at(slot), False),
            becomes(s.distance, table.circle[slot]),
        ),
    ]


def penalty_reuse(s: Step) -> Formula:
    """Another player's penalty card may give the hop. It leaves the game; the points are capped."""
    owner, value = s.action.owner, s.action.value
    return [
        requires(
            s.reuses,
            s.before.phase == TURN,
            s.seated(owner),
            owner != s.before.to_move,
            within(value, s.values),
            Row(SEATS, lambda seat: s.before.penalties[seat][value])[owner] > 0,
        ),
        when(
            s.reuses,
            falls(s.turned.penalties.at(owner, value), 1),
            rises(s.turned.discarded.at(value), 1),
            becomes(s.distance, value),
        ),
        when(
            And(s.reuses, s.safe),
            rises(s.after.points.at(s.before.to_move), smaller(s.passed, s.options.reuse_cap)),
        ),
    ]


def passing_points(s: Step) -> Formula:
    """A safe hop scores the face-up cards strictly between the slot left and the slot reached."""

    def is_passed(slot: int) -> Bool:
        ahead = _around(slot - s.before.bird, len(s.slots))
        return And(ahead > 0, ahead < s.distance)

    return [
        when(
            s.safe,
            becomes(s.passed, count(And(s.turned.face_up[i], is_passed(i)) for i in s.slots)),
        ),
        when(And(s.reveals, s.safe), rises(s.after.points.at(s.before.to_move), s.passed)),
    ]


def bird_landing(s: Step) -> Formula:
    """The bird hops clockwise. On a face-up card it is caught, and the player takes that card."""
    return [
        when(
            s.hops,
            becomes(s.landing, _around(s.before.bird + s.distance, len(s.slots))),
            becomes(s.caught, s.turned.face_up[s.landing]),
            becomes(s.after.bird, s.landing),
        ),
        when(s.caught, rises(s.after.penalties.at(s.before.to_move, s.taken), 1)),
        when(And(s.hops, Not(s.game_ends)), becomes(s.after.to_move, _next_seat(s))),
    ]


def flip_back(s: Step) -> Formula:
    """After a catch, every card of at most the value taken is face down."""
    turned_down = (
        becomes(s.after.face_up[slot], False, only_if=s.before.circle[slot] <= s.taken)
        for slot in s.slots
    )
    return [when(s.caught, *turned_down)]


def refill(s: Step) -> Formula:
    """The top card of the pile fills the gap, face down and seen by nobody."""
    top, *rest = s.before.pile
    return [
        when(
            And(s.caught, Not(s.pile_is_empty)),
            becomes(s.after.circle.at(s.landing), top),
            becomes(s.after.face_up.at(s.landing), False),
            becomes(s.after.unseen.at(s.landing), True),
            becomes(s.after.pile, [*rest, NO_CARD]),
        )
    ]


def game_end(s: Step) -> Formula:
    """A catch with the pile empty ends the game, and the gap stays."""
    return [
        when(
            s.last_catch,
            becomes(s.after.circle.at(s.landing), NO_CARD),
            becomes(s.after.phase, OVER),
            becomes(s.after.to_move, NONE),
        )
    ]


def scoring(s: Step) -> Formula:
    """A score is the points less the cost of each penalty card held. The best who stay win."""

    def cost(seat: int) -> Int:
        # Cost times cards, as a sum over the possible catches: a product is beyond linear logic.
        return terms.total(If(s.after.held(seat) > n, s.options.penalty_cost, 0) for n in s.depths)

    return [
        when(
            s.game_ends,
            becomes(s.outcome.scores, [s.after.points[seat] - cost(seat) for seat in SEATS]),
            becomes(s.outcome.winners, highest(s.outcome.scores, s.staying(s.after))),
        )
    ]


def withdrawal(s: Step) -> Formula:
    """Any seat may withdraw at any time, and takes no more turns. One seat left ends the game."""
    seat = s.action.seat
    return [
        requires(s.withdraws, s.before.phase != OVER, s.seated(seat), s.staying(s.before)[seat]),
        when(
            s.withdraws,
            becomes(s.turned.withdrawn.at(seat), True),
            becomes(s.walkover, Not(terms.several(s.staying(s.turned)))),
        ),
        when(
            And(s.withdraws, seat == s.before.to_move, Not(s.walkover)),
            becomes(s.after.to_move, _next_seat(s)),
        ),
        when(s.walkover, becomes(s.after.phase, OVER), becomes(s.after.to_move, NONE)),
    ]


def _next_seat(s: Step) -> Int:
    return first_from(s.before.to_move + 1, s.staying(s.turned))


def _around(position: Int, length: Int) -> Int:
    """`position` modulo `length`, for a position that is less than one lap out."""
    return If(position < 0, position + length, If(position < length, position, position - length))
