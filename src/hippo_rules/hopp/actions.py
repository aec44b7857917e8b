"""What a player of Hippo Hopp can do. `str(action)` is its notation."""

from typing import final

import attrs

from hippo_rules.core.notation import letter, naming, player
from hippo_rules.core.shapes import Seat
from hippo_rules.core.values import since_format
from hippo_rules.hopp.board import Card, HoppValue, Slot


@final
@attrs.frozen
class PlaceBird(HoppValue):
    """End the opening look: turn the circle face down and put the bird on a slot. `bird a`

    Attributes:
        slot: Where to put the bird. Slot a is 0.
    """

    slot: Slot

    def __str__(self) -> str:
        return f"bird {letter(self.slot)}"


@final
@attrs.frozen(repr=False)
class Reveal(HoppValue):
    """Turn up a face-down card and hop by its value. `reveal e`

    Attributes:
        slot: Where the card lies. Slot a is 0.
        value: In a physical game, what the card shows, as in `reveal e = 4`.
    """

    slot: Slot
    value: Card | None = since_format(2, None)

    def __str__(self) -> str:
        return f"reveal {letter(self.slot)}{naming(self.value)}"


@final
@attrs.frozen
class ReusePenalty(HoppValue):
    """Hop by the value of another player's penalty card. `reuse p2 5`

    Attributes:
        owner: The seat that holds the card. `p1` is seat 0.
        value: The card's value.
    """

    owner: Seat
    value: Card

    def __str__(self) -> str:
        return f"reuse {player(self.owner)} {self.value}"


Action = PlaceBird | Reveal | ReusePenalty
"""Any action of Hippo Hopp."""
