"""Build frozen values quickly, from parts that the engine derived from checked ones.

A frozen class pays a call to `object.__setattr__` for each field. These functions fill an instance
of an unfrozen subclass instead, whose class is then changed, which is several times as fast. Like
attrs itself they are written as source, because a loop over the fields would lose the gain.
"""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


def builder(kind: Callable[P, T]) -> Callable[P, T]:
    """Make a constructor that takes each field as it is."""
    names = _field_names(kind)
    lines = [f"_built.{name} = {name}" for name in names] + ["_built.__class__ = _frozen"]
    return cast(Callable[P, T], _compiled(kind, "build", names, lines))


def drafter(kind: type[T]) -> Callable[[T], Any]:
    """Make a function that copies a value into a draft, which is frozen by setting its class."""
    lines = [f"_built.{name} = value.{name}" for name in _field_names(kind)]
    return cast(Callable[[T], Any], _compiled(kind, "draft", ["value"], lines))


def _field_names(kind: Any) -> list[str]:
    return [field.name for field in attrs.fields(kind)]


def _compiled(kind: Any, verb: str, parameters: list[str], lines: list[str]) -> object:
    plain = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    thawed = type(f"Thawed{kind.__name__}", (kind,), {"__slots__": (), **plain})
    name, scope = f"{verb}_{kind.__name__}", {"_thawed": thawed, "_frozen": kind}
    source = [
        f"def {name}({', '.join(parameters)}):",
        "_built = _thawed()",
        *lines,
        "return _built",
    ]
    exec("\n    ".join(source), scope)
    return scope[name]
