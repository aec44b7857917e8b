"""What an action and a whole game result in."""

from collections.abc import Sequence
from typing import Annotated, Generic, NamedTuple, TypeVar

import attrs

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, mismatch
from hippo_rules.core.shapes import Between, Score, Seat
from hippo_rules.core.unchecked import builder
from hippo_rules.core.values import Value

S = TypeVar("S")
E = TypeVar("E")

_Scores = Annotated[tuple[Score, ...], Between(1, 99)]


class Transition(NamedTuple, Generic[S, E]):
    """The result of one action.

    Attributes:
        state: The state after it.
        events: Every public change, in the order in which to animate them.
    """

    state: S
    events: tuple[E, ...]


_new_tuple = tuple.__new__  # A named tuple's own constructor is one more Python call.


def after(events: tuple[E, ...], rest: Transition[S, E]) -> Transition[S, E]:
    """Put a step's own events in front of those of the steps that follow it."""
    return _new_tuple(Transition, (rest.state, events + rest.events))


def done(state: S, events: tuple[E, ...]) -> Transition[S, E]:
    """Give the transition of a step that no other follows."""
    return _new_tuple(Transition, (state, events))


@attrs.frozen
class Outcome(Value):
    """How a game ended.

    Attributes:
        scores: The final scores, by seat.
        winners: The seats that won, in order. There are several when the win is shared.
    """

    scores: _Scores
    winners: Annotated[tuple[Seat, ...], Between(0, 99)]

    def _check(self) -> None:
        if list(self.winners) != [seat for seat in range(len(self.scores)) if seat in self.winners]:
            raise InvalidFormat(mismatch("winners", "scored seats in rising order", self.winners))

    @staticmethod
    def highest_wins(scores: Sequence[int]) -> "Outcome":
        """Make the outcome in which every seat with the highest score wins."""
        return best_of(conform(scores, _Scores, "scores", InvalidFormat), ())


_build_outcome = builder(Outcome)


def best_of(scores: tuple[int, ...], out: tuple[int, ...]) -> Outcome:
    """Make the outcome in which the highest scores win, but not those of the seats that are out."""
    seats = [seat for seat in range(len(scores)) if seat not in out]
    best = max([scores[seat] for seat in seats])
    return _build_outcome(scores, tuple([seat for seat in seats if scores[seat] == best]))
