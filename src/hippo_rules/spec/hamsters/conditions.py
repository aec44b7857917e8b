"""Conditions that several rules and theorems of Hamsters vs. Hippos speak of."""

from z3 import And, If, Implies, Not, Or

from hippo_rules.spec import seats, terms
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.hamsters.variables import SEATS, State, Step
from hippo_rules.spec.terms import Bool, Int, Row, Term, between, count, every, some, total


def deck_allows(s: Step, pond: Row[Term], round_number: Int) -> Bool:
    """The deck is an accepted one, and with this round's hippos it can deal this pond."""
    o = s.options
    return And(
        total(o.deck) <= 1000,
        every(
            Implies(
                n <= o.rounds,
                And(between(0, o.hippos[n], 100), total(o.deck) + o.hippos[n] >= len(s.pads)),
            )
            for n in v.SCHEDULE
        ),
        every(
            count(tile == kind for tile in pond) <= supply
            for kind, supply in zip(v.DECK_TILES, o.deck, strict=True)
        ),
        count(tile == v.HIPPO for tile in pond) <= o.hippos[terms.smaller(round_number, o.rounds)],
    )


def may_leave(s: Step, t: State) -> Bool:
    """The hamster to move is on an edge pad, with a move to spare if leaving takes one."""
    spare = Implies(s.options.leaving_is_a_move, t.moves_left > 0)
    return And(s.on_edge(t.pad[t.to_move]), spare)


def has_way_on(s: Step, t: State) -> Row[Bool]:
    """By seat: the hamster is in the round, and could begin a turn by moving or leaving."""
    free_edge = some(Not(t.face_up[pad]) for pad in s.edge)
    open_neighbour = s.open_neighbour(t)

    def is_free(seat: int) -> Bool:
        pad = t.pad[seat]
        return If(t.status[seat] == v.SHORE, free_edge, Or(s.on_edge(pad), open_neighbour[pad]))

    return Row(SEATS, lambda seat: And(t.in_round(seat), is_free(seat)))


def victims(t: State) -> Row[Bool]:
    """By seat: the hamster to move could steal from this one."""
    return Row(SEATS, lambda seat: And(t.to_move != seat, t.carried[seat] > 0))


def shift_sources(s: Step, t: State) -> Row[Bool]:
    """By pad: it is face down, has a flower, and has a face-down neighbour to take that."""
    open_neighbour = s.open_neighbour(t)
    return Row(s.pads, lambda p: And(Not(t.face_up[p]), t.flowers[p] > 0, open_neighbour[p]))


def hippos_shown(t: State) -> Int:
    """How many hippos are face up."""
    return count(And(up, tile == v.HIPPO) for up, tile in zip(t.face_up, t.tiles, strict=True))


def eaten(t: State) -> Int:
    """How many hamsters a hippo has eaten in this round."""
    return count(status == v.EATEN for status in t.status)


def leaders(s: Step, t: State) -> Row[Bool]:
    """By seat: it has not withdrawn, and nobody who stays has banked more."""
    return seats.highest(t.banked, s.staying(t))
