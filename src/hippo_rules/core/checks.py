"""Check a value against a type annotation, and bring it into its one immutable form."""

import operator
from collections.abc import Callable, Iterable, Mapping, Set, Sized
from functools import cache
from typing import Annotated, Any

from hippo_rules.core import shapes
from hippo_rules.core.errors import HippoRulesError, InvalidSetup, Place, mismatch
from hippo_rules.core.shapes import Between, Shape, shape_of, shapes_of

_Check = Callable[[Any], Any]


class _Misfit(Exception):
    """Carries a failure up through nested tuples, which add their index to `path`."""

    def __init__(self, expected: str, got: object) -> None:
        self.expected, self.got = expected, got
        self.path: tuple[int, ...] = ()

    def worded(self, field: Place) -> str:
        place = (field,) if isinstance(field, str) else field
        return mismatch((*place, *self.path), self.expected, self.got)


def conform(
    value: object, annotation: Any, field: Place, error: type[HippoRulesError] = InvalidSetup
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
    checks = [(name, _check_of(shape)) for name, shape in shapes_of(kind).items()]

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


def require_withdrawn(withdrawn: tuple[int, ...], players: int) -> None:
    """Raise `InvalidSetup` unless these can be the seats that have withdrawn from a table."""
    in_order = list(withdrawn) == [seat for seat in range(players) if seat in withdrawn]
    require(in_order, "withdrawn must list seats of the table in rising order")
    require(len(withdrawn) < players, "the last seat cannot withdraw")


@cache
def _check_for(annotation: Any) -> _Check:
    return _check_of(shape_of(annotation))


def _check_of(shape: Shape) -> _Check:
    if shape.optional:
        check_present = _check_of(shape._replace(optional=False))
        return lambda value: None if value is None else check_present(value)
    if shape.kind is int:
        return _integer(shape.bounds or shapes.COUNT)
    if shape.form == "list":
        return _sequence(shape.parts[0], shape.bounds or shapes.ANY_LENGTH)
    if shape.form == "choice":
        return _choice(shape.named_choices())
    return _instance([part.kind for part in shape.parts] if shape.form == "union" else [shape.kind])


def _integer(bounds: Between) -> _Check:
    low, high = bounds.low, bounds.high
    ceiling = high if high < shapes.LARGEST_INTEGER else f"2**{high.bit_length()} - 1"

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


def _sequence(item: Shape, bounds: Between) -> _Check:
    check_item = _check_of(item)
    # An instance of such a class needs no further look.
    as_they_are = set() if item.kind in (int, tuple) else {item.kind}
    as_they_are |= {type(None)} if item.optional else set()
    low, high = bounds.low, bounds.high
    expected = "a list" if bounds == shapes.ANY_LENGTH else f"a list of {low} to {high} items"

    def check(value: Any) -> tuple[Any, ...]:
        if not ((type(value) is tuple or _is_ordered(value)) and low <= _length(value) <= high):
            raise _Misfit(expected, value)
        kinds = set(map(type, value))
        if kinds <= as_they_are or (kinds == {int} and _all_within(value, item)):
            return tuple(value)
        items: list[Any] = []
        try:
            for each in value:
                items.append(check_item(each))
        except _Misfit as misfit:
            misfit.path = (len(items), *misfit.path)
            raise
        return tuple(items)

    return check


def _all_within(numbers: Iterable[int], item: Shape) -> bool:
    bounds = item.bounds or shapes.COUNT
    return item.kind is int and bounds.low <= min(numbers) and max(numbers) <= bounds.high


def _is_ordered(value: object) -> bool:
    return isinstance(value, (tuple, list)) or (
        isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)
    )


def _length(value: Sized) -> int:
    try:
        return len(value)
    except (TypeError, OverflowError):  # A generator, which may never end, or a vast range.
        return -1


def _choice(members: Mapping[str, object]) -> _Check:
    def check(value: Any) -> object:
        if isinstance(value, str) and value in members:
            return members[value]
        raise _Misfit("one of " + ", ".join(members), value)

    return check


def _name(kind: type) -> str:
    game = getattr(kind, "game", None)
    return f"{game}.{kind.__name__}" if isinstance(game, str) else f"a {kind.__name__}"


def _instance(kinds: list[type]) -> _Check:
    kind, name = tuple(kinds), " or ".join(map(_name, kinds))

    def check(value: Any) -> object:
        if isinstance(value, kind):
            return value
        raise _Misfit(name, value)

    return check
