"""What a player of Hippo Hopp can do, and how it is written and read."""

from typing import final

import attrs

from hippo_rules.core import notation
from hippo_rules.core.notation import Form, Word
from hippo_rules.core.shapes import Seat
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
        return f"bird {notation.letter(self.slot)}"


@final
@attrs.frozen
class Reveal(HoppValue):
    """Turn up a face-down card and hop by its value. `reveal e`

    Attributes:
        slot: Where the card lies. Slot a is 0.
        value: In a physical game, what the card shows, as in `reveal e = 4`.
    """

    slot: Slot
    value: Card | None = None

    def __str__(self) -> str:
        return f"reveal {notation.letter(self.slot)}{notation.naming(self.value)}"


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
        return f"reuse {notation.player(self.owner)} {self.value}"


Action = PlaceBird | Reveal | ReusePenalty
"""Any action of Hippo Hopp."""


_SLOT = Word("[a-z]", notation.letter_index)
_VALUE = Word("[1-9][0-9]?", int)
_FORMS: dict[str, Form[Action]] = {
    "bird": Form("bird a", PlaceBird, (_SLOT,)),
    "reveal": Form("reveal e", Reveal, (_SLOT,), _VALUE),
    "reuse": Form("reuse p2 5", ReusePenalty, (notation.PLAYER, _VALUE)),
}


def parse_action(text: str) -> Action:
    """Read `bird a`, `reveal e` or `reuse p2 5`, in any letter case and spacing.

    In a physical game a reveal can name its card, as in `reveal e = 4`.

    Raises:
        InvalidFormat: If the text is no action. Whether it is legal is for `explain` to say.
    """
    return notation.parse(text, _FORMS)


def in_public(action: Action) -> Action:
    """Leave out the name of a card, since a list of moves must be no crib."""
    return Reveal(action.slot) if isinstance(action, Reveal) and action.value else action
