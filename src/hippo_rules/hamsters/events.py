"""What happens in Hamsters vs. Hippos, for all to see."""

from typing import ClassVar, Literal

import attrs

from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Seat
from hippo_rules.hamsters.board import HamstersValue, Pad
from hippo_rules.hamsters.pieces import Tile

LossCause = Literal["splash", "hippo", "trapped", "withdrawal"]
EndCause = Literal["hippo", "all_out"]

_RULE_OF_CAUSE = {
    "splash": "hamsters.tile-action",
    "hippo": "hamsters.hippo-reveal",
    "trapped": "hamsters.trapped",
    "withdrawal": "hamsters.withdrawal",
    "all_out": "hamsters.round-end",
}


class _Event(HamstersValue):
    __slots__ = ()

    reveals: ClassVar[bool] = False


@attrs.frozen
class TurnStarted(_Event):
    """A player's turn began.

    Attributes:
        seat: Whose turn it is.
    """

    rule = "hamsters.turn"

    seat: Seat


@attrs.frozen
class HamsterMoved(_Event):
    """A hamster entered the pond, moved on, or followed a spring.

    Attributes:
        seat: Whose hamster it is.
        origin: The pad that it left, or `None` if it came from the shore.
        pad: The pad that it reached.
        forced: Whether a spring forced the move.
        moves_left: How many more moves it may make in this turn.
    """

    seat: Seat
    origin: Pad | None
    pad: Pad
    forced: bool
    moves_left: int

    @property
    def rule(self) -> str:
        if self.forced:
            return "hamsters.forced-move"
        return "hamsters.entry" if self.origin is None else "hamsters.move"


@attrs.frozen
class FlowersHarvested(_Event):
    """A hamster picked up the flowers that lay on its new pad.

    Attributes:
        seat: Whose hamster it is.
        pad: Where the flowers lay.
        count: How many there were.
    """

    rule = "hamsters.harvest"

    seat: Seat
    pad: Pad
    count: int


@attrs.frozen
class PadFlipped(_Event):
    """A hamster flipped the pad that it had reached.

    Attributes:
        seat: Whose hamster it is.
        pad: The pad that it flipped.
        tile: What was under the pad.
    """

    rule = "hamsters.harvest"
    reveals = True

    seat: Seat
    pad: Pad
    tile: Tile


@attrs.frozen
class FlowersFound(_Event):
    """A lotus tile gave a hamster flowers from the supply.

    Attributes:
        seat: Whose hamster it is.
        count: How many flowers it got.
    """

    rule = "hamsters.tile-action"

    seat: Seat
    count: int


@attrs.frozen
class FlowersLost(_Event):
    """A hamster lost flowers that it carried.

    Attributes:
        seat: Whose hamster it is.
        count: How many flowers it lost.
        cause: Whether it found a splash, met a hippo or was trapped, or its player withdrew.
    """

    seat: Seat
    count: int
    cause: LossCause

    @property
    def rule(self) -> str:
        return _RULE_OF_CAUSE[self.cause]


@attrs.frozen
class ChoiceOffered(_Event):
    """A tile asks for a choice, which must be the player's next action.

    Attributes:
        seat: Who must choose.
        tile: The tile that asks.
    """

    rule = "hamsters.tile-action"

    seat: Seat
    tile: Tile


@attrs.frozen
class ChoiceLapsed(_Event):
    """A flipped tile has no possible target, or has lost its last one, so it does nothing.

    Attributes:
        seat: Who flipped it.
        tile: The tile that does nothing.
    """

    rule = "hamsters.tile-action"

    seat: Seat
    tile: Tile


@attrs.frozen
class FlowerStolen(_Event):
    """A hamster took one flower from another.

    Attributes:
        seat: Who took the flower.
        victim: Who lost it.
    """

    rule = "hamsters.tile-action"

    seat: Seat
    victim: Seat


@attrs.frozen
class FlowerShifted(_Event):
    """A player moved one flower to a neighbouring pad.

    Attributes:
        seat: Who moved it.
        source: The pad on which it lay.
        target: The pad on which it lies now.
    """

    rule = "hamsters.tile-action"

    seat: Seat
    source: Pad
    target: Pad


@attrs.frozen
class PadPeeked(_Event):
    """A player looked under a pad. The tile is not in the event, but in that player's next view.

    Attributes:
        seat: Who looked.
        pad: The pad that they looked under.
        cost: The flowers paid, which is 0 after a lookout.
    """

    rule = "hamsters.peek"
    reveals = True

    seat: Seat
    pad: Pad
    cost: int


@attrs.frozen
class HamsterLeft(_Event):
    """A hamster went ashore and banked its flowers.

    Attributes:
        seat: Whose hamster it is.
        pad: The pad that it left.
        count: How many flowers it banked.
    """

    rule = "hamsters.board-exit"

    seat: Seat
    pad: Pad
    count: int


@attrs.frozen
class HamsterEaten(_Event):
    """A hamster flipped a hippo, and is out of the round.

    Attributes:
        seat: Whose hamster it is.
        pad: Where the hippo was.
    """

    rule = "hamsters.hippo-reveal"

    seat: Seat
    pad: Pad


@attrs.frozen
class HamsterTrapped(_Event):
    """A hamster had nowhere to go, and is out of the round.

    Attributes:
        seat: Whose hamster it is.
        pad: Where it stood, or `None` if it was on the shore.
    """

    rule = "hamsters.trapped"

    seat: Seat
    pad: Pad | None


@attrs.frozen
class RoundEnded(_Event):
    """A round ended.

    Attributes:
        round: The round's number, from 1.
        cause: `"hippo"` if a hippo ended it, or `"all_out"` if no hamster was left in it.
    """

    round: int
    cause: EndCause

    @property
    def rule(self) -> str:
        return _RULE_OF_CAUSE[self.cause]


@attrs.frozen
class TieBreakStarted(_Event):
    """Several players are tied for first place, so another round follows.

    Attributes:
        leaders: The seats that are tied.
    """

    rule = "hamsters.tie-break"

    leaders: tuple[Seat, ...]


@attrs.frozen
class RoundDealt(_Event):
    """A new pond was dealt.

    Attributes:
        round: The new round's number, from 1.
        hippos: How many hippos were in the deck. Some may have been set aside.
        seats: The seats that play in this round.
    """

    rule = "hamsters.rounds"
    reveals = True  # Taking it back would reopen a round whose end everyone knows.

    round: int
    hippos: int
    seats: tuple[Seat, ...]


@attrs.frozen
class GameEnded(_Event):
    """The game ended, because its last round was over or only one seat was left.

    Attributes:
        outcome: The scores and the winners.
    """

    rule = "hamsters.scoring"

    outcome: Outcome


@attrs.frozen
class Withdrew(_Event):
    """A player left the table for good.

    Attributes:
        seat: Who takes no more turns, and cannot win.
    """

    rule = "hamsters.withdrawal"

    seat: Seat


Event = (
    TurnStarted
    | HamsterMoved
    | FlowersHarvested
    | PadFlipped
    | FlowersFound
    | FlowersLost
    | ChoiceOffered
    | ChoiceLapsed
    | FlowerStolen
    | FlowerShifted
    | PadPeeked
    | HamsterLeft
    | HamsterEaten
    | HamsterTrapped
    | RoundEnded
    | TieBreakStarted
    | RoundDealt
    | GameEnded
    | Withdrew
)
"""Any event of Hamsters vs. Hippos. Later releases may add to it."""
