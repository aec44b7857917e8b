"""What both models share: the parts of a step, who stays, whose turn is next, and who wins."""

from typing import Any

import attrs
from z3 import And, Not

from hippo_rules.spec.terms import Bool, Int, Row, between, every, first


@attrs.frozen(eq=False, slots=False)
class Outcome:
    """The result by seat. It is 0 and false until the game is over."""

    scores: Row[Int]
    winners: Row[Bool]


class Variables:
    """The variables of one step of either game.

    Attributes:
        accepted: The options are in their accepted ranges.
        stages: What a step works out, in order, each with its value if no rule changes it.
    """

    size: Any
    options: Any
    before: Any
    action: Any
    after: Any
    outcome: Outcome
    deals: Bool = False
    accepted: Bool
    stages: list[tuple[Any, Any]]

    def seated(self, seat: Int) -> Bool:
        """Somebody plays in this seat."""
        return between(0, seat, self.options.players - 1)

    def staying(self, t: Any) -> Row[Bool]:
        """By seat: somebody plays in it, and has not withdrawn in the state `t`."""
        return Row(t.withdrawn.keys, lambda seat: And(self.seated(seat), Not(t.withdrawn[seat])))


def highest(scores: Row[Int], stays: Row[Bool]) -> Row[Bool]:
    """By seat: it stays, and no seat that stays has a higher score."""

    def is_unbeaten(seat: int) -> Bool:
        return every(Not(And(stays[other], scores[other] > scores[seat])) for other in stays.keys)

    return Row(stays.keys, lambda seat: And(stays[seat], is_unbeaten(seat)))


def in_order_from(start: int, seats: range) -> list[int]:
    """Return all seats in the order of play, from one of them or from one past the last."""
    return [*seats[start:], *seats[:start]]


def first_from(start: Int, plays: Row[Bool]) -> Int:
    """The first seat from `start` on, round the table, that plays; else `NONE`."""
    seats, starts = plays.keys, range(len(plays.keys) + 1)
    return Row(starts, lambda seat: first(in_order_from(seat, seats), plays.__getitem__))[start]
