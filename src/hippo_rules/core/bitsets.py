"""Sets of places on a table, stored as one integer so that a state stays small."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Generic, Self, TypeVar

import attrs

from hippo_rules.core.errors import InvalidSetup, mismatch

Member = TypeVar("Member")
T = TypeVar("T")

RUN = 9
"""Tables are kept for runs of this many places, so that none outgrows 512 entries a run."""

ONE_RUN = (1 << RUN) - 1


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class BitSet(Generic[Member]):
    """An immutable set with `in`, `len`, `&`, `|` and `-`, which iterates in table order."""

    _bits: int

    def __init__(self, members: Iterable[Member] = ()) -> None:
        if not isinstance(members, Iterable):
            raise InvalidSetup(mismatch(type(self).__name__, "a collection", members))
        bits = 0
        for member in members:
            bits |= 1 << self._index_of(member)
        object.__setattr__(self, "_bits", bits)

    @staticmethod
    @abstractmethod
    def _index_of(member: Member) -> int: ...

    @abstractmethod
    def _with_bits(self, bits: int) -> Self: ...

    def _bits_of(self, members: Iterable[Member]) -> int:
        return members._bits if isinstance(members, type(self)) else type(self)(members)._bits

    def __and__(self, other: Iterable[Member]) -> Self:
        return self._with_bits(self._bits & self._bits_of(other))

    def __or__(self, other: Iterable[Member]) -> Self:
        return self._with_bits(self._bits | self._bits_of(other))

    def __sub__(self, other: Iterable[Member]) -> Self:
        return self._with_bits(self._bits & ~self._bits_of(other))

    def __bool__(self) -> bool:
        return self._bits != 0

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"

    @abstractmethod
    def __iter__(self) -> Iterator[Member]: ...


def subsets_by_run(items: Sequence[T]) -> Iterator[list[tuple[T, ...]]]:
    """Yield for each run of `items` a list of all its subsets, indexed by their bits."""
    for start in range(0, len(items), RUN):
        subsets: list[tuple[T, ...]] = [()]
        for item in items[start : start + RUN]:
            subsets += [(*subset, item) for subset in subsets]
        yield subsets


def run_table(convert: Callable[[int], T]) -> Callable[[int], tuple[T, ...]]:
    """Make a table, filled on demand, of what `convert` makes of each index set in one run.

    It is slower to read than `subsets_by_run`, and suits a board too large to fill in ahead.
    """

    @cache
    def converted(bits: int) -> tuple[T, ...]:
        if not bits:
            return ()
        last = bits.bit_length() - 1
        rest = bits ^ 1 << last
        return converted(rest) + converted(1 << last) if rest else (convert(last),)

    return converted


@cache
def unset(run: int) -> tuple[bool, ...]:
    """Tell for each place of a run whether its bit is 0."""
    return tuple([not run >> place & 1 for place in range(RUN)])
