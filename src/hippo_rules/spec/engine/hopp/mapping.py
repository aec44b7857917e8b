"""The model's variables as the engine's states, actions and events. The proof trusts this."""

from z3 import And, If, Not, Or

from hippo_rules import hopp
from hippo_rules.spec import terms
from hippo_rules.spec.engine.inspection import Inspection, accepted, outcome_of, record, seats_where
from hippo_rules.spec.hopp import variables as v
from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.logic import how_many
from hippo_rules.spec.symbolic.values import Guarded, Record, Value, items_of, tuple_of
from hippo_rules.spec.terms import NONE, Bool, Int, Row, every, some, within

DECK = values.Opaque("the deck")


def size(state: hopp.State) -> v.Size:
    """Give the size of the model that holds a state."""
    deck, circle = state.options.deck, state.options.circle_size
    return v.Size(circle, len(deck) - circle, max(deck))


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
    """Give one of the model's states."""
    s = run.s
    phase = If(table.to_move == NONE, v.OVER, If(table.bird == NONE, v.MEMORISE, v.TURN))
    run.require("the phase", table.phase == phase)
    down = [And(table.circle[slot] != v.NO_CARD, Not(table.face_up[slot])) for slot in s.slots]
    dealt = record(
        hopp.State,
        options=options(run),
        circle=tuple_of(run.one_of(place, s.values, absent=v.NO_CARD) for place in table.circle),
        face_down=record(hopp.Slots, values.Bits([*down, False])),
        unseen=record(hopp.Slots, values.Bits([*table.unseen, False])),
        pile=_pile(run, table.pile),
        bird=run.one_of(table.bird, s.slots, absent=NONE),
        points=tuple_of(table.points[seat] for seat in run.seats),
        penalties=hands(run, table),
        discarded=sorted_cards(run, table.discarded),
        to_move=run.one_of(table.to_move, run.seats, absent=NONE),
        step=step,
        withdrawn=seats_where(run, table.withdrawn),
    )
    return run.presented(dealt, table)


def hands(run: Inspection, table: v.State) -> Value:
    """Give the penalty cards by seat."""
    return tuple_of(sorted_cards(run, table.penalties[seat]) for seat in run.seats)


def sorted_cards(run: Inspection, counts: Row[Int]) -> values.Items:
    """Give cards that the model counts by value."""
    copies = run.s.depths
    run.require("the number of cards", every(terms.between(0, n, len(copies)) for n in counts))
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


def _pile(run: Inspection, places: Row[Int]) -> values.Items:
    cards = []
    for place in [*places][: run.s.size.pile]:
        with run.assuming(there := place != v.NO_CARD):
            cards.append((there, run.one_of(place, run.s.values)))
    return items_of(tuple, cards, how_many(there for there, _ in cards))


def events(run: Inspection) -> list[Guarded]:
    """List what the events of the step must say, in order, each with its condition."""
    s, seat, action = run.s, run.s.before.to_move, run.s.action
    path = items_of(tuple, ((s.distance >= n, _ahead(s, n)) for n in s.values), s.distance)
    won = If(s.reuses, terms.smaller(s.passed, s.options.reuse_cap), s.passed)
    low = [And(s.turned.face_up[i], Not(s.after.face_up[i]), s.landing != i) for i in s.slots]
    turned_back = items_of(tuple, zip(low, s.slots, strict=True))
    hands_on = Or(Not(s.withdraws), action.seat == seat)
    return [
        (s.withdraws, record(hopp.Withdrew, action.seat)),
        (s.places, hopp.CircleHidden()),
        (s.places, record(hopp.BirdPlaced, seat, action.slot)),
        (s.reveals, record(hopp.CardRevealed, seat, action.slot, s.distance)),
        (s.reuses, record(hopp.PenaltyReused, seat, action.owner, action.value)),
        (s.hops, record(hopp.BirdHopped, s.before.bird, path)),
        (won < s.passed, record(hopp.PointsCapped, seat, s.passed, won)),
        (s.passed > 0, record(hopp.PointsScored, seat, passed(s), won)),
        (s.caught, record(hopp.BirdCaught, seat, s.landing, s.taken)),
        (And(s.caught, some(low)), record(hopp.CardsTurnedBack, turned_back)),
        (And(s.caught, Not(s.game_ends)), record(hopp.GapRefilled, s.landing)),
        (s.game_ends, record(hopp.GameEnded, outcome_of(run))),
        (And(hands_on, Not(s.game_ends)), record(hopp.TurnStarted, s.after.to_move)),
    ]


def passed(s: v.Step) -> values.Items:
    """Give the face-up slots that the bird passes, in the order of its hop."""

    def is_passed(steps: int) -> Bool:
        slots = values.options(_ahead(s, steps))
        return And(steps < s.distance, some(And(it_is, s.turned.face_up[i]) for it_is, i in slots))

    return items_of(tuple, ((is_passed(steps), _ahead(s, steps)) for steps in s.values[:-1]))


def _ahead(s: v.Step, steps: int) -> Value:
    return values.choose((s.before.bird == slot, (slot + steps) % len(s.slots)) for slot in s.slots)
