"""The model's variables as the engine's values. The proof has to trust this reading of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial

import z3
from z3 import And, If, Not

from hippo_rules import hamsters
from hippo_rules.hamsters import Pad, Pads, Phase, Status, Tile
from hippo_rules.hamsters.options import pond_size
from hippo_rules.spec.engine.inspection import Inspection, accepted, record
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.symbolic.logic import all_of
from hippo_rules.spec.symbolic.values import (
    Bits,
    Opaque,
    Record,
    Value,
    choose,
    items_of,
    merge,
    tuple_of,
)
from hippo_rules.spec.terms import NONE, Bool, Int, Row, Term, within

SEED, ARRANGED = Opaque("the seed"), Opaque("the arranged ponds")
_DECK = Opaque("the deck")
_pad_at = cache(Pad)


def options(run: Inspection) -> Record:
    """Give the model's options. The pond's size is stated, or left to the default that gives it."""
    o, side = run.s.options, run.s.size.side
    is_default = pond_size(hamsters.Options(), len(run.seats)) == side
    schedule = ((o.rounds >= number, o.hippos[number]) for number in v.SCHEDULE)
    return record(
        hamsters.Options,
        deck=_DECK,
        pond_size=merge(is_default and z3.Bool("default_pond"), None, side),
        hippos_per_round=items_of(tuple, schedule, o.rounds),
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
        "flowers": _grid(run.s, table.flowers),
        "hamsters": tuple_of(hamster(run, table, seat) for seat in run.seats),
        "phase": run.one_of(table.phase, Phase),
        "to_move": run.one_of(table.to_move, run.seats, absent=NONE),
        "moves_left": table.moves_left,
        "step": step,
        "seed": SEED,
        "next_ponds": ARRANGED,
    }
    return record(hamsters.State, **fields | instead)


def pond(run: Inspection, tiles: Row[Term]) -> Value:
    """Give tiles as a grid."""
    return _grid(run.s, (run.one_of(tile, Tile) for tile in tiles))


def pads(s: v.Step) -> dict[int, Pad]:
    """Give each pad of the pond by its number."""
    return {number: _pad_at(*divmod(number, s.size.side)) for number in s.pads}


def legal_action(run: Inspection, kind: str) -> Value:
    """Give the model's action, if it is a legal one of this kind."""
    return _action(run.s, kind, partial(run.one_of, meanings=pads(run.s)))


def any_action(run: Inspection, kind: str) -> tuple[Value, Bool]:
    """Give every action of a kind that can be built, and what makes it the model's action."""
    side, links = run.s.size.side, [run.s.action.victim >= 0]
    rows, columns = accepted(Pad, "row", "column").values()

    def any_pad(number: Int) -> Value:
        row, column = z3.Ints(f"{number}.row {number}.column")
        links.append(And(within(row, rows), within(column, columns)))
        links.append(number == If(And(row < side, column < side), row * side + column, NONE))
        in_row, in_column = {r: row == r for r in rows}, {c: column == c for c in columns}
        return choose(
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
        peeked=items_of(tuple, zip(table.peeked[seat], pads(run.s).values(), strict=True)),
    )


def _face_down(s: v.Step, table: v.State) -> Record:
    down = {pad._bit.bit_length() - 1: Not(table.face_up[n]) for n, pad in pads(s).items()}
    return record(Pads, Bits([down.get(place, False) for place in range(max(down) + 2)]))


def _grid(s: v.Step, cells: Iterable[Value]) -> Value:
    flat, side = list(cells), s.size.side
    return tuple_of(tuple_of(flat[first : first + side]) for first in range(0, side**2, side))
