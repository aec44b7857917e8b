"""The pond: its pads, sets of them, and what lies next to what."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import call
from typing import Annotated, ClassVar, TypeVar, cast

import attrs

from hippo_rules.core.bitsets import RUN, BitSet, each, unset, unset_bits
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.notation import letter
from hippo_rules.core.shapes import Between
from hippo_rules.core.unchecked import builder
from hippo_rules.core.values import Value, replaced

T = TypeVar("T")

Grid = tuple[tuple[T, ...], ...]
"""Something for each pad, as `[row][column]`."""

POND_SIZES = (3, 5, 7, 9)
_WIDEST = RUN  # So each row of a set of pads is one run of its bits.
_BEYOND_A_ROW = bytes([True] * _WIDEST)


class HamstersValue(Value):
    """A value that knows its game by name, since a module cannot be pickled."""

    __slots__ = ()

    game: ClassVar[str] = "hamsters"


@attrs.frozen(order=True)
class Pad(HamstersValue):
    """A place in the pond. `str(Pad(row=0, column=1))` is `b1`.

    Attributes:
        row: Its row, from 0 at the top. The notation writes row 0 as `1`.
        column: Its column, from 0 at the left. The notation writes column 0 as `a`.
    """

    row: Annotated[int, Between(0, 98)]
    column: Annotated[int, Between(0, 25)]
    _bit: int = attrs.field(init=False, eq=False, order=False, repr=False)

    def _normalise(self) -> None:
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
    def _member(index: int) -> Pad:
        return pad_at(*divmod(index, _WIDEST))

    def __iter__(self) -> Iterator[Pad]:
        return iter(each(_itself, self))

    def __contains__(self, pad: object) -> bool:
        return isinstance(pad, Pad) and holds(self, pad)


_pads = cast(Callable[[int], Pads], builder(Pads))
_neighbourhood = lru_cache(maxsize=2048)(_pads)
_made_once = lru_cache(maxsize=1024)(call)


def _itself(pad: Pad) -> Pad:
    return pad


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


def on_edge(pad: Pad, size: int) -> bool:
    """Tell whether a pad touches the shore."""
    return pad._bit & _EDGE[size] != 0


def along_edge(pads: Pads, size: int) -> Pads:
    """Keep those of `pads` that touch the shore."""
    return _pads(pads._bits & _EDGE[size])


def next_to(pads: Pads, pad: Pad) -> Pads:
    """Keep those of `pads` that are among a pad's eight neighbours."""
    return _neighbourhood(pads._bits & _AROUND[pad.row][pad.column])


def holds(pads: Pads, pad: Pad) -> bool:
    """Tell whether a pad is in a set. It takes half the time of `in`."""
    return pads._bits & pad._bit != 0


def without(pads: Pads, pad: Pad) -> Pads:
    """Return a set less one pad."""
    bits = pads._bits
    return _pads(bits ^ bits & pad._bit)


def flags_outside(pads: Pads, size: int) -> Grid[bool]:
    """Tell for each pad of a pond whether it is outside a set."""
    bits = pads._bits
    return tuple([unset(bits >> row * RUN & 2**RUN - 1)[:size] for row in range(size)])


def unmarked(flags: Grid[bool]) -> Pads:
    """Give the pads whose flag is not set, which undoes `flags_outside`."""
    return _pads(unset_bits(_BEYOND_A_ROW[len(flags) :].join(map(bytes, flags))))


def with_pad(pads: tuple[Pad, ...], pad: Pad) -> tuple[Pad, ...]:
    """Add a pad, unless it is there already, to pads that are in table order."""
    bits = pad._bit
    for earlier in pads:
        bits |= earlier._bit
    return each(_itself, _pads(bits))


@lru_cache(maxsize=256)
def flowering(flowers: Grid[int]) -> tuple[Pad, ...]:
    """List the pads with a flower to shift. They all lie face down, as flipping picks them bare."""
    return tuple([pad for pad in all_pads(len(flowers)) if flowers[pad.row][pad.column]])


def each_of_few(kind: Callable[[Pad], T], pads: Pads) -> tuple[T, ...]:
    """Give `each(kind, pads)` from a cache. It suits sets that recur, like a pad's neighbours."""
    return _each_of_few(kind, pads._bits)


@lru_cache(maxsize=2048)
def _each_of_few(kind: Callable[[Pad], T], bits: int) -> tuple[T, ...]:
    return each(kind, _pads(bits))


@lru_cache(maxsize=1024)
def ways(kind: Callable[[Pad, Pad], T], source: Pad, targets: Pads) -> tuple[T, ...]:
    """Give `kind(source, target)` for each of `targets`."""
    return tuple([_made_once(kind, source, target) for target in targets])


@lru_cache(maxsize=len(POND_SIZES))
def one_in_the_centre(size: int) -> Grid[int]:
    """Make a grid with 1 on each of the nine pads in the middle, and 0 on the others."""
    centre = _pads(_block(size // 2 - 1, size // 2 - 1, 3))
    return tuple([tuple([int(not bare) for bare in row]) for row in flags_outside(centre, size)])


def with_cell(grid: Grid[T], pad: Pad, item: T) -> Grid[T]:
    """Return `grid` with `item` on `pad`."""
    return replaced(grid, pad.row, replaced(grid[pad.row], pad.column, item))


def uniform(size: int, item: T) -> Grid[T]:
    """Make a grid with `item` on every pad."""
    return ((item,) * size,) * size


def is_square(grid: Grid[object], size: int) -> bool:
    """Tell whether a grid has `size` rows of `size` items."""
    return len(grid) == size and all(len(row) == size for row in grid)
