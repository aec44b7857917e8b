"""What happens in Hippo Hopp, for all to see."""

from typing import ClassVar

import attrs

from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Seat
from hippo_rules.hopp.board import Card, HoppValue, Slot


class _Event(HoppValue):
    __slots__ = ()

    rule: ClassVar[str]
    reveals: ClassVar[bool] = False


@attrs.frozen
class CircleHidden(_Event):
    """The opening look ended, and every card turned face down."""

    rule = "hopp.memorise"
    reveals = True  # Taking it back would grant a second look.


@attrs.frozen
class BirdPlaced(_Event):
    """A player put the bird on the circle.

    Attributes:
        seat: Who placed it.
        slot: Where it sits.
    """

    rule = "hopp.memorise"

    seat: Seat
    slot: Slot


@attrs.frozen
class TurnStarted(_Event):
    """The turn passed to the next player.

    Attributes:
        seat: Whose turn it is.
    """

    rule = "hopp.setup"

    seat: Seat


@attrs.frozen
class CardRevealed(_Event):
    """A player turned up a card of the circle.

    Attributes:
        seat: Who turned it up.
        slot: Where it lies.
        value: The value that it shows.
    """

    rule = "hopp.reveal"
    reveals = True

    seat: Seat
    slot: Slot
    value: Card


@attrs.frozen
class PenaltyReused(_Event):
    """A player took an opponent's penalty card to hop by, and the card left the game.

    Attributes:
        seat: Who hops.
        owner: Who held the card.
        value: The card's value.
    """

    rule = "hopp.penalty-reuse"

    seat: Seat
    owner: Seat
    value: Card


@attrs.frozen
class BirdHopped(_Event):
    """The bird hopped clockwise.

    Attributes:
        start: The slot that it left.
        path: The slots that it touched, in order. It landed on the last.
    """

    rule = "hopp.bird-landing"

    start: Slot
    path: tuple[Slot, ...]


@attrs.frozen
class PointsCapped(_Event):
    """A hop with a penalty card passed more face-up cards than it can score.

    Attributes:
        seat: Who hopped.
        passed: How many face-up cards the bird passed.
        cap: The points that the hop scores instead.
    """

    rule = "hopp.penalty-reuse"

    seat: Seat
    passed: int
    cap: int


@attrs.frozen
class PointsScored(_Event):
    """A safe hop won points.

    Attributes:
        seat: Who won them.
        slots: The slots of the face-up cards that the bird passed.
        points: How many points were won.
    """

    rule = "hopp.passing-points"

    seat: Seat
    slots: tuple[Slot, ...]
    points: int


@attrs.frozen
class BirdCaught(_Event):
    """The bird landed on a face-up card, which the player took as a penalty card.

    Attributes:
        seat: Who took the card.
        slot: Where the bird landed.
        value: The card's value.
    """

    rule = "hopp.bird-landing"

    seat: Seat
    slot: Slot
    value: Card


@attrs.frozen
class CardsTurnedBack(_Event):
    """Cards turned face down again after a catch.

    Attributes:
        slots: Where they lie.
    """

    rule = "hopp.flip-back"
    reveals = True  # Taking it back would show those cards again.

    slots: tuple[Slot, ...]


@attrs.frozen
class GapRefilled(_Event):
    """The pile's top card went face down into the gap, under the bird.

    Attributes:
        slot: Where the gap was.
    """

    rule = "hopp.refill"

    slot: Slot


@attrs.frozen
class GameEnded(_Event):
    """The game ended, because a catch found the pile empty or only one seat was left.

    Attributes:
        outcome: The scores and the winners.
    """

    rule = "hopp.game-end"

    outcome: Outcome


@attrs.frozen
class Withdrew(_Event):
    """A player left the table for good.

    Attributes:
        seat: Who takes no more turns, and cannot win.
    """

    rule = "hopp.withdrawal"

    seat: Seat


Event = (
    CircleHidden
    | BirdPlaced
    | TurnStarted
    | CardRevealed
    | PenaltyReused
    | BirdHopped
    | PointsCapped
    | PointsScored
    | BirdCaught
    | CardsTurnedBack
    | GapRefilled
    | GameEnded
    | Withdrew
)
"""Any event of Hippo Hopp. Later releases may add to it."""
