"""Any public value as JSON text or as a dict, and back."""

import json
from collections import Counter
from collections.abc import Iterable
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, overload

import cattrs

from hippo_rules.core.checks import integer_in
from hippo_rules.core.errors import (
    HippoRulesError,
    InvalidFormat,
    InvalidSetup,
    mismatch,
    printable,
    quote,
)
from hippo_rules.core.values import Value
from hippo_rules.formats.converter import class_of, converter
from hippo_rules.formats.tags import tags
from hippo_rules.match import Match
from hippo_rules.plaintext.decoding import decoded, loadable
from hippo_rules.plaintext.versions import format_of
from hippo_rules.registry import GAMES

T = TypeVar("T")

_DEEPEST = 32
"""The most levels of nesting. Real values have 5."""

_MOST_ITEMS = 1_000_000
TOO_DEEP = f"nested too deeply: the limit is {_DEEPEST} levels"


def to_dict(value: object) -> dict[str, Any]:
    """Write a state, view, action, event, options, outcome, violation or match as plain data.

    Raises:
        InvalidFormat: If it is none of those, or its game is not registered.
    """
    if type(value) not in tags():
        raise InvalidFormat(mismatch("value", "one value of a registered game", value))
    return {
        "format": format_of(value, value.options if isinstance(value, Match) else None),
        **converter.unstructure(value),
    }


def dumps(value: object, *, indent: int | None = None) -> str:
    """Write a value as JSON text: on one line, or indented by `indent` spaces a level."""
    if indent is not None:
        indent = integer_in(indent, range(17), "indent")
    return loadable(json.dumps(to_dict(value), indent=indent))


@overload
def from_dict(data: object, expect: type[T]) -> T: ...
@overload
def from_dict(data: object, expect: object = None) -> Any: ...
def from_dict(data: object, expect: object = None) -> Any:
    """Read what `to_dict` wrote, and check the game's invariants.

    Args:
        data: Plain data, as `json.loads` gives it.
        expect: A class, or a union such as `hopp.Action`. Any other type is refused unread.

    Raises:
        InvalidFormat: For whatever is wrong with the data, naming the place.
    """
    allowed = expected_classes(expect)
    check_size(data)
    kind = class_of(data, allowed)
    try:
        value: Any = converter.structure(data, kind)
        for game in GAMES.values():
            # The games here check a state as it is built. Another game may not.
            if kind is game.INFO.state and not isinstance(value, Value):
                game.check_state(value)
    except Exception as error:  # The one boundary: a third game's constructor may raise anything.
        raise InvalidFormat(_explained(error)) from error
    return value


@overload
def loads(text: str | bytes, expect: type[T]) -> T: ...
@overload
def loads(text: str | bytes, expect: object = None) -> Any: ...
def loads(text: str | bytes, expect: object = None) -> Any:
    """Read what `dumps` wrote, as text or bytes. `expect` and errors are as in `from_dict`."""
    return from_dict(parse_json(decoded(text)), expect)


def expected_classes(expect: object) -> tuple[type, ...]:
    """List the classes that an `expect` argument allows. `None` gives none, which means any."""
    if expect is None:
        return ()
    parts = get_args(expect) if isinstance(expect, UnionType) else (expect,)
    allowed: tuple[Any, ...] = tuple(get_origin(part) or part for part in parts)
    if not all(isinstance(kind, type) and kind in tags() for kind in allowed):
        raise InvalidSetup(mismatch("expect", "a class of a registered game, or a union", expect))
    return allowed


def parse_json(text: str) -> Any:
    """Parse JSON text, and refuse a key that is given twice."""
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidFormat(f"{place}: not valid JSON: {error.msg}") from error
    except RecursionError:
        raise InvalidFormat(TOO_DEEP) from None
    except ValueError as error:
        raise InvalidFormat("a number has thousands of digits") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        [(key, count)] = Counter(key for key, _ in pairs).most_common(1)
        raise InvalidFormat(f"the key {quote(key)} is given {count} times")
    return data


def check_size(data: object) -> None:
    """Refuse plain data that is too deep or too large, without recursion. It may hold a cycle."""
    level: list[Any] = [data]
    items = 0
    for _ in range(_DEEPEST + 1):
        nested = [part for part in level if type(part) is list or type(part) is dict]
        if not nested:
            return
        if (items := items + sum(map(len, nested))) > _MOST_ITEMS:
            raise InvalidFormat(f"too large: the limit is {_MOST_ITEMS:,} items")
        level = [item for part in nested for item in _children(part)]
    raise InvalidFormat(TOO_DEEP)


def _children(part: list[Any] | dict[Any, Any]) -> Iterable[Any]:
    return part if isinstance(part, list) else part.values()


def _explained(error: BaseException) -> str:
    """Word the first of the failures that cattrs gathered, with the path to it."""
    path = ""
    while isinstance(error, cattrs.BaseValidationError):
        error = error.exceptions[0]
        for note in getattr(error, "__notes__", ()):
            if isinstance(note, cattrs.AttributeValidationNote):
                path += f".{note.name}"
            elif isinstance(note, cattrs.IterableValidationNote):
                path += f"[{quote(note.index)}]"
    cause = str(error) if isinstance(error, HippoRulesError) else printable(str(error))[:200]
    return f"{path.removeprefix('.')}: {cause}" if path else cause
