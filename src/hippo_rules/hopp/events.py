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
    """`seat` put the bird on `slot`."""

    rule = "hopp.memorise"

    seat: Seat
    slot: Slot


@attrs.frozen
class TurnStarted(_Event):
    """The turn passed to `seat`."""

    rule = "hopp.setup"

    seat: Seat


@attrs.frozen
class CardRevealed(_Event):
    """`seat` turned up the card on `slot`, which shows `value`."""

    rule = "hopp.reveal"
    reveals = True

    seat: Seat
    slot: Slot
    value: Card


@attrs.frozen
class PenaltyReused(_Event):
    """`seat` took a penalty card of `value` from `owner`, and the card left the game."""

    rule = "hopp.penalty-reuse"

    seat: Seat
    owner: Seat
    value: Card


@attrs.frozen
class BirdHopped(_Event):
    """The bird left `start` and touched each slot of `path`, landing on the last."""

    rule = "hopp.bird-landing"

    start: Slot
    path: tuple[Slot, ...]


@attrs.frozen
class PointsCapped(_Event):
    """The hop of `seat` passed `passed` face-up cards, but a reused card scores only `cap`."""

    rule = "hopp.penalty-reuse"

    seat: Seat
    passed: int
    cap: int


@attrs.frozen
class PointsScored(_Event):
    """`seat` won `points` for passing the face-up cards on `slots`."""

    rule = "hopp.passing-points"

    seat: Seat
    slots: tuple[Slot, ...]
    points: int


@attrs.frozen
class BirdCaught(_Event):
    """The bird landed on a face-up `value` on `slot`, and `seat` took it as a penalty card."""

    rule = "hopp.bird-landing"

    seat: Seat
    slot: Slot
    value: Card


@attrs.frozen
class CardsTurnedBack(_Event):
    """The cards on `slots` turned face down again."""

    rule = "hopp.flip-back"

    slots: tuple[Slot, ...]


@attrs.frozen
class GapRefilled(_Event):
    """The pile's top card went face down onto `slot`, under the bird."""

    rule = "hopp.refill"

    slot: Slot


@attrs.frozen
class GameEnded(_Event):
    """A catch found the pile empty, and the game ended with `outcome`."""

    rule = "hopp.game-end"

    outcome: Outcome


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
)
"""Any event of Hippo Hopp. Later releases may add to it."""
