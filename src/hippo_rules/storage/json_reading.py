"""Read untrusted plain data within limits. Any failure is one error that names the place."""

import json
from collections import Counter
from itertools import chain
from typing import Any

from hippo_rules.core.errors import HippoRulesError, InvalidFormat, printable, quote
from hippo_rules.core.values import Value
from hippo_rules.registry import GAMES
from hippo_rules.storage.json_converter import class_of, read_object
from hippo_rules.storage.upgrades import upgraded

_DEEPEST = 32
"""The most levels of nesting. Real values have 5."""

_MOST_ITEMS = 1_000_000
TOO_DEEP = f"nested too deeply: the limit is {_DEEPEST} levels"


def read(data: object, allowed: tuple[type, ...]) -> Any:
    """Read a value of one of the classes `allowed`, or of any if there are none."""
    check_size(data)
    kind = class_of(data := upgraded(data), allowed)
    try:
        value: Any = read_object(kind, data)
        for game in GAMES.values():
            # The games here check a state as it is built. Another game may not.
            if kind is game.INFO.state and not isinstance(value, Value):
                game.check_state(value)
    except Exception as error:  # A third game's constructor may raise anything.
        raise InvalidFormat(_explained(error)) from error
    return value


def parse_json(text: str) -> Any:
    """Parse JSON text, and refuse a key that is given twice."""
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidFormat(f"{place}: not valid JSON: {error.msg}") from error
    except RecursionError:
        raise InvalidFormat(TOO_DEEP) from None
    except InvalidFormat:
        raise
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
        nested = [part for part in level if type(part) is dict or type(part) is list]
        if not nested:
            return
        if (items := items + sum(map(len, nested))) > _MOST_ITEMS:
            raise InvalidFormat(f"too large: the limit is {_MOST_ITEMS:,} items")
        level = list(
            chain.from_iterable([it if isinstance(it, list) else it.values() for it in nested])
        )
    raise InvalidFormat(TOO_DEEP)


def _explained(error: Exception) -> str:
    """Word a failure, after the path to it."""
    path = "".join(reversed(getattr(error, "__notes__", ())))
    cause = str(error) if isinstance(error, HippoRulesError) else printable(str(error))[:200]
    return f"{path.removeprefix('.')}: {cause}" if path else cause
