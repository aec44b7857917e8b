"""The variables of one step of Hamsters vs. Hippos, and the pond's geometry."""

import attrs
import z3
from z3 import And, Not, Or

from hippo_rules.spec.seats import Outcome, Variables
from hippo_rules.spec.terms import Bool, Int, Row, Term, between, bools, ints, some, within

PHASE, (TURN, SPRINGING, STEALING, SHIFTING, LOOKING, OVER) = z3.EnumSort(
    "HamstersPhase", ["turn", "spring", "steal", "shift", "lookout", "over"]
)
STATUS, (SHORE, POND, LEFT, EATEN, TRAPPED, SITTING_OUT) = z3.EnumSort(
    "Status", ["shore", "pond", "left", "eaten", "trapped", "sitting_out"]
)
TILE, TILES = z3.EnumSort(
    "Tile",
    [
        *("blank", "lotus", "double_lotus", "star_lotus"),
        *("splash", "steal", "spring", "shift", "lookout", "hippo"),
    ],
)
BLANK, LOTUS, DOUBLE_LOTUS, STAR_LOTUS, SPLASH, STEAL, SPRING, SHIFT, LOOKOUT, HIPPO = TILES
DECK_TILES = TILES[:-1]
KIND, (MOVES, PEEKS, LEAVES, ENDS_TURN, STEALS, SHIFTS, WITHDRAWS) = z3.EnumSort(
    "HamstersAction", ["move", "peek", "leave", "end", "steal", "shift", "withdraw"]
)
TIE_BREAK, (EVERYONE, LEADERS, SHARED) = z3.EnumSort("TieBreak", ["everyone", "leaders", "shared"])

UNSET = 0
"""Stands for `None` in `peek_cost` and `tie_break_limit`."""

SEATS = range(6)
SCHEDULE = range(1, 101)
"""The rounds for which `hippos_per_round` can have an entry."""


