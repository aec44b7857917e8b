"""Settings as people type them. A field's annotation says how to read its words.

What cannot be read is passed on as it came, so that the class that takes it words the error.
"""

import enum
import json
import re
import types
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from hippo_rules.core.errors import InvalidFormat, mismatch, quote
from hippo_rules.core.game import GameInfo

INVISIBLE = "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_INTEGER = re.compile(r"[+-]?[0-9]{1,100}")
_WORD = re.compile(r"[^\s,;:=()\[\]{}\"']+")
_QUOTED = re.compile(r'("(?:[^"\\]|\\["\\])*")\s*(#.*)?')
# In free text a hash starts a comment only when it stands alone, so that "Team #1" is a name.
_COMMENT_IN_TEXT = re.compile(r"(?<!\S)#(?!\S).*")


def key(text: str) -> str:
    """Read `Penalty cost` or `penalty-cost` as `penalty_cost`."""
    return "_".join(text.lower().replace("-", " ").split())


def bare_text(line: str) -> str:
    """Strip a line of its comment, and of any spaces or quotes around the rest."""
    return line.partition("#")[0].strip().strip(INVISIBLE).strip().strip("\"'")


def names(text: str, game: GameInfo[Any, Any, Any, Any, Any]) -> bool:
    """Tell whether text is a game's name or title, whatever its case and punctuation."""
    given, *known = (re.sub(r"\W+", "", name.lower()) for name in (text, game.name, game.title))
    return given in known


def types_of(kind: type | None) -> dict[str, Any]:
    """Give the keywords of an attrs class with their annotations, and none for `None`."""
    fields = attrs.fields(attrs.resolve_types(kind)) if kind else ()
    return {field.alias: field.type for field in fields if field.init}


def keywords(value: Any) -> dict[str, Any]:
    """Give the arguments that build an attrs value again, and none for `None`."""
    fields = () if value is None else attrs.fields(type(value))
    return {field.alias: getattr(value, field.name) for field in fields if field.init}


def changed(options: Any) -> dict[str, Any]:
    """Give those options that differ from the defaults."""
    defaults = keywords(type(options)())
    return {name: value for name, value in keywords(options).items() if value != defaults[name]}


def write_text(text: str) -> str:
    """Write free text, in double quotes if it would not read back without."""
    return text if read_text(text) == text else json.dumps(text, ensure_ascii=False)


def read_text(line: str) -> str:
    """Read free text, such as a name: exactly if it is quoted, else with its spacing evened."""
    if quoted := _QUOTED.fullmatch(line.strip()):
        return re.sub(r"\\(.)", r"\1", quoted[1][1:-1])
    # Not str.split, which would take some control characters for spaces and hide them.
    return re.sub(r"[^\S\x0a-\x1f\x85]+", " ", _COMMENT_IN_TEXT.sub("", line)).strip(" ")


def takes_lines(annotation: Any) -> bool:
    """Tell whether a value is a list of grids, which is written as one line for each."""
    depth, kind = 0, _bare(annotation)
    while get_origin(kind) is tuple:
        depth, kind = depth + 1, _bare(get_args(kind)[0])
    return depth > 2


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


def read(lines: Sequence[str], annotation: Any) -> Any:
    """Read what `write` wrote, or a person typed."""
    kind = _bare(annotation)
    if kind is str:
        return tidied(read_text(lines[0]), annotation)
    texts = [bare_text(line) for line in lines]
    if takes_lines(kind):
        return tuple(read([text], get_args(kind)[0]) for text in texts if text)
    words = _WORD.findall(texts[0])
    if get_origin(kind) is Mapping:
        return tidied(_counts(words), annotation)
    if get_origin(kind) is not tuple or key(texts[0]) == "none":
        return tidied(texts[0], annotation)
    if get_origin(_bare(get_args(kind)[0])) is tuple:
        return tidied([_WORD.findall(row) for row in texts[0].split("/")], annotation)
    return tidied(words, annotation)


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


def tidied(value: Any, annotation: Any) -> Any:
    """Bring plain data to a field's type, whatever the letter case of its words."""
    kind = _bare(annotation)
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is tuple and isinstance(value, list):
        return tuple(tidied(item, arguments[0]) for item in value)
    if origin is Mapping and isinstance(value, dict):
        _refuse_repeats(list(value))
        return {tidied(k, arguments[0]): tidied(item, arguments[1]) for k, item in value.items()}
    if not isinstance(value, str):
        return value
    word = key(value)
    if word in ("none", "null") and types.NoneType in get_args(annotation):
        return None
    if kind is int and _INTEGER.fullmatch(value.strip()):
        return int(value)
    if kind is bool:
        return _TRUTH.get(word, value)
    if origin is Literal or isinstance(kind, enum.EnumType):
        return next((known for known in arguments or kind if key(_word(known)) == word), value)
    return value


def keyed(data: Mapping[str, Any]) -> dict[str, Any]:
    """Even out the spelling of a table's keys."""
    _refuse_repeats(list(data))
    return {key(name): value for name, value in data.items()}


def _refuse_repeats(names: list[str]) -> None:
    for name, count in Counter(map(key, names)).items():
        if count > 1:
            raise InvalidFormat(f"{quote(name)} is given {count} times")


def _bare(annotation: Any) -> Any:
    """Strip an annotation of its bounds and of `| None`."""
    while get_origin(annotation) in (Annotated, Union, types.UnionType):
        annotation = next(part for part in get_args(annotation) if part is not types.NoneType)
    return annotation
