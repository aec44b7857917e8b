"""Options files: house rules as people write them, in TOML or JSON."""

import re
import tomllib
from typing import Any

from hippo_rules.core.errors import InvalidFormat, mismatch, printable, unknown_key
from hippo_rules.core.game import AnyGame
from hippo_rules.core.shapes import keywords, shapes_of
from hippo_rules.registry import find_game
from hippo_rules.storage import json_reading, json_tags, spelling, upgrades
from hippo_rules.storage.text import decoded

_LONGEST_OPTIONS = 100_000
_MOST_DOTS = 200

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_WORDS = r"(?<![\w'])(?P<word>(?i:true|false|none|null|p\d+))(?![\w'])"
_JSON_SLIPS = re.compile(rf"{_STRING}|(?P<drop>(?:#|//).*|/\*(?s:.*?)(?:\*/|\Z))|{_WORDS}")
_LAST_COMMA = re.compile(rf"{_STRING}|(?P<drop>,(?=\s*+[}}\]]))")
_SPACED_KEY = r"(?m:^)(?P<key>[\w -]++)(?==)"
_TOML_SLIPS = re.compile(rf"{_STRING}|#.*|{_SPACED_KEY}|{_WORDS}")
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'', "\u200b\ufeff")


def parse_options(game: str | AnyGame, text: str | bytes) -> Any:
    """Read a game's `Options` from TOML or JSON, as text or as a file's bytes.

    Raises:
        InvalidFormat: Naming the line that cannot be parsed, or the key that is wrong.
        InvalidSetup: If there is no such game.
    """
    return changed_options(game, None, text)


def changed_options(game: str | AnyGame, options: Any, text: str | bytes) -> Any:
    """Change those of the `options`, or for `None` of the defaults, that an options file names."""
    info = find_game(game).INFO
    data = spelling.keyed(_table(decoded(text, _LONGEST_OPTIONS)))
    upgrades.check_format(data.pop("format", upgrades.FORMAT))
    named, tag = data.pop("game", info.name), data.pop("type", json_tags.tags()[info.options])
    if not (isinstance(named, str) and spelling.names_game(named, info)):
        raise InvalidFormat(mismatch("game", info.name, named))
    if not isinstance(tag, str) or tag.lower() != json_tags.tags()[info.options].lower():
        raise InvalidFormat(mismatch("type", json_tags.tags()[info.options], tag))
    shapes = shapes_of(info.options)
    for key in data:
        if key not in shapes:
            raise InvalidFormat(unknown_key(key, shapes))
    try:
        given = {key: spelling.tidied(data[key], shapes[key]) for key in data}
        return info.options(**keywords(options) | spelling.with_seats(given))
    except (ValueError, TypeError) as error:  # A third game may use validators.
        raise InvalidFormat(str(error)) from error


def _table(text: str) -> dict[str, Any]:
    text = re.sub(r"[^\S\n]", " ", text.translate(_TYPOGRAPHY))
    as_json = _JSON_SLIPS.sub(_mended_json, text)
    if as_json.lstrip().startswith("{"):
        data: dict[str, Any] = json_reading.parse_json(_LAST_COMMA.sub(_mended_json, as_json))
    else:
        data = _parse_toml(_TOML_SLIPS.sub(_mended_toml, text))
    json_reading.check_size(data)
    return data


def _mended_json(found: re.Match[str]) -> str:
    if found.lastgroup == "drop":
        return "\n" * found[0].count("\n")  # So that errors keep their line numbers.
    return found[0].lower().replace("none", "null") if found.lastgroup == "word" else found[0]


def _mended_toml(found: re.Match[str]) -> str:
    if found.lastgroup == "key":
        return "_".join(found[0].split())
    if found.lastgroup != "word":
        return found[0]
    word = found[0].lower().replace("null", "none")  # TOML has no null.
    return word if word in ("true", "false") else f'"{word}"'


def _parse_toml(text: str) -> dict[str, Any]:
    # A dotted key nests too, and tomllib takes quadratic time over a long one.
    lines = [line for line in text.split("\n") if not line.lstrip().startswith("#")]
    if any(line.count(".") > _MOST_DOTS for line in lines):
        raise InvalidFormat(json_reading.TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InvalidFormat(json_reading.TOO_DEEP) from None
    except ValueError as error:
        raise InvalidFormat(f"not valid TOML: {printable(str(error))[-200:]}") from error
