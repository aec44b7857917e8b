"""Keys and values as people spell them. A field's shape says how to read its words.

What cannot be read is passed on as it came, and the class that takes it raises the error.
"""

import enum
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from hippo_rules.core.errors import InvalidFormat, mismatch, quote
from hippo_rules.core.game import GameInfo
from hippo_rules.core.notation import PLAYER
from hippo_rules.core.shapes import ANY_LENGTH, Shape

INVISIBLE = "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"

TERMINATORS = ".,;"

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_INTEGER = re.compile(r"[+-]?[0-9]{1,100}")
_WORD = re.compile(r"[^\s,;:=()\[\]{}\"']+")
_QUOTED = re.compile(r'("(?:[^"\\]|\\["\\])*+")\s*(#.*)?')
# In free text a hash starts a comment only when it stands alone, so that "Team #1" is a name.
_COMMENT_IN_TEXT = re.compile(r"(?<!\S)#(?!\S).*")


def key(text: str) -> str:
    """Read `Penalty cost` or `penalty-cost` as `penalty_cost`."""
    return "_".join(text.lower().replace("-", " ").split())


def bare_text(line: str) -> str:
    """Strip a line of its comment, and of any spaces or quotes around the rest."""
    return line.partition("#")[0].strip().strip(INVISIBLE).strip().strip("\"'")


def comment(line: str, *, in_text: bool = False) -> str:
    """Give the comment that ends a line, with its hash. In free text, as `read_text` finds it."""
    if not in_text:
        return "".join(line.partition("#")[1:])
    if quoted := _QUOTED.fullmatch(line.strip()):
        return quoted[2] or ""
    return found[0] if (found := _COMMENT_IN_TEXT.search(line)) else ""


def number(text: str) -> int | str:
    """Read an integer, if the text is one."""
    return int(text) if _INTEGER.fullmatch(text.strip()) else text


def names_game(text: str, game: GameInfo[Any, Any, Any, Any, Any]) -> bool:
    """Tell whether text is a game's name or title, whatever its case and punctuation."""
    given, *known = (re.sub(r"\W+", "", name.lower()) for name in (text, game.name, game.title))
    return given in known


def write_text(text: str) -> str:
    """Write free text, in double quotes if it would not read back without."""
    return text if read_text(text) == text else json.dumps(text, ensure_ascii=False)


def read_text(line: str) -> str:
    """Read free text, such as a name: exactly if it is quoted, else with its spacing evened."""
    if quoted := _QUOTED.fullmatch(line.strip()):
        return str(json.loads(quoted[1], strict=False))
    # Not str.split, which would take some control characters for spaces and hide them.
    return re.sub(r"[^\S\x0a-\x1f\x85]+", " ", _COMMENT_IN_TEXT.sub("", line)).strip(" ")


def takes_lines(shape: Shape) -> bool:
    """Tell whether a value is a list of grids, which is written as one line for each."""
    return _depth(shape) > 2


def _depth(shape: Shape) -> int:
    return 1 + _depth(shape.parts[0]) if shape.form == "list" else 0


def write(value: object) -> list[str]:
    """Write a value as one line, or a list of grids as a line for each."""
    if isinstance(value, tuple) and value and isinstance(value[0], tuple):
        if value[0] and isinstance(value[0][0], tuple):
            return [line for grid in value for line in write(grid)]
        return [" / ".join(" ".join(map(_word, row)) for row in value)]
    if isinstance(value, tuple):
        return [" ".join(map(_word, value))]
    if isinstance(value, Mapping):
        return [", ".join(f"{_word(name)} {_word(count)}" for name, count in value.items())]
    return [write_text(value) if type(value) is str else _word(value)]


def _word(value: object) -> str:
    if isinstance(value, enum.Enum):
        return str(value.value)
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, int | str):
        raise InvalidFormat(mismatch("setting", "numbers, words or lists of them", value))
    return str(value)


def read(lines: Sequence[str], shape: Shape) -> Any:
    """Read what `write` wrote, or a person typed."""
    if shape.kind is str:
        return tidied(read_text(lines[0]), shape)
    texts = [bare_text(bare_text(line).rstrip(TERMINATORS)) for line in lines]
    if takes_lines(shape):
        return tuple(read([text], shape.parts[0]) for text in texts if text)
    if shape.form == "mapping":
        words = _WORD.findall(texts[0])
        if shape.bounds and len(words) > 3 * shape.bounds.high:
            raise InvalidFormat(f"expected at most {shape.bounds.high} counts, got more")
        return tidied(_counts(words), shape)
    if shape.form != "list" or key(texts[0]) == "none":
        return tidied(texts[0], shape)
    if _depth(shape) == 2:
        rows = texts[0].split("/", (shape.bounds or ANY_LENGTH).high)
        return tidied([_WORD.findall(row) for row in rows], shape)
    return tidied(_WORD.findall(texts[0]), shape)


def _counts(words: list[str]) -> dict[str, str]:
    """Pair each number with the words before it, as in `blank 30 double lotus 9`."""
    pairs: list[tuple[str, str]] = []
    name: list[str] = []
    for word in words:
        if name and _INTEGER.fullmatch(word):
            pairs.append((" ".join(name), word))
            name = []
        else:
            name.append(word)
    if name:
        raise InvalidFormat(f"expected a name and then a count, got {quote(' '.join(name))}")
    _refuse_repeats([name for name, _ in pairs])
    return dict(pairs)


def tidied(value: Any, shape: Shape) -> Any:
    """Bring plain data to a field's type, whatever the letter case of its words."""
    if isinstance(value, list | dict) and shape.bounds and len(value) > shape.bounds.high:
        return value
    if shape.form == "list" and isinstance(value, list):
        return tuple(tidied(item, shape.parts[0]) for item in value)
    if shape.form == "mapping" and isinstance(value, dict):
        _refuse_repeats(list(value))
        keys, items = shape.parts
        return {tidied(name, keys): tidied(item, items) for name, item in value.items()}
    if not isinstance(value, str):
        return value
    word = key(value)
    if word in ("none", "null") and shape.optional:
        return None
    if shape.kind is int:
        return number(value)
    if shape.kind is bool:
        return _TRUTH.get(word, value)
    return next((known for known in shape.choices if key(_word(known)) == word), value)


def seat(value: object) -> object:
    """Read `p2` as the seat 1."""
    typed = str(value).strip().lower()
    return PLAYER.read(typed) if re.fullmatch(PLAYER.pattern, typed) else value


def with_seats(options: Mapping[str, Any]) -> dict[str, Any]:
    """Read the seat in `first_seat: p2`, and leave every other option as it is."""
    return {name: seat(it) if name == "first_seat" else it for name, it in options.items()}


def keyed(data: Mapping[str, Any]) -> dict[str, Any]:
    """Even out the spelling of a table's keys."""
    _refuse_repeats(list(data))
    return {key(name): value for name, value in data.items()}


def _refuse_repeats(names: list[str]) -> None:
    for name, count in Counter(map(key, names)).items():
        if count > 1:
            raise InvalidFormat(f"{quote(name)} is given {count} times")
