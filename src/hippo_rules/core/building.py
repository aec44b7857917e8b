"""Build frozen values quickly, from parts that the engine derived from checked ones.

A frozen class pays a call to `object.__setattr__` for each field. These functions fill an instance
of an unfrozen subclass instead, whose class is then changed, which is several times as fast. Like
attrs itself they are written as source, because a loop over the fields would lose the gain.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar, cast, get_args

import attrs

P = ParamSpec("P")
T = TypeVar("T")


def memoised(function: Callable[P, T]) -> Callable[P, T]:
    """Be `functools.cache`, but keep the signature. It suits only a few different arguments."""
    return cast(Callable[P, T], cache(function))


def builder(kind: Callable[P, T]) -> Callable[P, T]:
    """Make a constructor that takes each field as it is."""
    return cast(Callable[P, T], _compiled(kind, "build", "{}", "{}"))


def changer(kind: type[T]) -> Callable[..., T]:
    """Make an `attrs.evolve` for one class that takes each change as it is."""
    changed = _compiled(kind, "changed", "{}=...", "_old.{0} if {0} is ... else {0}", "_old")
    return cast(Callable[..., T], changed)


def builders(union: Any) -> SimpleNamespace:
    """Give a `builder` for each class of a union, by its name."""
    return SimpleNamespace(**{kind.__name__: builder(kind) for kind in get_args(union)})


@lru_cache(maxsize=2048)
def pairs(kind: Callable[[Any, Any], T], first: Hashable, seconds: Iterable[Any]) -> tuple[T, ...]:
    """Give `kind(first, second)` once for each different one of `seconds`, in their order."""
    return tuple([_pair(kind, first, second) for second in dict.fromkeys(seconds)])


@lru_cache(maxsize=1024)
def _pair(kind: Callable[[Any, Any], T], first: Hashable, second: Hashable) -> T:
    return kind(first, second)


@memoised
def _thawed(kind: type) -> type:
    plain = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"Thawed{kind.__name__}", (kind,), {"__slots__": (), **plain})


def _compiled(kind: Any, verb: str, parameter: str, value: str, *leading: str) -> object:
    """Write a function with a `parameter` for each field, which it sets to `value`."""
    fields = [field.name for field in attrs.fields(kind)]
    name, scope = f"{verb}_{kind.__name__}", {"_thawed": _thawed(kind), "_frozen": kind}
    source = [
        f"def {name}({', '.join([*leading, *map(parameter.format, fields)])}):",
        "_built = _thawed()",
        *(f"_built.{field} = {value.format(field)}" for field in fields),
        "_built.__class__ = _frozen",
        "return _built",
    ]
    exec("\n    ".join(source), scope)
    return scope[name]
