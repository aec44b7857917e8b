"""Check a value against a type annotation, and bring it into its one immutable form.

Bounds live in the annotations, as in `Annotated[int, Between(3, 26)]`, so that constructors and
the JSON Schemas take them from one place.
"""

import enum
import operator
import types
from collections.abc import Callable, Iterable, Mapping, Set, Sized
from functools import cache
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from hippo_rules.core.errors import HippoRulesError, InvalidSetup, mismatch

LARGEST_INTEGER = 2**53 - 1
"""The largest count that JavaScript holds exactly."""

_LONGEST_SEQUENCE = 1_000_000


@attrs.frozen
class Between:
    """Inclusive bounds: on an integer its value, on a tuple its length.

    It is no named tuple, because `typing` caches annotations and would take an equal pair for it.
    """

    low: int
    high: int


Seat = Annotated[int, Between(0, 98)]
Score = Annotated[int, Between(-LARGEST_INTEGER, LARGEST_INTEGER)]
Seed = Annotated[int, Between(0, 2**256 - 1)]
"""The annotation for a field that holds a seed, which JSON then writes as a string."""

_Check = Callable[[Any], Any]


class _Misfit(Exception):
    """Carries a failure up through nested tuples, which add their index to `path`."""

    def __init__(self, expected: str, got: object) -> None:
        self.expected, self.got, self.path = expected, got, ""

    def worded(self, field: str) -> str:
        return mismatch(field + self.path, self.expected, self.got)


def conform(
    value: object, annotation: Any, field: str, error: type[HippoRulesError] = InvalidSetup
) -> Any:
    """Return `value` in the form that `annotation` describes, or raise `error` naming `field`.

    Whatever has `__index__`, bools aside, becomes a plain `int`, sequences become tuples, and
    names become enum members. A bare `int` is a count, so it is never negative.
    """
    if type(value) is annotation and annotation is not int:
        return value
    try:
        return _check_for(annotation)(value)
    except _Misfit as misfit:
        raise error(misfit.worded(field)) from None


@cache
def conformer(kind: Any, error: type[HippoRulesError]) -> Callable[[object], None]:
    """Make a function that conforms each field of a frozen attrs value, in place."""
    checks = [(field.name, _check_for(field.type)) for field in attrs.fields(kind) if field.init]

    def conform_fields(value: object) -> None:
        try:
            for name, check in checks:
                given = getattr(value, name)
                if (checked := check(given)) is not given:
                    object.__setattr__(value, name, checked)
        except _Misfit as misfit:
            raise error(misfit.worded(name)) from None

    return conform_fields


def integer_in(value: object, allowed: range, field: str) -> int:
    """Return `value` as a plain `int` within `allowed`, or raise `InvalidSetup`."""
    if type(value) is int and value in allowed:
        return value
    number: int = conform(value, Annotated[int, Between(allowed[0], allowed[-1])], field)
    return number


def require(holds: object, problem: str) -> None:
    """Raise `InvalidSetup` for a position that breaks an invariant."""
    if not holds:
        raise InvalidSetup(f"impossible position: {problem}")


@cache
def _check_for(annotation: Any, bounds: Between | None = None) -> _Check:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _check_for(*arguments)
    if annotation is int:
        return _integer(bounds or Between(0, LARGEST_INTEGER))
    if origin is tuple:
        return _sequence(_check_for(arguments[0]), bounds or Between(0, _LONGEST_SEQUENCE))
    if origin in (Union, types.UnionType):
        if types.NoneType in arguments:
            return _optional(_check_for(arguments[0]))
        return _instance(annotation, " or ".join(map(_name, arguments)))
    if origin is Literal:
        return _choice({name: name for name in arguments})
    if isinstance(annotation, enum.EnumType):
        return _choice({member.value: member for member in annotation})  # type: ignore[var-annotated]
    return _instance(origin or annotation, _name(origin or annotation))


def _integer(bounds: Between) -> _Check:
    low, high = bounds.low, bounds.high
    ceiling = high if high < LARGEST_INTEGER else f"2**{high.bit_length()} - 1"

    def check(value: Any) -> int:
        if type(value) is int and low <= value <= high:
            return value
        try:
            if not isinstance(value, bool) and low <= (number := operator.index(value)) <= high:
                return number
        except TypeError:
            pass
        raise _Misfit(f"an integer from {low} to {ceiling}", value)

    return check


def _sequence(check_item: _Check, bounds: Between) -> _Check:
    low, high = bounds.low, bounds.high
    expected = "a list" if high == _LONGEST_SEQUENCE else f"a list of {low} to {high} items"

    def check(value: Any) -> tuple[Any, ...]:
        if not (_is_ordered(value) and low <= _length(value) <= high):
            raise _Misfit(expected, value)
        items: list[Any] = []
        try:
            for item in value:
                items.append(check_item(item))
        except _Misfit as misfit:
            misfit.path = f"[{len(items)}]{misfit.path}"
            raise
        return tuple(items)

    return check


def _is_ordered(value: object) -> bool:
    return isinstance(value, tuple | list) or (
        isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)
    )


def _length(value: Sized) -> int:
    try:
        return len(value)
    except (TypeError, OverflowError):  # A generator, which may never end, or a vast range.
        return -1


def _optional(check_present: _Check) -> _Check:
    return lambda value: None if value is None else check_present(value)


def _choice(members: Mapping[str, object]) -> _Check:
    def check(value: Any) -> object:
        if isinstance(value, str) and value in members:
            return members[value]
        raise _Misfit("one of " + ", ".join(members), value)

    return check


def _name(kind: type) -> str:
    game = getattr(kind, "game", None)
    return f"{game}.{kind.__name__}" if isinstance(game, str) else f"a {kind.__name__}"


def _instance(kind: type | types.UnionType, name: str) -> _Check:
    def check(value: Any) -> object:
        if isinstance(value, kind):
            return value
        raise _Misfit(name, value)

    return check
