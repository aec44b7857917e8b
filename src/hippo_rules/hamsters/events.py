"""What happens in Hamsters vs. Hippos, for all to see."""

from typing import ClassVar, Literal

import attrs

from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Seat
from hippo_rules.hamsters.board import HamstersValue, Pad
from hippo_rules.hamsters.pieces import Tile

LossCause = Literal["splash", "hippo", "trapped"]
EndCause = Literal["hippo", "all_out"]

_RULE_OF_CAUSE = {
    "splash": "hamsters.tile-action",
    "hippo": "hamsters.hippo-reveal",
    "trapped": "hamsters.trapped",
    "all_out": "hamsters.round-end",
}


class _Event(HamstersValue):
    __slots__ = ()

    reveals: ClassVar[bool] = False


@attrs.frozen
class TurnStarted(_Event):
    """The turn passed to `seat`."""

    rule = "hamsters.turn"

    seat: Seat


@attrs.frozen
class HamsterMoved(_Event):
    """`seat` went from `origin`, or for `None` from the shore, to `pad`, with `moves_left` to go.

    A `forced` move follows a spring. The rule is entry, move or forced move, to match.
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
    """`seat` picked up the `count` flowers that lay on `pad`."""

    rule = "hamsters.harvest"

    seat: Seat
    pad: Pad
    count: int


@attrs.frozen
class PadFlipped(_Event):
    """`seat` flipped `pad`, which shows `tile`."""

    rule = "hamsters.harvest"
    reveals = True

    seat: Seat
    pad: Pad
    tile: Tile


@attrs.frozen
class FlowersFound(_Event):
    """A lotus tile gave `seat` `count` flowers from the supply."""

    rule = "hamsters.tile-action"

    seat: Seat
    count: int


@attrs.frozen
class FlowersLost(_Event):
    """`seat` lost `count` carried flowers. The `cause` is `splash`, `hippo` or `trapped`."""

    seat: Seat
    count: int
    cause: LossCause

    @property
    def rule(self) -> str:
        return _RULE_OF_CAUSE[self.cause]


@attrs.frozen
class ChoiceOffered(_Event):
    """`seat` must now make the choice that `tile` asks for."""

    rule = "hamsters.tile-action"

    seat: Seat
    tile: Tile


@attrs.frozen
class ChoiceLapsed(_Event):
    """The `tile` that `seat` flipped has no possible target, so it does nothing."""

    rule = "hamsters.tile-action"

    seat: Seat
    tile: Tile


@attrs.frozen
class FlowerStolen(_Event):
    """`seat` took one flower from `victim`."""

    rule = "hamsters.tile-action"

    seat: Seat
    victim: Seat


@attrs.frozen
class FlowerShifted(_Event):
    """`seat` moved one flower from the pad `source` to the pad `target`."""

    rule = "hamsters.tile-action"

    seat: Seat
    source: Pad
    target: Pad


@attrs.frozen
class PadPeeked(_Event):
    """`seat` paid `cost` flowers, 0 from a lookout, to look under `pad`. Its view has the tile."""

    rule = "hamsters.peek"
    reveals = True

    seat: Seat
    pad: Pad
    cost: int


@attrs.frozen
class HamsterLeft(_Event):
    """`seat` went ashore from `pad` and banked `count` flowers."""

    rule = "hamsters.board-exit"

    seat: Seat
    pad: Pad
    count: int


@attrs.frozen
class HamsterEaten(_Event):
    """`seat` met a hippo on `pad` and is out of the round."""

    rule = "hamsters.hippo-reveal"

    seat: Seat
    pad: Pad


@attrs.frozen
class HamsterTrapped(_Event):
    """`seat` had nowhere to go from `pad`, or for `None` from the shore, and is out."""

    rule = "hamsters.trapped"

    seat: Seat
    pad: Pad | None


@attrs.frozen
class RoundEnded(_Event):
    """Round number `round` ended. The `cause` is `hippo`, or `all_out` when no hamster is left."""

    round: int
    cause: EndCause

    @property
    def rule(self) -> str:
        return _RULE_OF_CAUSE[self.cause]


@attrs.frozen
class TieBreakStarted(_Event):
    """The seats `leaders` are tied for first place, so another round follows."""

    rule = "hamsters.tie-break"

    leaders: tuple[Seat, ...]


@attrs.frozen
class RoundDealt(_Event):
    """A new pond was dealt for round number `round` and `seats`, from a deck with `hippos`."""

    rule = "hamsters.rounds"
    reveals = True  # Taking it back would reopen a round whose end everyone knows.

    round: int
    hippos: int
    seats: tuple[Seat, ...]


@attrs.frozen
class GameEnded(_Event):
    """The last round is over, and the game ended with `outcome`."""

    rule = "hamsters.scoring"

    outcome: Outcome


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
)
"""Any event of Hamsters vs. Hippos. Later releases may add to it."""
