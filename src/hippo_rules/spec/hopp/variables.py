"""The variables of one step of Hippo Hopp."""

import attrs
import z3
from z3 import And, Not, Or

from hippo_rules.spec.seats import Outcome, Variables
from hippo_rules.spec.terms import Bool, Int, Row, Term, between, bools, ints, total

PHASE, (MEMORISE, TURN, OVER) = z3.EnumSort("HoppPhase", ["memorise", "turn", "over"])
KIND, (PLACE, REVEAL, REUSE, WITHDRAW) = z3.EnumSort(
    "HoppAction", ["place", "reveal", "reuse", "withdraw"]
)

NO_CARD = 0
"""Marks the last gap in the circle, and the places below the bottom of the pile."""

SEATS = range(4)


@attrs.frozen
class Size:
    """What has to be a plain number: the cards in the circle and the pile, and the top value."""

    circle: int = 19
    pile: int = 9
    highest: int = 8

    def __str__(self) -> str:
        return f"{self.circle} + {self.pile} cards"

    @property
    def most_turns(self) -> int:
        """Each refill allows a circle of reveals and one reuse, and one last circle follows."""
        return (self.circle + 1) * self.pile + self.circle


@attrs.frozen(eq=False)
class Options:
    """The options. `deck` counts the cards of each value."""

    players: Int
    deck: Row[Int]
    penalty_cost: Int
    reuse_cap: Int
    first_seat: Int


@attrs.frozen(eq=False)
class State:
    """The table. `pile` starts at its top; `penalties` and `discarded` count cards by value."""

    phase: Term
    to_move: Int
    bird: Int
    circle: Row[Int]
    face_up: Row[Bool]
    unseen: Row[Bool]
    pile: Row[Int]
    points: Row[Int]
    penalties: Row[Row[Int]]
    discarded: Row[Int]
    withdrawn: Row[Bool]

    def held(self, seat: int) -> Int:
        """How many penalty cards a seat holds."""
        return total(self.penalties[seat])


@attrs.frozen(eq=False)
class Action:
    """An action. A reuse has an `owner` and a `value`, a withdrawal a `seat`, the rest a `slot`."""

    kind: Term
    slot: Int
    owner: Int
    value: Int
    seat: Int


class Step(Variables):
    """`before`, then `turned` once a card is revealed or handed in, then `after` the hop.

    A withdrawal is a step too. It is a `walkover` if it leaves only one seat.
    """

    def __init__(self, size: Size) -> None:
        self.size = size
        self.slots = range(size.circle)
        self.depths = range(size.pile + 1)  # one spare place, so that a pile may start empty
        self.values = range(1, size.highest + 1)

        players, cost, cap, first = z3.Ints("players penalty_cost reuse_cap first_seat")
        self.options = Options(players, ints("deck", self.values), cost, cap, first)
        self.before, self.turned, self.after = map(self.state, ["before", "turned", "after"])
        self.action = Action(z3.Const("kind", KIND), *z3.Ints("slot owner value leaver"))
        self.outcome = Outcome(ints("scores", SEATS), bools("winners", SEATS))
        self.distance, self.landing, self.passed = z3.Ints("distance landing passed")
        self.caught, self.walkover = z3.Bools("caught walkover")

        self.places = self.action.kind == PLACE
        self.reveals = self.action.kind == REVEAL
        self.reuses = self.action.kind == REUSE
        self.withdraws = self.action.kind == WITHDRAW
        self.hops = Or(self.reveals, self.reuses)
        self.safe = And(self.hops, Not(self.caught))
        self.taken = self.before.circle[self.landing]
        self.pile_is_empty = self.before.pile[0] == NO_CARD
        self.last_catch = And(self.caught, self.pile_is_empty)
        self.game_ends = Or(self.last_catch, self.walkover)

        self.accepted = And(
            between(2, self.options.players, len(SEATS)),
            between(0, self.options.penalty_cost, 100),
            between(0, self.options.reuse_cap, 100),
            self.seated(self.options.first_seat),
        )

        self.stages = [
            (self.turned, self.before),
            (self.walkover, False),
            (self.distance, 0),
            (self.landing, 0),
            (self.caught, False),
            (self.passed, 0),
            (self.after, self.turned),
            (self.outcome.scores, 0),
            (self.outcome.winners, False),
        ]

    def state(self, name: str) -> State:
        """Return the variables of a state."""
        return State(
            phase=z3.Const(f"{name}.phase", PHASE),
            to_move=z3.Int(f"{name}.to_move"),
            bird=z3.Int(f"{name}.bird"),
            circle=ints(f"{name}.circle", self.slots),
            face_up=bools(f"{name}.face_up", self.slots),
            unseen=bools(f"{name}.unseen", self.slots),
            pile=ints(f"{name}.pile", self.depths),
            points=ints(f"{name}.points", SEATS),
            penalties=Row(SEATS, lambda seat: ints(f"{name}.penalties[{seat}]", self.values)),
            discarded=ints(f"{name}.discarded", self.values),
            withdrawn=bools(f"{name}.withdrawn", SEATS),
        )
