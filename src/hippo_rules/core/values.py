"""The base of all immutable values, and small tools for working with them."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import attrs

from hippo_rules.core.checks import conformer
from hippo_rules.core.errors import HippoRulesError, InvalidFormat
from hippo_rules.core.shapes import Bounded

K = TypeVar("K")
T = TypeVar("T")


class Value(Bounded):
    """A frozen attrs class whose constructor holds each field to its annotation."""

    __slots__ = ()

    _error: ClassVar[type[HippoRulesError]] = InvalidFormat

    def __attrs_post_init__(self) -> None:
        conformer(cast(type, type(self)), cast(type, self._error))(self)
        self._normalise()
        self._check()

    def _normalise(self) -> None:
        """Put fields whose order means nothing in order, and fill in those that are derived."""

    def _check(self) -> None:
        """Refuse fields that are fine alone but do not fit together."""

    # Search libraries clone their states all the time, and nothing here can change.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Rest(Sequence[T]):
    """The end of a long tuple, which shares the tuple's memory and equals a copy."""

    __slots__ = ("_start", "_whole")

    def __init__(self, whole: tuple[T, ...], start: int) -> None:
        self._whole, self._start = whole, start

    def __len__(self) -> int:
        return len(self._whole) - self._start

    def __getitem__(self, index: Any) -> Any:
        places = range(self._start, len(self._whole))[index]
        return self._whole[places] if isinstance(places, int) else self._copy()[index]

    def __eq__(self, other: object) -> bool:
        return self._copy() == other

    def __hash__(self) -> int:
        return hash(self._copy())

    def __add__(self, more: tuple[T, ...]) -> tuple[T, ...]:
        return (*self._copy(), *more)

    def __radd__(self, more: tuple[T, ...]) -> tuple[T, ...]:
        return more + self._copy()

    def __repr__(self) -> str:
        return repr(self._copy())

    def _copy(self) -> tuple[T, ...]:
        return self._whole[self._start :]


def after_first(items: Sequence[T]) -> tuple[T, ...]:
    """Give `items[1:]`, at a bounded cost: as a `Rest` if there are more than any game needs."""
    if len(items) <= 1000:
        return tuple(items[1:])
    whole, start = (items._whole, items._start) if isinstance(items, Rest) else (tuple(items), 0)
    return cast(tuple[T, ...], Rest(whole, start + 1))


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return `items` with `item` at `index`."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def _pairs(source: Mapping[K, T] | Iterable[tuple[K, T]]) -> tuple[tuple[K, T], ...]:
    return tuple(dict(source).items())


@attrs.frozen(eq=False, repr=False)
class FrozenMap(Mapping[K, T], Generic[K, T]):
    """A small, hashable, read-only mapping that equals a `dict` with the same items."""

    _items: tuple[tuple[K, T], ...] = attrs.field(converter=_pairs, default=())

    def __getitem__(self, key: K) -> T:
        return dict(self._items)[key]

    def __iter__(self) -> Iterator[K]:
        return (key for key, _ in self._items)

    def __len__(self) -> int:
        return len(self._items)

    def items(self) -> ItemsView[K, T]:
        return dict(self._items).items()

    def values(self) -> ValuesView[T]:
        return dict(self._items).values()

    def __hash__(self) -> int:
        return hash(frozenset(self._items))

    def __repr__(self) -> str:
        return repr(dict(self._items))
