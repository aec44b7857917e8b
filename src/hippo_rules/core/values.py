"""The base of all immutable values, and small tools for working with them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from typing import Any, ClassVar, Generic, ParamSpec, Self, TypeVar, cast

import attrs

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import HippoRulesError, InvalidFormat

P = ParamSpec("P")
K = TypeVar("K")
T = TypeVar("T")


class Value:
    """A frozen attrs class whose constructor holds each field to its annotation."""

    __slots__ = ()

    _error: ClassVar[type[HippoRulesError]] = InvalidFormat

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(cast(Any, type(self))):
            if field.init:
                value = conform(getattr(self, field.name), field.type, field.name, self._error)
                object.__setattr__(self, field.name, value)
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


def builder(kind: Callable[P, T]) -> Callable[P, T]:
    """Make a constructor for fields that the engine derived from values already checked.

    A frozen class pays a call to `object.__setattr__` for each field. This fills an instance of an
    unfrozen subclass and then changes its class, which is several times as fast. Like attrs
    itself, it writes the function as source, because a loop over the fields would lose the gain.
    """
    frozen = cast(Any, kind)
    names = [field.name for field in attrs.fields(frozen)]
    plain = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    thawed = type(f"Thawed{frozen.__name__}", (frozen,), {"__slots__": (), **plain})
    source = [
        f"def build_{frozen.__name__}({', '.join(names)}):",
        "_built = _thawed()",
        *(f"_built.{name} = {name}" for name in names),
        "_built.__class__ = _frozen",
        "return _built",
    ]
    scope = {"_thawed": thawed, "_frozen": frozen}
    exec("\n    ".join(source), scope)
    return cast(Callable[P, T], scope[f"build_{frozen.__name__}"])


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return `items` with `item` at `index`."""
    changed = list(items)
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

    def __hash__(self) -> int:
        return hash(frozenset(self._items))

    def __repr__(self) -> str:
        return repr(dict(self._items))
