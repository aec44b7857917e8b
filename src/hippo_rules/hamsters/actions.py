"""What a player of Hamsters vs. Hippos can do, and how it is written and read."""

from typing import final

import attrs

from hippo_rules.core import notation
from hippo_rules.core.notation import Form, Word
from hippo_rules.core.shapes import Seat
from hippo_rules.hamsters.board import HamstersValue, Pad
from hippo_rules.hamsters.pieces import Tile


@final
@attrs.frozen
class Move(HamstersValue):
    """Enter the pond, move on, or follow a spring. `move b1`

    Attributes:
        pad: The face-down pad to go to.
        tile: In a physical game, what lies under it, as in `move b1 = lotus`.
    """

    pad: Pad
    tile: Tile | None = None

    def __str__(self) -> str:
        return f"move {self.pad}{notation.naming(self.tile)}"


@final
@attrs.frozen
class Peek(HamstersValue):
    """Look under a face-down pad. That costs flowers, except after a lookout. `peek c3`

    Attributes:
        pad: The pad to look under.
        tile: In a physical game, what the player saw, unless they keep it to themselves.
    """

    pad: Pad
    tile: Tile | None = None

    def __str__(self) -> str:
        return f"peek {self.pad}{notation.naming(self.tile)}"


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
        return f"steal {notation.player(self.victim)}"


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


_PAD = Word(
    r"[a-z]\s*[1-9][0-9]?", lambda text: Pad(int(text[1:]) - 1, notation.letter_index(text[0]))
)
_TILE = Word(r"\w+(?:[ -]lotus)?", lambda text: text.replace(" ", "_").replace("-", "_"))
_FORMS: dict[str, Form[Action]] = {
    "move": Form("move b1", Move, (_PAD,), _TILE),
    "peek": Form("peek c3", Peek, (_PAD,), _TILE),
    "leave": Form("leave", Leave),
    "end": Form("end", EndTurn),
    "steal": Form("steal p2", Steal, (notation.PLAYER,)),
    "shift": Form("shift b2 b1", Shift, (_PAD, _PAD)),
}


def parse_action(text: str) -> Action:
    """Read `move b1`, `peek c3`, `leave`, `end`, `steal p2` or `shift b2 b1`.

    Letter case and spacing do not matter. In a physical game a move or a peek can name its tile,
    as in `move b1 = lotus`.

    Raises:
        InvalidFormat: If the text is no action. Whether it is legal is for `explain` to say.
    """
    return notation.parse(text, _FORMS)


def in_public(action: Action) -> Action:
    """Leave out what a peek saw."""
    return Peek(action.pad) if isinstance(action, Peek) and action.tile else action
