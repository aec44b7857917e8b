"""What a player of Hamsters vs. Hippos can do. `str(action)` is its notation."""

from typing import final

import attrs

from hippo_rules.core.notation import naming, player
from hippo_rules.core.shapes import Seat
from hippo_rules.core.values import since_format
from hippo_rules.hamsters.board import HamstersValue, Pad
from hippo_rules.hamsters.pieces import Tile


@final
@attrs.frozen(repr=False)
class Move(HamstersValue):
    """Enter the pond, move on, or follow a spring. `move b1`

    Attributes:
        pad: The face-down pad to go to.
        tile: In a physical game, what lies under it, as in `move b1 = lotus`.
    """

    pad: Pad
    tile: Tile | None = since_format(2, None)

    def __str__(self) -> str:
        return f"move {self.pad}{naming(self.tile)}"


@final
@attrs.frozen(repr=False)
class Peek(HamstersValue):
    """Look under a face-down pad. That costs flowers, except after a lookout. `peek c3`

    Attributes:
        pad: The pad to look under.
        tile: In a physical game, what the player saw, unless they keep it to themselves.
    """

    pad: Pad
    tile: Tile | None = since_format(2, None)

    def __str__(self) -> str:
        return f"peek {self.pad}{naming(self.tile)}"


@final
@attrs.frozen
class Leave(HamstersValue):
    """Go ashore from an edge pad and bank the carried flowers. `leave`"""

    def __str__(self) -> str:
        return "leave"


@final
@attrs.frozen
class EndTurn(HamstersValue):
    """Stop after a move and stay on the pond. `end`"""

    def __str__(self) -> str:
        return "end"


@final
@attrs.frozen
class Steal(HamstersValue):
    """Resolve a steal tile: take one flower from another hamster. `steal p2`

    Attributes:
        victim: The seat whose hamster loses the flower. `p1` is seat 0.
    """

    victim: Seat

    def __str__(self) -> str:
        return f"steal {player(self.victim)}"


@final
@attrs.frozen
class Shift(HamstersValue):
    """Resolve a shift tile: move one flower to a neighbouring pad. `shift b2 b1`

    Attributes:
        source: The face-down pad on which the flower lies.
        target: The face-down neighbour of `source` that gets the flower.
    """

    source: Pad
    target: Pad

    def __str__(self) -> str:
        return f"shift {self.source} {self.target}"


Action = Move | Peek | Leave | EndTurn | Steal | Shift
"""Any action of Hamsters vs. Hippos."""

LEAVE, END_TURN = Leave(), EndTurn()
