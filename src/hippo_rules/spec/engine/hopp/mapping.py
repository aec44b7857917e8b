"""The model's variables as the engine's values. The proof has to trust this reading of them."""

from __future__ import annotations

from z3 import And, If, Not

from hippo_rules import hopp
from hippo_rules.spec.engine.inspection import ANYTHING, Inspection, accepted, record
from hippo_rules.spec.hopp import variables as v
from hippo_rules.spec.symbolic.logic import how_many
from hippo_rules.spec.symbolic.values import Bits, Items, Opaque, Record, Value, items_of, tuple_of
from hippo_rules.spec.terms import NONE, Bool, Int, Row, between, bools, every, within

DECK = Opaque("the deck")


def options(run: Inspection) -> Record:
    """Give the model's options."""
    o = run.s.options
    return record(
        hopp.Options,
        deck=DECK,
        circle_size=run.s.size.circle,
        penalty_cost=o.penalty_cost,
        reuse_cap=o.reuse_cap,
        first_seat=run.one_of(o.first_seat, run.seats),
    )


def state(run: Inspection, table: v.State, step: Int) -> Record:
    """Give one of the model's states, with any cards unseen."""
    s = run.s
    phase = If(table.bird == NONE, v.MEMORISE, If(table.to_move == NONE, v.OVER, v.TURN))
    run.require("the phase", table.phase == phase)
    down = [And(table.circle[slot] != v.NO_CARD, Not(table.face_up[slot])) for slot in s.slots]
    return record(
        hopp.State,
        options=options(run),
        circle=tuple_of(run.one_of(place, s.values, absent=v.NO_CARD) for place in table.circle),
        face_down=record(hopp.Slots, Bits([*down, False])),
        unseen=record(hopp.Slots, Bits([*bools("unseen", s.slots), False])),
        pile=_pile(run, table.pile),
        bird=run.one_of(table.bird, s.slots, absent=NONE),
        points=tuple_of(table.points[seat] for seat in run.seats),
        penalties=hands(run, table),
        discarded=sorted_cards(run, table.discarded),
        to_move=run.one_of(table.to_move, run.seats, absent=NONE),
        step=step,
    )


def expected(run: Inspection, table: v.State, step: Int) -> Record:
    """Give what a state must be. The model does not track who has seen a card."""
    return Record(hopp.State, {**state(run, table, step).fields, "unseen": ANYTHING})


def hands(run: Inspection, table: v.State) -> Value:
    """Give the penalty cards by seat."""
    return tuple_of(sorted_cards(run, table.penalties[seat]) for seat in run.seats)


def sorted_cards(run: Inspection, counts: Row[Int]) -> Items:
    """Give cards that the model counts by value."""
    copies = run.s.depths
    run.require("the number of cards", every(between(0, n, len(copies)) for n in counts))
    return items_of(tuple, ((counts[value] > n, value) for value in counts.keys for n in copies))


def legal_action(run: Inspection, kind: str) -> Value:
    """Give the model's action, if it is a legal one of this kind."""
    return _action(run, kind, {"slot": run.s.slots, "owner": run.seats, "value": run.s.values})


def any_action(run: Inspection, kind: str) -> tuple[Value, Bool]:
    """Give every action of a kind that can be built, and what makes it the model's action."""
    ranges = {**accepted(hopp.Reveal, "slot"), **accepted(hopp.ReusePenalty, "owner", "value")}
    buildable = every(within(getattr(run.s.action, name), ranges[name]) for name in ranges)
    return _action(run, kind, ranges), buildable


def _action(run: Inspection, kind: str, ranges: dict[str, range]) -> Record:
    names = ["owner", "value"] if kind == "reuse" else ["slot"]
    fields = {name: run.one_of(getattr(run.s.action, name), ranges[name]) for name in names}
    classes = {"place": hopp.PlaceBird, "reveal": hopp.Reveal, "reuse": hopp.ReusePenalty}
    return record(classes[kind], **fields)


def _pile(run: Inspection, places: Row[Int]) -> Items:
    cards = []
    for place in [*places][: run.s.size.pile]:
        with run.assuming(there := place != v.NO_CARD):
            cards.append((there, run.one_of(place, run.s.values)))
    return items_of(tuple, cards, how_many(there for there, _ in cards))
