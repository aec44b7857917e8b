"""The circle of cards: its slots, sets of them, and the way round."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar, Self

import attrs

from hippo_rules.core.bitsets import BitSet
from hippo_rules.core.checks import Between, integer_in
from hippo_rules.core.values import Value

MOST_SLOTS = 26
"""Each slot is written as one letter."""

Slot = Annotated[int, Between(0, MOST_SLOTS - 1)]
Card = Annotated[int, Between(1, 99)]
Circle = tuple[Card | None, ...]


class HoppValue(Value):
    """A value that knows its game by name, since a module cannot be pickled."""

    __slots__ = ()

    game: ClassVar[str] = "hopp"


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Slots(BitSet[int]):
    """An immutable set of slots, such as `Slots([0, 4])`, with `in`, `len`, `&`, `|` and `-`."""

    @staticmethod
    def _index_of(member: int) -> int:
        return integer_in(member, range(MOST_SLOTS), "slot")

    @staticmethod
    def _member_at(index: int) -> int:
        return index

    def __contains__(self, slot: int) -> bool:
        return slot >= 0 and self._bits >> slot & 1 == 1

    def without(self, slot: int) -> Self:
        """Return the set less one slot."""
        return self._with_bits(self._bits & ~(1 << slot))

    def including(self, slots: Iterable[int]) -> Self:
        """Return the set with these slots added."""
        bits = self._bits
        for slot in slots:
            bits |= 1 << slot
        return self._with_bits(bits)

    def lacking(self, slots: Iterable[int]) -> tuple[int, ...]:
        """Pick those of `slots` that are not in the set, in their order."""
        bits = self._bits
        return tuple([slot for slot in slots if not bits >> slot & 1])


NO_SLOTS = Slots()


@lru_cache(maxsize=MOST_SLOTS)
def all_slots(circle_size: int) -> Slots:
    """Give every slot of a circle."""
    return Slots(range(circle_size))


@lru_cache(maxsize=1024)
def clockwise(start: int, distance: int, circle_size: int) -> tuple[int, ...]:
    """List the slots that a hop touches after `start`. The last is where it lands."""
    return tuple([(start + step) % circle_size for step in range(1, distance + 1)])
