"""The pond: its pads, sets of them, and what lies next to what."""

from functools import lru_cache
from itertools import product, starmap
from typing import Annotated, ClassVar, Self, TypeVar

import attrs

from hippo_rules.core.bitsets import BitSet
from hippo_rules.core.checks import Between, conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.notation import letter
from hippo_rules.core.values import Value, replaced

T = TypeVar("T")

Grid = tuple[tuple[T, ...], ...]
"""Something for each pad, as `[row][column]`."""

POND_SIZES = (3, 5, 7, 9)
_WIDEST = POND_SIZES[-1]


class HamstersValue(Value):
    """A value that knows its game by name, since a module cannot be pickled."""

    __slots__ = ()

    game: ClassVar[str] = "hamsters"


@attrs.frozen(order=True)
class Pad(HamstersValue):
    """A lily pad, counted from 0 at the top left. `str(Pad(row=0, column=1))` is `b1`."""

    row: Annotated[int, Between(0, 98)]
    column: Annotated[int, Between(0, 25)]
    _bit: int = attrs.field(init=False, eq=False, order=False, repr=False)

    def _check(self) -> None:
        # Notation can name a pad beyond every pond. It is in no set, so `explain` refuses it.
        in_reach = self.row < _WIDEST and self.column < _WIDEST
        object.__setattr__(self, "_bit", in_reach << self.row * _WIDEST + self.column)

    def __str__(self) -> str:
        return f"{letter(self.column)}{self.row + 1}"


pad_at = lru_cache(maxsize=_WIDEST**2)(Pad)
"""Make a pad once, for the engine's own use."""


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Pads(BitSet[Pad]):
    """An immutable set of pads, such as `Pads([Pad(0, 1)])`, with `in`, `len`, `&`, `|` and `-`."""

    @staticmethod
    def _index_of(member: Pad) -> int:
        if not conform(member, Pad, "pad")._bit:
            raise InvalidSetup(mismatch("pad", "a pad from a1 to i9", str(member)))
        return member._bit.bit_length() - 1

    @staticmethod
    def _member_at(index: int) -> Pad:
        return pad_at(*divmod(index, _WIDEST))

    def __contains__(self, pad: Pad) -> bool:
        return self._bits & pad._bit != 0

    def without(self, pad: Pad) -> Self:
        """Return the set less one pad."""
        return self._with_bits(self._bits & ~pad._bit)


def _square(first: int, last: int) -> Pads:
    return Pads(starmap(pad_at, product(range(first, last + 1), repeat=2)))


@lru_cache(maxsize=len(POND_SIZES))
def all_pads(size: int) -> Pads:
    """Give every pad of a pond."""
    return _square(0, size - 1)


@lru_cache(maxsize=len(POND_SIZES))
def edge(size: int) -> Pads:
    """Give the pads that touch the shore."""
    return all_pads(size) - _square(1, size - 2)


def centre(size: int) -> Pads:
    """Give the nine pads in the middle."""
    return _square(size // 2 - 1, size // 2 + 1)


def neighbours(pad: Pad) -> Pads:
    """Give the up to eight pads around a pad, on the widest pond."""
    return _around(pad.row, pad.column)


@lru_cache(maxsize=_WIDEST**2)
def _around(row: int, column: int) -> Pads:
    rows, columns = (range(max(at - 1, 0), min(at + 2, _WIDEST)) for at in (row, column))
    return Pads(starmap(pad_at, product(rows, columns))).without(pad_at(row, column))


def with_cell(grid: Grid[T], pad: Pad, item: T) -> Grid[T]:
    """Return `grid` with `item` on `pad`."""
    return replaced(grid, pad.row, replaced(grid[pad.row], pad.column, item))


def uniform(size: int, item: T) -> Grid[T]:
    """Make a grid with `item` on every pad."""
    return ((item,) * size,) * size


def is_square(grid: Grid[object], size: int) -> bool:
    """Tell whether a grid has `size` rows of `size` items."""
    return len(grid) == size and all(len(row) == size for row in grid)
