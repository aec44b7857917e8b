"""Sets of places on a table, stored as one integer so that a state stays small."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Self, TypeVar

import attrs

from hippo_rules.core.errors import InvalidSetup, mismatch

Member = TypeVar("Member")
T = TypeVar("T")

_CHUNK_WIDTH = 9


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
        _set_bits(self, bits)

    @staticmethod
    @abstractmethod
    def _index_of(member: Member) -> int: ...

    @staticmethod
    @abstractmethod
    def _member_at(index: int) -> Member: ...

    def _with_bits(self, bits: int) -> Self:
        other = _allocate(type(self))
        _set_bits(other, bits)
        return other

    def __and__(self, other: Self) -> Self:
        return self._with_bits(self._bits & other._bits)

    def __or__(self, other: Self) -> Self:
        return self._with_bits(self._bits | other._bits)

    def __sub__(self, other: Self) -> Self:
        return self._with_bits(self._bits & ~other._bits)

    def __bool__(self) -> bool:
        return self._bits != 0

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[Member]:
        return map(self._member_at, _indices(self._bits))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"

    @classmethod
    def mapper(cls, convert: Callable[[Member], T]) -> Callable[[Self], tuple[T, ...]]:
        """Make a fast equivalent of `lambda members: tuple(map(convert, members))`.

        It converts each member once, and remembers the result for each run of nine places, so
        its table never outgrows 512 entries a run.
        """
        table: dict[int, tuple[T, ...]] = {}

        def learn(chunk: int) -> tuple[T, ...]:
            last = chunk.bit_length() - 1
            rest = chunk ^ 1 << last
            if rest:
                table[chunk] = (table.get(rest) or learn(rest)) + (
                    table.get(1 << last) or learn(1 << last)
                )
            else:
                table[chunk] = (convert(cls._member_at(last)),)
            return table[chunk]

        def convert_all(members: Self) -> tuple[T, ...]:
            bits, window = members._bits, (1 << _CHUNK_WIDTH) - 1
            converted: tuple[T, ...] = ()
            while bits:
                if chunk := bits & window:
                    converted += table.get(chunk) or learn(chunk)
                    bits ^= chunk
                window <<= _CHUNK_WIDTH
            return converted

        return convert_all


_allocate = object.__new__
_set_bits: Callable[[object, int], None] = vars(BitSet)["_bits"].__set__


def _indices(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
