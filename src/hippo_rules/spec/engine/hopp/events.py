"""What the events of a step must say, in the model's terms."""

from __future__ import annotations

from z3 import And, If, Not

from hippo_rules import hopp
from hippo_rules.spec.engine.inspection import Inspection, outcome_of, record
from hippo_rules.spec.hopp.variables import Step
from hippo_rules.spec.symbolic.values import Guarded, Items, Value, choose, items_of, options
from hippo_rules.spec.terms import Bool, smaller, some


def events(run: Inspection) -> list[Guarded]:
    """List the events in order, each with its condition."""
    s, seat, action = run.s, run.s.before.to_move, run.s.action
    path = items_of(tuple, ((s.distance >= n, _ahead(s, n)) for n in s.values), s.distance)
    won = If(s.reuses, smaller(s.passed, s.options.reuse_cap), s.passed)
    low = [And(s.turned.face_up[i], Not(s.after.face_up[i]), s.landing != i) for i in s.slots]
    turned_back = items_of(tuple, zip(low, s.slots, strict=True))
    return [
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
        (Not(s.game_ends), record(hopp.TurnStarted, s.after.to_move)),
    ]


def passed(s: Step) -> Items:
    """Give the face-up slots that the bird passes, in the order of its hop."""

    def is_passed(steps: int) -> Bool:
        face_up = (And(it_is, s.turned.face_up[slot]) for it_is, slot in options(_ahead(s, steps)))
        return And(steps < s.distance, some(face_up))

    return items_of(tuple, ((is_passed(steps), _ahead(s, steps)) for steps in s.values[:-1]))


def _ahead(s: Step, steps: int) -> Value:
    return choose((s.before.bird == slot, (slot + steps) % len(s.slots)) for slot in s.slots)
