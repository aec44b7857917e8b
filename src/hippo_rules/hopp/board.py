"""The circle of cards: its slots, sets of them, and the way round."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Annotated, ClassVar, TypeVar, cast

import attrs

from hippo_rules.core.bitsets import ONE_RUN, RUN, BitSet, subsets_by_run, unset
from hippo_rules.core.building import builder
from hippo_rules.core.checks import Between, integer_in
from hippo_rules.core.values import Value

T = TypeVar("T")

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

    def _with_bits(self, bits: int) -> "Slots":
        return _slots(bits)

    def __iter__(self) -> Iterator[int]:
        return iter(_listed(self._bits))

    def __contains__(self, slot: object) -> bool:
        return isinstance(slot, int) and 0 <= slot < MOST_SLOTS and holds(self, slot)


_slots = cast(Callable[[int], Slots], builder(Slots))
_BIT = [1 << slot for slot in range(MOST_SLOTS)]
_LOW, _MIDDLE, _HIGH = subsets_by_run(range(MOST_SLOTS))
_TWO_RUNS = 2 * RUN


# The engine's own operations. They trust their arguments, so they are no methods of a public class.
def holds(slots: Slots, slot: int) -> bool:
    """Tell whether a slot is in a set, as `in` does at twice the cost."""
    return slots._bits & _BIT[slot] != 0


def without(slots: Slots, slot: int) -> Slots:
    """Return a set less one slot."""
    bits = slots._bits
    return _slots(bits ^ bit) if (bit := bits & _BIT[slot]) else slots


def including(slots: Slots, more: Iterable[int]) -> Slots:
    """Return a set with these slots added."""
    bits = slots._bits
    for slot in more:
        bits |= _BIT[slot]
    return _slots(bits)


def lacking(slots: Slots, candidates: Iterable[int]) -> tuple[int, ...]:
    """Pick those of `candidates` that are not in a set, in their order."""
    bits = slots._bits
    picked: tuple[int, ...] = ()
    for slot in candidates:
        if not bits & _BIT[slot]:
            picked += (slot,)
    return picked


def others(slots: Slots, circle_size: int) -> tuple[int, ...]:
    """List the slots of a circle that are not in a set."""
    return _listed(slots._bits ^ (1 << circle_size) - 1)


def _listed(bits: int) -> tuple[int, ...]:
    return _LOW[bits & ONE_RUN] + _MIDDLE[bits >> RUN & ONE_RUN] + _HIGH[bits >> _TWO_RUNS]


def outside(slots: Slots, circle_size: int) -> tuple[bool, ...]:
    """Tell for each slot of a circle whether it is outside a set."""
    bits = slots._bits
    flags = unset(bits & ONE_RUN) + unset(bits >> RUN & ONE_RUN) + unset(bits >> _TWO_RUNS)
    return flags[:circle_size]


def for_each_slot(convert: Callable[[int], T]) -> Callable[[Slots], tuple[T, ...]]:
    """Make a fast `lambda slots: tuple(map(convert, slots))`, which converts each slot once."""
    low, middle, high = subsets_by_run([convert(slot) for slot in range(MOST_SLOTS)])

    def converted(slots: Slots) -> tuple[T, ...]:
        bits = slots._bits
        return low[bits & ONE_RUN] + middle[bits >> RUN & ONE_RUN] + high[bits >> _TWO_RUNS]

    return converted


NO_SLOTS = Slots()


@lru_cache(maxsize=MOST_SLOTS)
def all_slots(circle_size: int) -> Slots:
    """Give every slot of a circle."""
    return Slots(range(circle_size))


@lru_cache(maxsize=1024)
def clockwise(start: int, distance: int, circle_size: int) -> tuple[int, ...]:
    """List the slots that a hop touches after `start`. The last is where it lands."""
    return tuple([(start + step) % circle_size for step in range(1, distance + 1)])
