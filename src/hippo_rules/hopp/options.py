"""House rules for Hippo Hopp."""

from collections.abc import Sequence
from typing import Annotated

import attrs

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.shapes import Between
from hippo_rules.hopp.board import MOST_SLOTS, Card, HoppValue

PLAYERS = range(2, 5)

_Deck = Annotated[tuple[Card, ...], Between(3, 200)]


def _sorted_deck(deck: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(conform(deck, _Deck, "deck")))


@attrs.frozen(kw_only=True, cache_hash=True)
class Options(HoppValue):
    """House rules. The defaults are the rules of the reference.

    Attributes:
        deck: The cards' values, in any order. There must be at least `circle_size` and at most 200,
            and each must be from 1 to `circle_size - 1`.
        circle_size: How many cards lie in the circle, 3 to 26.
        penalty_cost: What each penalty card costs at the end, 0 to 100.
        reuse_cap: The most that a hop with a penalty card scores, 0 to 100.
        first_seat: The seat that places the bird and takes the first turn.
    """

    _error = InvalidSetup

    deck: _Deck = attrs.field(default=(1, 2, 3, 4) * 4 + (5, 6, 7, 8) * 3, converter=_sorted_deck)
    circle_size: Annotated[int, Between(3, MOST_SLOTS)] = 19
    penalty_cost: Annotated[int, Between(0, 100)] = 2
    reuse_cap: Annotated[int, Between(0, 100)] = 3
    first_seat: Annotated[int, Between(0, PLAYERS[-1] - 1)] = 0

    def _check(self) -> None:
        size = self.circle_size
        if len(self.deck) < size:
            expected = f"at least {size} cards to fill the circle"
            raise InvalidSetup(mismatch("deck", expected, len(self.deck), ("circle_size",)))
        if self.deck[-1] >= size:
            expected = f"values from 1 to {size - 1} for a circle_size of {size}"
            raise InvalidSetup(mismatch("deck", expected, self.deck[-1], ("circle_size",)))


DEFAULT_OPTIONS = Options()
