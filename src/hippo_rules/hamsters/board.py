"""The pond: its pads, sets of them, and what lies next to what."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, ClassVar, TypeVar, cast

import attrs

from hippo_rules.core.bitsets import ONE_RUN, RUN, BitSet, run_table, unset
from hippo_rules.core.building import builder
from hippo_rules.core.checks import Between, conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.notation import letter
from hippo_rules.core.values import Value, replaced

T = TypeVar("T")

Grid = tuple[tuple[T, ...], ...]
"""Something for each pad, as `[row][column]`."""

POND_SIZES = (3, 5, 7, 9)
_WIDEST = RUN  # So each row of a set of pads is one run of its bits.
_ROW_1, _ROW_2, _ROW_3, _ROW_4, _ROW_5, *_LOWER_ROWS = (ONE_RUN << RUN * n for n in range(_WIDEST))
_FIRST_LOWER_PAD = 1 << RUN * 5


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

    def _with_bits(self, bits: int) -> "Pads":
        return _pads(bits)

    def __iter__(self) -> Iterator[Pad]:
        return iter(_listed(self))

    def __contains__(self, pad: object) -> bool:
        return isinstance(pad, Pad) and holds(self, pad)


_pads = cast(Callable[[int], Pads], builder(Pads))
_bit_of = attrgetter("_bit")


def _block(top: int, left: int, side: int) -> int:
    """Give the bits of a square of pads, less whatever juts out of the widest pond."""
    columns = sum(1 << at for at in range(max(left, 0), min(left + side, _WIDEST)))
    return sum(columns << at * _WIDEST for at in range(max(top, 0), min(top + side, _WIDEST)))


_ALL = {size: _pads(_block(0, 0, size)) for size in POND_SIZES}
_EDGE = {size: _block(0, 0, size) - _block(1, 1, size - 2) for size in POND_SIZES}
_AROUND = [
    [_block(row - 1, column - 1, 3) - _block(row, column, 1) for column in range(_WIDEST)]
    for row in range(_WIDEST)
]


def all_pads(size: int) -> Pads:
    """Give every pad of a pond."""
    return _ALL[size]


def centre(size: int) -> Pads:
    """Give the nine pads in the middle."""
    return _pads(_block(size // 2 - 1, size // 2 - 1, 3))


def on_edge(pad: Pad, size: int) -> bool:
    """Tell whether a pad touches the shore."""
    return pad._bit & _EDGE[size] != 0


def along_edge(pads: Pads, size: int) -> Pads:
    """Keep those of `pads` that touch the shore."""
    return _pads(pads._bits & _EDGE[size])


def next_to(pads: Pads, pad: Pad) -> Pads:
    """Keep those of `pads` that are among a pad's eight neighbours."""
    return _pads(pads._bits & _AROUND[pad.row][pad.column])


def holds(pads: Pads, pad: Pad) -> bool:
    """Tell whether a pad is in a set, as `in` does at twice the cost."""
    return pads._bits & pad._bit != 0


def without(pads: Pads, pad: Pad) -> Pads:
    """Return a set less one pad."""
    bits = pads._bits
    return _pads(bits ^ bits & pad._bit)


def outside(pads: Pads, size: int) -> Grid[bool]:
    """Tell for each pad of a pond whether it is outside a set."""
    bits = pads._bits
    return tuple([unset(bits >> row * RUN & ONE_RUN)[:size] for row in range(size)])


def with_pad(pads: tuple[Pad, ...], pad: Pad) -> tuple[Pad, ...]:
    """Add a pad, unless it is there already, to pads that are in table order."""
    if not pads:
        return (pad,)
    at = bisect_left(pads, pad._bit, key=_bit_of)
    known = at < len(pads) and pads[at]._bit == pad._bit
    return pads if known else (*pads[:at], pad, *pads[at:])


def for_each_pad(convert: Callable[[Pad], T], *, kept: int = 0) -> Callable[[Pads], tuple[T, ...]]:
    """Make a fast `lambda pads: tuple(map(convert, pads))`, which converts each pad once.

    It remembers the results for single rows, and for the last `kept` whole sets.
    """
    table = run_table(lambda index: convert(pad_at(*divmod(index, _WIDEST))))

    def row_by_row(bits: int) -> tuple[T, ...]:
        # The rows of the usual pond are spelt out, which takes half the time of a loop.
        result = table(bits & _ROW_1) + table(bits & _ROW_2) + table(bits & _ROW_3)
        result += table(bits & _ROW_4) + table(bits & _ROW_5)
        if bits >= _FIRST_LOWER_PAD:
            for row in _LOWER_ROWS:
                result += table(bits & row)
        return result

    converted = lru_cache(maxsize=kept)(row_by_row) if kept else row_by_row
    return lambda pads: converted(pads._bits)


_listed = for_each_pad(lambda pad: pad)


def with_cell(grid: Grid[T], pad: Pad, item: T) -> Grid[T]:
    """Return `grid` with `item` on `pad`."""
    return replaced(grid, pad.row, replaced(grid[pad.row], pad.column, item))


def uniform(size: int, item: T) -> Grid[T]:
    """Make a grid with `item` on every pad."""
    return ((item,) * size,) * size


def is_square(grid: Grid[object], size: int) -> bool:
    """Tell whether a grid has `size` rows of `size` items."""
    return len(grid) == size and all(len(row) == size for row in grid)
