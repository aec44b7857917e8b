"""House rules as OpenSpiel's game parameters, which are only integers, bools and strings.

They must also survive in a game string, where a comma ends a value and bare digits are an integer.
So a list is written `[1 2 3]`, a mapping `[blank:11 lotus:9]`, and `None` is 0.
"""

import re
from collections.abc import Mapping
from typing import Any

from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.shapes import keywords, shapes_of

Parameters = dict[str, int | bool | str]

_COUNT = "[0-9]{1,9}"


def to_parameters(options: Any) -> Parameters:
    """Write each field of a game's options as a parameter."""
    return {name: _written(value) for name, value in keywords(options).items()}


def to_options(parameters: Parameters, kind: type) -> Any:
    """Read options of the class `kind`, or raise `InvalidSetup`."""
    values: dict[str, object] = {}
    for name, shape in shapes_of(kind).items():
        given = parameters[name]
        if shape.form == "list":
            values[name] = [int(item) for item in _items(name, given, _COUNT, "[1 2 3]")]
        elif shape.form == "mapping":
            values[name] = _counts(name, given)
        else:
            values[name] = None if given == 0 and shape.optional else given
    return kind(**values)


def _written(value: Any) -> int | bool | str:
    if isinstance(value, tuple):
        return "[" + " ".join(map(str, value)) + "]"
    if isinstance(value, Mapping):
        return _written(tuple(f"{key}:{count}" for key, count in value.items()))
    return 0 if value is None else value


def _items(name: str, text: object, pattern: str, example: str) -> list[str]:
    if isinstance(text, str) and text.startswith("[") and text.endswith("]"):
        items = [item for item in text[1:-1].split(" ") if item]
        if all(re.fullmatch(pattern, item) for item in items):
            return items
    raise InvalidSetup(mismatch(name, f"a list such as {example}", text))


def _counts(name: str, text: object) -> dict[str, int]:
    items = _items(name, text, rf"\w+:{_COUNT}", "[blank:11 lotus:9]")
    counts = {key: int(count) for key, count in (item.split(":") for item in items)}
    if len(counts) < len(items):
        raise InvalidSetup(mismatch(name, "each name once", text))
    return counts
