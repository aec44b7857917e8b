"""The model's variables as the engine's states, actions and events. The proof trusts this."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import z3
from z3 import And, If, Not

from hippo_rules import hamsters
from hippo_rules.hamsters import Pad, Pads, Phase, Status, Tile
from hippo_rules.hamsters.options import pond_size
from hippo_rules.spec.engine.inspection import Inspection, accepted, outcome_of, record, seats_where
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.hamsters.conditions import leaders
from hippo_rules.spec.seats import in_order_from
from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.logic import all_of
from hippo_rules.spec.symbolic.values import Guarded, Record, Value, merge, tuple_of
from hippo_rules.spec.terms import NONE, Bool, Int, Row, Term, smaller, some, within

SEED, ARRANGED = values.Opaque("the seed"), values.Opaque("the arranged ponds")
DECK = values.Opaque("the deck")
_pad_at = cache(Pad)

TURNS_END, ROUNDS_END = "the turn's end", "the round's end"
"""In a list of events, the name of a later stage stands for all of that stage's events."""


def size(state: hamsters.State) -> v.Size:
    """Give the size of the model that holds a state."""
    return v.Size(state.pond_size)


def options(run: Inspection) -> Record:
    """Give the model's options. The pond's size is stated, or left to the default that gives it."""
    o, side = run.s.options, run.s.size.side
    is_default = pond_size(hamsters.Options(), len(run.seats)) == side
    schedule = ((o.rounds >= number, o.hippos[number]) for number in v.SCHEDULE)
    return record(
        hamsters.Options,
        deck=DECK,
        pond_size=merge(is_default and z3.Bool("default_pond"), None, side),
        hippos_per_round=values.items_of(tuple, schedule, o.rounds),
        hippos_to_end_round=o.hippos_to_end_round,
        peek_cost=merge(o.peek_cost == v.UNSET, None, o.peek_cost),
        moves_per_turn=o.moves_per_turn,
        leaving_is_a_move=o.leaving_is_a_move,
        tie_break=run.one_of(o.tie_break, ["everyone", "leaders", "shared"]),
        tie_break_limit=merge(o.tie_break_limit == v.UNSET, None, o.tie_break_limit),
        first_seat=run.one_of(o.first_seat, run.seats),
    )


def state(run: Inspection, table: v.State, step: Int, **instead: Value) -> Record:
    """Give one of the model's states, with some fields set otherwise."""
    fields = {
        "options": options(run),
        "round": table.round,
        "pond": pond(run, table.tiles),
        "face_down": _face_down(run.s, table),
        "flowers": grid(run.s, table.flowers),
        "hamsters": tuple_of(hamster(run, table, seat) for seat in run.seats),
        "phase": run.one_of(table.phase, Phase),
        "to_move": run.one_of(table.to_move, run.seats, absent=NONE),
        "moves_left": table.moves_left,
        "step": step,
        "seed": SEED,
        "next_ponds": ARRANGED,
        "withdrawn": seats_where(run, table.withdrawn),
    }
    return run.presented(record(hamsters.State, **fields | instead), table)


def pond(run: Inspection, tiles: Row[Term]) -> Value:
    """Give tiles as a grid."""
    return grid(run.s, (run.one_of(tile, Tile) for tile in tiles))


def pads(s: v.Step) -> dict[int, Pad]:
    """Give each pad of the pond by its number."""
    return {number: _pad_at(*divmod(number, s.size.side)) for number in s.pads}


def legal_action(run: Inspection, kind: str) -> Value:
    """Give the model's action, if it is a legal one of this kind."""
    return _action(run.s, kind, partial(run.one_of, meanings=pads(run.s)))


def any_action(run: Inspection, kind: str) -> tuple[Value, Bool]:
    """Give every action of a kind that can be built, and what makes it the model's action."""
    side, (rows, columns) = run.s.size.side, accepted(Pad, "row", "column").values()
    links = [within(run.s.action.victim, accepted(hamsters.Steal, "victim")["victim"])]

    def any_pad(number: Int) -> Value:
        row, column = z3.Ints(f"{number}.row {number}.column")
        links.append(And(within(row, rows), within(column, columns)))
        links.append(number == If(And(row < side, column < side), row * side + column, NONE))
        in_row, in_column = {r: row == r for r in rows}, {c: column == c for c in columns}
        return values.choose(
            (all_of(in_row[r], in_column[c]), _pad_at(r, c)) for r in rows for c in columns
        )

    return _action(run.s, kind, any_pad), And(links)


def _action(s: v.Step, kind: str, pad: Callable[[Int], Value]) -> Value:
    match kind:
        case "move" | "peek":
            return record(hamsters.Move if kind == "move" else hamsters.Peek, pad(s.action.pad))
        case "steal":
            return record(hamsters.Steal, s.action.victim)
        case "shift":
            return record(hamsters.Shift, pad(s.action.source), pad(s.action.pad))
    return hamsters.Leave() if kind == "leave" else hamsters.EndTurn()


def hamster(run: Inspection, table: v.State, seat: int) -> Record:
    """Give one seat's hamster."""
    return record(
        hamsters.Hamster,
        pad=run.one_of(table.pad[seat], pads(run.s), absent=NONE),
        status=run.one_of(table.status[seat], Status),
        carried=table.carried[seat],
        banked=table.banked[seat],
        peeked=values.items_of(tuple, zip(table.peeked[seat], pads(run.s).values(), strict=True)),
    )


def _face_down(s: v.Step, table: v.State) -> Record:
    down = {pad._bit.bit_length() - 1: Not(table.face_up[n]) for n, pad in pads(s).items()}
    return record(Pads, values.Bits([down.get(place, False) for place in range(max(down) + 2)]))


def grid(s: v.Step, cells: Iterable[Value]) -> Value:
    """Give something for each pad as `[row][column]`."""
    flat, side = list(cells), s.size.side
    return tuple_of(tuple_of(flat[first : first + side]) for first in range(0, side**2, side))


def events(run: Inspection) -> list[Guarded]:
    """List the events of the whole step in order, each with its condition."""
    s, told = run.s, of_the_action(run)
    for mover in run.seats:
        for seat in in_order_from(mover + 1, run.seats):
            told += only_if(And(s.hands_on, s.mover == mover), of_a_trap(run, seat))
    told += only_if(s.hands_on, after_the_traps(run))
    told += only_if(s.round_ends, of_the_rounds_end(run))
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
    no_victim = And(s.withdraws, action.seat != seat, s.before.phase != s.resolved.phase)
    return [
        (s.withdraws, record(hamsters.Withdrew, action.seat)),
        _loss(s.withdraws, action.seat, s.before.carried[action.seat], "withdrawal"),
        (s.walkover, record(hamsters.GameEnded, outcome_of(run))),
        (And(no_victim, Not(s.walkover)), record(hamsters.ChoiceLapsed, seat, Tile.STEAL)),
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
    return values.choose((number == n, pad) for n, pad in {NONE: None, **pads(s)}.items())


def _loss(happens: Bool, seat: Int, flowers: Int, why: str) -> Guarded:
    return And(happens, flowers > 0), record(hamsters.FlowersLost, seat, flowers, why)
