"""Sets of places on a table, stored as one integer so that a state stays small."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, Generic, Self, TypeVar

import attrs

from hippo_rules.core.errors import InvalidSetup, mismatch

Member = TypeVar("Member")
T = TypeVar("T")

RUN = 9
"""Tables are filled on demand for runs of this many places, so with 512 entries a run at most."""

_RUN_1, _RUN_2, _RUN_3, _RUN_4, _RUN_5, *_LATER_RUNS = (2**RUN - 1 << RUN * run for run in range(9))
_THREE_RUNS, _FIVE_RUNS = 3 * RUN, 5 * RUN
_AS_DIGITS = bytes.maketrans(b"\0\1", b"10")
_TABLES: dict[object, Callable[[int], tuple[Any, ...]]] = {}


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

    @staticmethod
    @abstractmethod
    def _member(index: int) -> Member: ...

    def _with_bits(self, bits: int) -> Self:
        object.__setattr__(made := type(self)(), "_bits", bits)
        return made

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


def each(convert: Callable[[Member], T], places: BitSet[Member]) -> tuple[T, ...]:
    """Give `tuple(map(convert, places))` from a table, which is kept for each `convert`."""
    bits, table = places._bits, _TABLES.get(convert) or _new_table(convert, type(places))
    # The runs of the usual circle and pond are spelt out, which takes half the time of a loop.
    converted = table(bits & _RUN_1) + table(bits & _RUN_2) + table(bits & _RUN_3)
    if bits >> _THREE_RUNS:
        converted += table(bits & _RUN_4) + table(bits & _RUN_5)
        for run in _LATER_RUNS if bits >> _FIVE_RUNS else ():
            converted += table(bits & run)
    return converted


@cache
def unset(run: int) -> tuple[bool, ...]:
    """Tell for each bit of one run, from the lowest, whether it is not set."""
    return tuple([not run >> place & 1 for place in range(RUN)])


def unset_bits(flags: Iterable[int]) -> int:
    """Give a bit for each flag that is not set, the first as the lowest."""
    return int(bytes(flags)[::-1].translate(_AS_DIGITS), 2)


def _new_table(
    convert: Callable[[Member], T], kind: type[BitSet[Member]]
) -> Callable[[int], tuple[T, ...]]:
    @cache
    def converted(bits: int) -> tuple[T, ...]:
        if not bits:
            return ()
        last = bits.bit_length() - 1
        rest = bits ^ 1 << last
        return converted(rest) + converted(1 << last) if rest else (convert(kind._member(last)),)

    _TABLES[convert] = converted
    return converted