@attrs.frozen
class Size:
    """What has to be a plain number: the side of the pond. Pads are numbered row by row."""

    side: int

    def __str__(self) -> str:
        return f"{self.side}x{self.side}"

    def ring(self, pad: int) -> int:
        """Return how many steps a pad is from the middle one."""
        return self._steps(pad, self.side**2 // 2)

    def neighbours(self, pad: int) -> list[int]:
        """Return the pads, up to eight, that touch this one."""
        return [other for other in range(self.side**2) if self._steps(pad, other) == 1]

    def _steps(self, start: int, end: int) -> int:
        (row, column), (end_row, end_column) = divmod(start, self.side), divmod(end, self.side)
        return max(abs(row - end_row), abs(column - end_column))


class Options:
    """The options. `deck` counts the `DECK_TILES`; `hippos` has an entry for each of `rounds`."""

    def __init__(self) -> None:
        self.players = z3.Int("players")
        self.deck = ints("deck", range(len(DECK_TILES)))
        self.rounds = z3.Int("rounds")
        self.hippos = ints("hippos", SCHEDULE)
        self.hippos_to_end_round = z3.Int("hippos_to_end_round")
        self.peek_cost = z3.Int("peek_cost")
        self.moves_per_turn = z3.Int("moves_per_turn")
        self.leaving_is_a_move = z3.Bool("leaving_is_a_move")
        self.tie_break = z3.Const("tie_break", TIE_BREAK)
        self.tie_break_limit = z3.Int("tie_break_limit")
        self.first_seat = z3.Int("first_seat")


class State:
    """The table: three rows by pad, then six by seat. Empty seats sit every round out."""

    def __init__(self, name: str, pads: range) -> None:
        self.phase = z3.Const(f"{name}.phase", PHASE)
        self.to_move = z3.Int(f"{name}.to_move")
        self.round = z3.Int(f"{name}.round")
        self.moves_left = z3.Int(f"{name}.moves_left")
        self.tiles = Row(pads, lambda pad: z3.Const(f"{name}.tiles[{pad}]", TILE))
        self.face_up = bools(f"{name}.face_up", pads)
        self.flowers = ints(f"{name}.flowers", pads)
        self.status = Row(SEATS, lambda seat: z3.Const(f"{name}.status[{seat}]", STATUS))
        self.pad = ints(f"{name}.pad", SEATS)
        self.carried = ints(f"{name}.carried", SEATS)
        self.banked = ints(f"{name}.banked", SEATS)
        self.peeked = Row(SEATS, lambda seat: bools(f"{name}.peeked[{seat}]", pads))
        self.withdrawn = bools(f"{name}.withdrawn", SEATS)

    def in_round(self, seat: Int) -> Bool:
        """This seat's hamster is on the shore or on the pond."""
        return Or(self.status[seat] == SHORE, self.status[seat] == POND)


@attrs.frozen(eq=False, slots=False)
class Action:
    """An action. A move or a peek has a `pad`; a shift takes a flower from `source` to `pad`.

    A steal has a `victim`, and a withdrawal a `seat`.
    """

    kind: Term
    pad: Int
    source: Int
    victim: Int
    seat: Int


class Step(Variables):
    """One action, in stages.

    `before` becomes `acted` by the action itself, `resolved` by the tile flipped, `passed` by
    the end of the turn and `after` by the end of the round. `deal` is the next round's pond.
    A withdrawal is a step too. It is a `walkover` if it leaves only one seat.
    """

    def __init__(self, size: Size) -> None:
        self.size = size
        self.pads = range(size.side**2)
        self.edge = [pad for pad in self.pads if size.ring(pad) == size.side // 2]

        self.options = Options()
        self.before, self.acted, self.resolved, self.passed, self.after = map(
            self.state, ["before", "acted", "resolved", "passed", "after"]
        )
        self.action = Action(z3.Const("kind", KIND), *z3.Ints("pad source victim leaver"))
        self.deal = Row(self.pads, lambda pad: z3.Const(f"deal[{pad}]", TILE))
        self.outcome = Outcome(ints("scores", SEATS), bools("winners", SEATS))
        self.hippo_ends_round, self.turn_ends = z3.Bools("hippo_ends_round turn_ends")
        self.round_ends, self.plays_on, self.walkover = z3.Bools("round_ends plays_on walkover")
        self.sits_out = bools("sits_out", SEATS)

        self.mover = self.before.to_move
        self.moves = self.action.kind == MOVES
        self.peeks = self.action.kind == PEEKS
        self.leaves = self.action.kind == LEAVES
        self.ends_turn = self.action.kind == ENDS_TURN
        self.steals = self.action.kind == STEALS
        self.shifts = self.action.kind == SHIFTS
        self.withdraws = self.action.kind == WITHDRAWS
        self.walks = And(self.moves, self.before.phase != SPRINGING)
        self.pays = And(self.peeks, self.before.phase != LOOKING)
        self.tile = self.before.tiles[self.action.pad]
        self.hands_on = And(self.turn_ends, Not(self.hippo_ends_round), Not(self.walkover))
        self.deals = And(self.round_ends, self.plays_on)
        self.game_ends = Or(And(self.round_ends, Not(self.plays_on)), self.walkover)

        o = self.options  # What the deck must be is part of `hamsters.setup`.
        self.accepted = And(
            between(2, o.players, len(SEATS)),
            within(o.rounds, SCHEDULE),
            between(1, o.hippos_to_end_round, 100),
            between(UNSET, o.peek_cost, 100),
            between(1, o.moves_per_turn, 10),
            between(UNSET, o.tie_break_limit, 10_000),
            self.seated(o.first_seat),
        )

        self.stages = [
            (self.acted, self.before),
            (self.walkover, False),
            (self.hippo_ends_round, False),
            (self.resolved, self.acted),
            (self.turn_ends, False),
            (self.passed, self.resolved),
            (self.round_ends, False),
            (self.plays_on, False),
            (self.sits_out, False),
            (self.after, self.passed),
            (self.outcome.scores, 0),
            (self.outcome.winners, False),
        ]

    def state(self, name: str) -> State:
        """Return the variables of a state."""
        return State(name, self.pads)

    def flips(self, tile: Term) -> Bool:
        """The action flips a tile of this kind."""
        return And(self.moves, self.tile == tile)

    def on_edge(self, pad: Int) -> Bool:
        """This is an edge pad."""
        return some(pad == edge for edge in self.edge)

    def touch(self, pad: Int, other: Int) -> Bool:
        """These are neighbouring pads."""
        around = Row(self.pads, lambda p: some(other == n for n in self.size.neighbours(p)))
        return And(within(pad, self.pads), around[pad])

    def face_down(self, t: State, pad: Int) -> Bool:
        """This is a pad, and it is face down."""
        return And(within(pad, self.pads), Not(t.face_up[pad]))

    def open_neighbour(self, t: State) -> Row[Bool]:
        """By pad: it has a face-down neighbour."""
        return Row(self.pads, lambda p: Not(And([t.face_up[n] for n in self.size.neighbours(p)])))
