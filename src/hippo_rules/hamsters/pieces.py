"""Tiles and hamsters, and the phases of a turn."""

from enum import StrEnum
from typing import TYPE_CHECKING

import attrs

from hippo_rules.core.checks import require
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.unchecked import changer
from hippo_rules.hamsters.board import HamstersValue, Pad

__all__ = ["Hamster", "Phase", "Status", "Tile", "changed_hamster"]


class Tile(StrEnum):
    """What lies under a lily pad.

    Attributes:
        BLANK: Nothing happens.
        LOTUS: Take one flower.
        DOUBLE_LOTUS: Take two flowers.
        STAR_LOTUS: Take three flowers.
        SPLASH: Lose one of the flowers that you carry.
        STEAL: Take one of the flowers that another hamster carries.
        SPRING: You must move once more. That move is not one of your two.
        SHIFT: Move a flower from a face-down pad to a face-down neighbour.
        LOOKOUT: Look under any face-down pad, for free.
        HIPPO: The round ends, and every hamster on the pond loses what it carries.
    """

    BLANK = "blank"
    LOTUS = "lotus"
    DOUBLE_LOTUS = "double_lotus"
    STAR_LOTUS = "star_lotus"
    SPLASH = "splash"
    STEAL = "steal"
    SPRING = "spring"
    SHIFT = "shift"
    LOOKOUT = "lookout"
    HIPPO = "hippo"


class Phase(StrEnum):
    """What kind of action the game waits for.

    Attributes:
        TURN: The seat to move may move, peek, leave or end its turn, as the rules allow.
        SPRING: The seat to move has flipped a spring, and must `Move` once more.
        STEAL: The seat to move has flipped a steal tile, and must `Steal`.
        SHIFT: The seat to move has flipped a shift tile, and must `Shift`.
        LOOKOUT: The seat to move has flipped a lookout, and must `Peek`.
        OVER: The game has ended.
    """

    TURN = "turn"
    SPRING = "spring"
    STEAL = "steal"
    SHIFT = "shift"
    LOOKOUT = "lookout"
    OVER = "over"


class Status(StrEnum):
    """Where a hamster is in this round.

    Attributes:
        SHORE: It has not entered the pond yet.
        POND: It stands on a pad.
        LEFT: It left the pond and banked its flowers.
        EATEN: It flipped a hippo.
        TRAPPED: It had nowhere to go.
        SITTING_OUT: It takes no part in this tie-break round, or its player has withdrawn.
    """

    SHORE = "shore"
    POND = "pond"
    LEFT = "left"
    EATEN = "eaten"
    TRAPPED = "trapped"
    SITTING_OUT = "sitting_out"


@attrs.frozen(weakref_slot=False)
class Hamster(HamstersValue):
    """One player's piece and flowers. Everyone can see all of it.

    Attributes:
        pad: Where it stands, or `None` when it is off the pond.
        status: Where it is in this round.
        carried: The flowers taken in this round, which are at risk.
        banked: The flowers brought ashore, which are safe for good.
        peeked: The pads that it has looked under in this round, row by row.
    """

    _error = InvalidSetup

    pad: Pad | None = None
    status: Status = Status.SHORE
    carried: int = 0
    banked: int = 0
    peeked: tuple[Pad, ...] = ()

    def _normalise(self) -> None:
        object.__setattr__(self, "peeked", tuple(sorted(set(self.peeked))))

    def _check(self) -> None:
        on_pond = self.status is Status.POND
        require(on_pond == (self.pad is not None), "a hamster has a pad exactly while on the pond")


# Like `attrs.evolve`, which type checkers are shown, but without the constructor's checks.
if TYPE_CHECKING:
    from attrs import evolve as changed_hamster
else:
    changed_hamster = changer(Hamster)
