"""What the events of each stage of a step must say, in the model's terms."""

from __future__ import annotations

from z3 import And, Not

from hippo_rules import hamsters
from hippo_rules.spec.engine.hamsters.mapping import pads
from hippo_rules.spec.engine.inspection import Inspection, outcome_of, record, seats_where
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.hamsters.conditions import leaders
from hippo_rules.spec.symbolic.values import Guarded, Value, choose, merge
from hippo_rules.spec.terms import NONE, Bool, Int, smaller, some

TURNS_END, ROUNDS_END = "the turn's end", "the round's end"
"""In a list of events, the name of a later stage stands for all of that stage's events."""


def events(run: Inspection) -> list[Guarded]:
    """List the events of the whole step in order, each with its condition."""
    s, told = run.s, of_the_action(run)
    for mover in run.seats:
        for seat in seats_after(run, mover):
            told += only_if(And(s.hands_on, s.mover == mover), of_a_trap(run, seat))
    told += only_if(s.hands_on, after_the_traps(run)) + only_if(
        s.round_ends, of_the_rounds_end(run)
    )
    return [(due, event) for due, event in told if not isinstance(event, str)]


def of_the_action(run: Inspection) -> list[Guarded]:
    """List the events of the action itself and of its tile."""
    s, seat, action = run.s, run.s.mover, run.s.action
    pad, source, here = (_pad(s, n) for n in (action.pad, action.source, s.before.pad[seat]))
    tile, picked = run.one_of(s.tile, hamsters.Tile), s.before.flowers[action.pad]
    had, has = s.before.carried[seat], s.acted.carried[seat]
    gain, forced = s.resolved.carried[seat] - has, s.before.phase == v.SPRINGING
    asks = some(map(s.flips, [v.SPRING, v.STEAL, v.SHIFT, v.LOOKOUT]))
    lapses, eaten = s.resolved.phase == v.TURN, s.flips(v.HIPPO)
    others = [(And(s.hippo_ends_round, seat != other), other) for other in run.seats]
    return [
        (s.peeks, record(hamsters.PadPeeked, seat, pad, had - has)),
        (s.leaves, record(hamsters.HamsterLeft, seat, here, had)),
        (s.steals, record(hamsters.FlowerStolen, seat, action.victim)),
        (s.shifts, record(hamsters.FlowerShifted, seat, source, pad)),
        (s.moves, record(hamsters.HamsterMoved, seat, here, pad, forced, s.acted.moves_left)),
        (And(s.moves, picked > 0), record(hamsters.FlowersHarvested, seat, pad, picked)),
        (s.moves, record(hamsters.PadFlipped, seat, pad, tile)),
        (gain > 0, record(hamsters.FlowersFound, seat, gain)),
        _loss(s.flips(v.SPLASH), seat, -gain, "splash"),
        (And(asks, Not(lapses)), record(hamsters.ChoiceOffered, seat, tile)),
        (And(asks, lapses), record(hamsters.ChoiceLapsed, seat, tile)),
        (eaten, record(hamsters.HamsterEaten, seat, pad)),
        _loss(eaten, seat, has, "hippo"),
        *(_loss(loses, other, s.acted.carried[other], "hippo") for loses, other in others),
        (s.hands_on, TURNS_END),
        (s.hippo_ends_round, ROUNDS_END),
    ]


def of_a_trap(run: Inspection, seat: int) -> list[Guarded]:
    """List what is told of one seat as the turn is handed on."""
    s = run.s
    stuck, pad = s.passed.status[seat] != s.resolved.status[seat], _pad(s, s.resolved.pad[seat])
    return [
        (stuck, record(hamsters.HamsterTrapped, seat, pad)),
        _loss(stuck, seat, s.resolved.carried[seat], "trapped"),
    ]


def after_the_traps(run: Inspection) -> list[Guarded]:
    """List what follows once every trapped hamster is out."""
    started = record(hamsters.TurnStarted, run.s.passed.to_move)
    return [(Not(run.s.round_ends), started), (run.s.round_ends, ROUNDS_END)]


def seats_after(run: Inspection, mover: int) -> list[int]:
    """List the seats in the order in which the turn comes to them."""
    return [*run.seats[mover + 1 :], *run.seats[: mover + 1]]


def only_if(condition: Bool, told: list[Guarded]) -> list[Guarded]:
    """Put one more condition on some events."""
    return [(And(condition, due), event) for due, event in told]


def of_the_rounds_end(run: Inspection) -> list[Guarded]:
    """List the events of a round that ends."""
    s, o, number = run.s, run.s.options, run.s.after.round
    tied = seats_where(run, leaders(s, s.passed))
    playing = seats_where(run, map(s.after.in_round, v.SEATS))
    hippos = o.hippos[smaller(number, o.rounds)]
    return [
        (True, record(hamsters.RoundEnded, s.before.round, cause(s))),
        (And(s.deals, number > o.rounds), record(hamsters.TieBreakStarted, tied)),
        (s.deals, record(hamsters.RoundDealt, number, hippos, playing)),
        (s.deals, record(hamsters.TurnStarted, s.after.to_move)),
        (s.game_ends, record(hamsters.GameEnded, outcome_of(run))),
    ]


def cause(s: v.Step) -> Value:
    """Give the reason for which the round ends, if it does."""
    return merge(s.hippo_ends_round, "hippo", "all_out")


def _pad(s: v.Step, number: Int) -> Value:
    return choose((number == n, pad) for n, pad in {NONE: None, **pads(s)}.items())


def _loss(happens: Bool, seat: Int, flowers: Int, why: str) -> Guarded:
    return And(happens, flowers > 0), record(hamsters.FlowersLost, seat, flowers, why)
