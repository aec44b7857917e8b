"""What an annotation says about a value. Checks, JSON, schemas and records all read it here.

Bounds live in the annotations, as in `Annotated[int, Between(3, 26)]`.
"""

import enum
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import attrs

from hippo_rules.core.bitsets import BitSet

LARGEST_INTEGER = 2**53 - 1
"""The largest count that JavaScript holds exactly."""


@attrs.frozen
class Between:
    """Inclusive bounds: on an integer its value, on a tuple its length.

    A named tuple would not do: `typing` caches annotations, and would confuse it with a plain pair.
    """

    low: int
    high: int


COUNT = Between(0, LARGEST_INTEGER)
"""The bounds of a bare `int` wherever this library checks one."""

ANY_LENGTH = Between(0, 1_000_000)
_FIELD_LENGTH = Between(0, 1000)

Seat = Annotated[int, Between(0, 98)]
Positive = Annotated[int, Between(1, LARGEST_INTEGER)]
Score = Annotated[int, Between(-LARGEST_INTEGER, LARGEST_INTEGER)]
Seed = Annotated[int, Between(0, 2**256 - 1)]
"""The annotation for a field that holds a seed, which JSON then writes as a string."""


class Bounded:
    """The base of this library's own values. Their counts and lists have bounds by default."""

    __slots__ = ()


class Shape(NamedTuple):
    """An annotation, taken apart.

    Attributes:
        form: What sort of value it is. A `record` is an attrs class, and a `set` a `BitSet`.
        kind: Its class, or the annotation itself if it names none.
        parts: The shapes of its items, of its keys and values, or of a union's members.
        choices: The members of an enum or a `Literal`.
        bounds: Those that the annotation gives.
        optional: Whether it may be `None`.
    """

    form: Literal[
        "plain", "seed", "choice", "union", "list", "mapping", "set", "record", "variable", "other"
    ]
    kind: Any
    parts: tuple["Shape", ...] = ()
    choices: tuple[Any, ...] = ()
    bounds: Between | None = None
    optional: bool = False

    def named_choices(self) -> dict[Any, Any]:
        """Give the choices by what is written for each."""
        return {getattr(member, "value", member): member for member in self.choices}

    def bounded(self) -> "Shape":
        """Fill in the bounds that hold for the fields of this library's own classes."""
        sized = self.form in ("list", "mapping", "set")
        usual = COUNT if self.kind is int else _FIELD_LENGTH if sized else None
        parts = tuple(part.bounded() for part in self.parts)
        return self._replace(bounds=self.bounds or usual, parts=parts)

    def records(self) -> Iterator[type]:
        """Yield the attrs classes that the annotation names."""
        if self.form == "record":
            yield self.kind
        for part in self.parts:
            yield from part.records()


@cache
def shape_of(annotation: Any) -> Shape:
    """Read an annotation."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        shape = shape_of(arguments[0])
        bounds = next((extra for extra in arguments if isinstance(extra, Between)), None)
        return shape._replace(form="seed" if annotation == Seed else shape.form, bounds=bounds)
    if origin is Literal or isinstance(annotation, enum.EnumType):
        return Shape("choice", annotation, choices=arguments or tuple(annotation))
    parts = tuple(shape_of(part) for part in arguments if part not in (NoneType, ...))
    if origin in (Union, UnionType):
        shape = parts[0] if len(parts) == 1 else Shape("union", annotation, parts)
        return shape._replace(optional=NoneType in arguments)
    if origin is tuple and ... in arguments:
        return Shape("list", tuple, parts)
    if origin is Mapping and parts:
        return Shape("mapping", Mapping, parts)
    if isinstance(annotation, TypeVar):
        return Shape("variable", annotation)
    if isinstance(origin, type) and attrs.has(origin):
        return Shape("record", origin, parts)
    if not (isinstance(annotation, type) and attrs.has(annotation)):
        plain = annotation in (int, bool, str)
        return Shape("plain" if plain else "other", annotation, parts)
    if issubclass(annotation, BitSet):
        return Shape("set", annotation, shape_of(vars(annotation)["__orig_bases__"][0]).parts)
    return Shape("record", annotation)


def _shapes_of(kind: type | None) -> Mapping[str, Shape]:
    """Give the keywords of an attrs class with their shapes, and none for `None`."""
    fields = attrs.fields(attrs.resolve_types(kind)) if kind else ()
    shapes = {field.alias: shape_of(field.type) for field in fields if field.init}
    bounded = kind and issubclass(kind, Bounded)
    return {name: shape.bounded() if bounded else shape for name, shape in shapes.items()}


# Mypy does not take a class for the hashable argument of a cache.
shapes_of: Callable[[type | None], Mapping[str, Shape]] = cache(_shapes_of)


def keywords(value: Any) -> dict[str, Any]:
    """Give the arguments that build an attrs value again, and none for `None`."""
    fields = () if value is None else attrs.fields(type(value))
    return {field.alias: getattr(value, field.name) for field in fields if field.init}


def non_defaults(options: Any) -> dict[str, Any]:
    """Give those options that differ from the defaults."""
    defaults = keywords(type(options)())
    return {name: value for name, value in keywords(options).items() if value != defaults[name]}
