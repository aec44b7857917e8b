"""The base of all immutable values, and small tools for working with them."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from importlib import import_module
from typing import ClassVar, Generic, Self, TypeVar, cast

import attrs

from hippo_rules.core.checks import conformer
from hippo_rules.core.errors import HippoRulesError, InvalidFormat

K = TypeVar("K")
T = TypeVar("T")


class Value:
    """A frozen attrs class whose constructor holds each field to its annotation."""

    __slots__ = ()

    _error: ClassVar[type[HippoRulesError]] = InvalidFormat

    def __attrs_post_init__(self) -> None:
        conformer(cast(type, type(self)), cast(type, self._error))(self)
        self._check()

    def _check(self) -> None:
        """Refuse fields that are fine alone but do not fit together."""

    # Search libraries clone their states all the time, and nothing here can change.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Drawable:
    """Lets a notebook show a view as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        # Found by name at call time: the games do not depend on the pictures.
        picture: str = import_module("hippo_rules.render").svg(self)
        return picture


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
