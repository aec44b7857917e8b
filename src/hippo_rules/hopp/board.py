"""The circle of cards: its slots, sets of them, and the way round."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from operator import call
from typing import Annotated, ClassVar, TypeVar, cast

import attrs

from hippo_rules.core.bitsets import RUN, BitSet, each, unset, unset_bits
from hippo_rules.core.checks import integer_in
from hippo_rules.core.shapes import Between
from hippo_rules.core.unchecked import builder
from hippo_rules.core.values import Value

T = TypeVar("T")

MOST_SLOTS = 26
"""Each slot is written as one letter."""

_EVERY_SLOT = range(MOST_SLOTS)
_RUN = 2**RUN - 1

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
        return integer_in(member, _EVERY_SLOT, "slot")

    @staticmethod
    def _member(index: int) -> int:
        return index

    def __iter__(self) -> Iterator[int]:
        return iter(each(int, self))

    def __contains__(self, slot: object) -> bool:
        return isinstance(slot, int) and slot >= 0 and holds(self, slot)


_slots = cast(Callable[[int], Slots], builder(Slots))
_made_once = lru_cache(maxsize=1024)(call)


# The engine's own operations. They check nothing, so the public class does not offer them.
def holds(slots: Slots, slot: int) -> bool:
    """Tell whether a slot is in a set. It takes half the time of `in`."""
    return slots._bits >> slot & 1 == 1


def without(slots: Slots, slot: int) -> Slots:
    """Return a set less one slot."""
    bits = slots._bits
    return _slots(bits ^ bit) if (bit := bits & 1 << slot) else slots


def including(slots: Slots, more: Iterable[int]) -> Slots:
    """Return a set with these slots added."""
    bits = slots._bits
    for slot in more:
        bits |= 1 << slot
    return _slots(bits)


def lacking(slots: Slots, candidates: Iterable[int]) -> tuple[int, ...]:
    """Pick those of `candidates` that are not in a set, in their order."""
    bits = slots._bits
    picked: tuple[int, ...] = ()
    for slot in candidates:
        if not bits >> slot & 1:
            picked += (slot,)
    return picked


def bits_ahead(slots: Slots, start: int, circle_size: int) -> int:
    """Give a set as bits, of which bit `n` stands for the slot `n` places on from `start`."""
    return (slots._bits | slots._bits << circle_size) >> start & (1 << circle_size) - 1


def unmarked(flags: tuple[bool, ...]) -> Slots:
    """Give the slots whose flag is not set, which undoes `flags_outside`."""
    return _slots(unset_bits(flags))


def flags_outside(slots: Slots, circle_size: int) -> tuple[bool, ...]:
    """Tell for each slot of a circle whether it is outside a set."""
    bits = slots._bits
    flags = unset(bits & _RUN) + unset(bits >> RUN & _RUN) + unset(bits >> 2 * RUN)
    return flags[:circle_size]


NO_SLOTS = Slots()


@lru_cache(maxsize=MOST_SLOTS)
def all_slots(circle_size: int) -> Slots:
    """Give every slot of a circle."""
    return Slots(range(circle_size))


@lru_cache(maxsize=1024)
def clockwise(start: int, distance: int, circle_size: int) -> tuple[int, ...]:
    """List the slots that a hop touches after `start`. The last is where it lands."""
    return tuple([(start + step) % circle_size for step in range(1, distance + 1)])


@lru_cache(maxsize=2048)
def each_card(kind: Callable[[int, int], T], owner: int, cards: tuple[int, ...]) -> tuple[T, ...]:
    """Give `kind(owner, card)` once for each different one of `cards`, in their order."""
    return tuple([_made_once(kind, owner, card) for card in dict.fromkeys(cards)])
