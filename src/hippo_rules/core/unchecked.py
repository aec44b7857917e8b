"""Build frozen values without their checks, from parts that the engine derived from checked ones.

A frozen class pays a call to `object.__setattr__` for each field. These functions fill an instance
of an unfrozen subclass instead, whose class is then changed, which is several times as fast. Like
attrs itself they are written as source, because a loop over the fields would lose the gain.
"""

from collections.abc import Callable, Collection
from functools import cache, lru_cache
from types import ModuleType
from typing import Any, ParamSpec, TypeVar, cast, get_args

import attrs

from hippo_rules.core.shapes import shapes_of

P = ParamSpec("P")
T = TypeVar("T")

GENERATED: dict[object, str] = {}
"""The source of each constructor that was made here, which the engine's proof checks."""


def builder(kind: Callable[P, T], **fixed: bool) -> Callable[P, T]:
    """Make a constructor that takes each field as it is, and sets other slots as `fixed`."""
    names = [field.name for field in attrs.fields(cast(Any, kind))]
    values = {name: name for name in names} | {name: repr(it) for name, it in fixed.items()}
    return cast(Callable[P, T], _compiled(kind, "build", names, values))


def changer(kind: type[T]) -> Callable[..., T]:
    """Make an `attrs.evolve` for one class that takes each change as it is."""
    # The default that means "unchanged" is None, the quickest to test, unless a field can be None.
    unset = {name: "..." if shape.optional else None for name, shape in shapes_of(kind).items()}
    values = {name: f"{name} if {name} is not {unset[name]} else _old.{name}" for name in unset}
    parameters = ["_old", *(f"{name}={default}" for name, default in unset.items())]
    return cast(Callable[..., T], _compiled(kind, "changed", parameters, values))


def builders(union: Any, recurring: Collection[str]) -> ModuleType:
    """Give a `builder` for each class of a union, by its name.

    The classes that are `recurring` have few different values, so each of those is made once.
    """
    made = {kind.__name__: builder(kind) for kind in get_args(union)}
    made |= {name: lru_cache(maxsize=1024)(made[name]) for name in recurring}
    module = ModuleType("unchecked_events")  # Python finds a module's attributes soonest.
    vars(module).update(made)
    return module


@cache
def _thawed(kind: type) -> type:
    plain = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"Thawed{kind.__name__}", (kind,), {"__slots__": (), **plain})


def _compiled(kind: Any, verb: str, parameters: list[str], values: dict[str, str]) -> object:
    name, scope = f"{verb}_{kind.__name__}", {"_thawed": _thawed(kind), "_frozen": kind}
    source = [
        f"def {name}({', '.join(parameters)}):",
        "_built = _thawed()",
        *(f"_built.{field} = {value}" for field, value in values.items()),
        "_built.__class__ = _frozen",
        "return _built",
    ]
    exec(text := "\n    ".join(source), scope)
    GENERATED[scope[name]] = text
    return scope[name]
