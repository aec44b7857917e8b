"""The variables of one step of Hippo Hopp."""

import attrs
import z3
from z3 import And, Not, Or

from hippo_rules.spec.seats import Outcome, Variables
from hippo_rules.spec.terms import Int, Row, Term, between, bools, ints, total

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


class Options:
    """The options. `deck` counts the cards of each value."""

    def __init__(self, values: range) -> None:
        self.players = z3.Int("players")
        self.deck = ints("deck", values)
        self.penalty_cost = z3.Int("penalty_cost")
        self.reuse_cap = z3.Int("reuse_cap")
        self.first_seat = z3.Int("first_seat")


class State:
    """The table. `pile` starts at its top; `penalties` and `discarded` count cards by value."""

    def __init__(self, name: str, slots: range, depths: range, values: range) -> None:
        self.phase = z3.Const(f"{name}.phase", PHASE)
        self.to_move = z3.Int(f"{name}.to_move")
        self.bird = z3.Int(f"{name}.bird")
        self.circle = ints(f"{name}.circle", slots)
        self.face_up = bools(f"{name}.face_up", slots)
        self.unseen = bools(f"{name}.unseen", slots)
        self.pile = ints(f"{name}.pile", depths)
        self.points = ints(f"{name}.points", SEATS)
        self.penalties = Row(SEATS, lambda seat: ints(f"{name}.penalties[{seat}]", values))
        self.discarded = ints(f"{name}.discarded", values)
        self.withdrawn = bools(f"{name}.withdrawn", SEATS)

    def held(self, seat: int) -> Int:
        """How many penalty cards a seat holds."""
        return total(self.penalties[seat])


@attrs.frozen(eq=False, slots=False)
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

        self.options = Options(self.values)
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
        return State(name, self.slots, self.depths, self.values)
