"""Read a language's file in `languages/`, and fill its templates with values and names."""

import locale
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.render.typesetting import Measure, columns, harmless, set_apart, shortened_apart

_FOLDER = files(__package__) / "languages"
_FOUND = {it.name.removesuffix(".toml") for it in _FOLDER.iterdir() if it.name.endswith(".toml")}

LANGUAGES: tuple[str, ...] = ("en", *sorted(_FOUND - {"en"}))
"""The codes that `lang` accepts, English first."""

_PLAIN_SIGNS = str.maketrans("░▼▲▶◀╭╮╰╯─✿★·\N{RIGHT SINGLE QUOTATION MARK}", "#v^><++++-**-'")

Detail = int | str | list[str]

PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
"""`{count}` stands for a value, and `{count:flowers}` for a counted phrase around it."""

_NAME_COLUMNS = 24
_NAME_CHARACTERS = 200  # More than any board shows. A longer name is cut before it is cleaned.


class Phrasebook(NamedTuple):
    """The templates of one language.

    Attributes:
        entries: Each template by its dotted key. The items of a list are the lines of one template.
        plurals: For each plural form but `other`, a pattern for the numbers that take it.
        counted: The forms of each phrase that depends on a number.
        respellings: What stands in for a letter that an encoding lacks.
    """

    entries: Mapping[str, str]
    plurals: Mapping[str, str]
    counted: Mapping[str, Mapping[str, str]]
    respellings: Mapping[str, str]

    def form(self, phrase: str, count: int) -> str:
        """Pick a phrase's form: the one for this very number, or else for its plural class."""
        forms, digits = self.counted[phrase], str(abs(count))
        classes = [name for name, pattern in self.plurals.items() if re.fullmatch(pattern, digits)]
        return next(forms[name] for name in (str(count), *classes, "other") if name in forms)

    def respelled(self, text: str, encoding: str = "ascii") -> str:
        """Keep the letters that an encoding has. Respell the rest, drop accents, or put `?`."""

        def stand_in(found: re.Match[str]) -> str:
            if found[0].encode(encoding, "ignore"):
                return found[0]
            plain = self.respellings.get(found[0], found[0]).translate(_PLAIN_SIGNS)
            parts = unicodedata.normalize("NFKD", plain)
            return "".join(filter(columns, parts)).encode(encoding, "replace").decode(encoding)

        return re.sub(r"[^\x00-\x7f]", stand_in, unicodedata.normalize("NFC", text))


@cache
def phrasebook(lang: str) -> Phrasebook:
    """Read one of `LANGUAGES`."""
    tables = tomllib.loads((_FOLDER / f"{lang}.toml").read_text(encoding="utf-8"))
    plurals, counted, respellings = (tables.pop(key, {}) for key in ("plurals", "counted", "ascii"))
    return Phrasebook(dict(_flattened(tables)), plurals, counted, respellings)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        elif isinstance(value, list):
            yield prefix + key, "\n".join(value)
        else:
            yield from _flattened(value, f"{prefix}{key}.")


def language(tag: object) -> str:
    """Give the one of `LANGUAGES` that a tag such as `de-DE`, `fr_FR.UTF-8` or `EN` stands for.

    Raises:
        InvalidSetup: If it stands for none of them.
    """
    if isinstance(tag, str):
        if tag in LANGUAGES:
            return tag
        first = re.split("[-_.@,;:]", tag.strip(), maxsplit=1)[0].lower()
        # Windows spells a language out, and the locale `C` means English.
        for code in (first, locale.normalize(first).partition("_")[0].replace("C", "en")):
            if code in LANGUAGES:
                return code
    raise InvalidSetup(mismatch("lang", "one of " + ", ".join(LANGUAGES), tag))


def encoding_of(ascii_only: object) -> str:
    """Give the encoding that the public argument `ascii_only` asks for."""
    return "ascii" if conform(ascii_only, bool, "ascii_only") else "utf-8"


class Wording:
    """The language, the players' names and the output's encoding for one board or sentence."""

    def __init__(self, names: Sequence[str] | None, lang: str, encoding: str = "utf-8") -> None:
        self.lang = language(lang)
        self._encoding, self._has_unicode = encoding, encoding.lower().startswith("utf")
        self.phrasebook = phrasebook(self.lang)
        self.names: tuple[str, ...] = conform(
            () if names is None else names, tuple[str, ...], "names"
        )
        shown = [self._shown(seat, name) for seat, name in enumerate(self.names)]
        # Different names can be shown alike, as when ASCII leaves two of them as `??`.
        bearers = Counter(dict(zip(self.names, shown, strict=True)).values())
        self._shown_names = tuple(
            name if bearers[name] < 2 else f"{name} {at}" for at, name in enumerate(shown, 1)
        )

    def _shown(self, seat: int, name: str) -> str:
        given = harmless(name[:_NAME_CHARACTERS])
        return self.spelled(given) if columns(given) else self.say("common.player", number=seat + 1)

    def name(self, seat: int, room: float = _NAME_COLUMNS, measure: Measure = columns) -> str:
        """Give a seat's name, safe and cut to `room`, or `Player 1` if it has none."""
        if seat >= len(self.names):
            return self._shown(seat, "")
        return self.spelled(set_apart(shortened_apart(self._shown_names, room, measure)[seat]))

    def say(self, key: str, /, **details: Detail) -> str:
        """Fill the template `key`. It is read once, so braces in a name stay braces."""
        text, gaps = _parsed(self.phrasebook.entries[key])
        for name, phrase, following in gaps:
            value = details[name]
            shown = self.listed(value) if isinstance(value, list) else str(value)
            if phrase is not None:
                count = len(value) if isinstance(value, list) else int(value)
                shown = _form(self.lang, phrase, count).replace("{}", shown)
            text += shown + following
        return self.spelled(text)

    def listed(self, items: Sequence[str]) -> str:
        """Join items as in `a, b and c`."""
        if len(items) < 2:
            return "".join(items)
        return self.say("common.list", first=", ".join(items[:-1]), last=items[-1])

    def spelled(self, text: str) -> str:
        """Bring a text into the encoding."""
        return text if self._has_unicode else self.phrasebook.respelled(text, self._encoding)

    def drawn(self, signs: str) -> str:
        """Bring a drawing into ASCII, unless there is Unicode: no code page has all its signs."""
        return signs if self._has_unicode else signs.translate(_PLAIN_SIGNS)


@lru_cache(maxsize=1024)
def _parsed(template: str) -> tuple[str, tuple[tuple[str, str | None, str], ...]]:
    """Split a template into its start, and each placeholder's name, phrase and following text."""
    start, *rest = PLACEHOLDER.split(template)
    return start, tuple(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


@lru_cache(maxsize=1024)
def _form(lang: str, phrase: str, count: int) -> str:
    return phrasebook(lang).form(phrase, count)
