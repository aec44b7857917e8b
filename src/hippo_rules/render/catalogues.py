"""The languages: one TOML file each in `languages/`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

_FOLDER = files(__package__) / "languages"
_FOUND = {
    file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml")
}

LANGUAGES: tuple[str, ...] = ("en", *sorted(_FOUND - {"en"}))
"""The codes that `lang` accepts, English first."""

_ASCII_PUNCTUATION = {"\N{MIDDLE DOT}": "-", "\N{RIGHT SINGLE QUOTATION MARK}": "'"}


class Catalogue(NamedTuple):
    """One language.

    Attributes:
        entries: Each template by its dotted key. The items of a list are the lines of one template.
        plurals: For each plural form but `other`, a pattern for the numbers that take it.
        counted: The forms of each phrase that depends on a number.
        respellings: What stands in for a letter where there is only ASCII.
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

    def in_ascii(self, text: str) -> str:
        """Respell a text, drop the accents that remain, and put `?` for the rest."""
        table = {**_ASCII_PUNCTUATION, **self.respellings}
        letters = unicodedata.normalize("NFKD", "".join(table.get(char, char) for char in text))
        bare = "".join(char for char in letters if not unicodedata.combining(char))
        return bare.encode("ascii", "replace").decode()


@cache
def catalogue(lang: str) -> Catalogue:
    """Read one of `LANGUAGES`."""
    tables = tomllib.loads((_FOLDER / f"{lang}.toml").read_text(encoding="utf-8"))
    plurals, counted, respellings = (tables.pop(key, {}) for key in ("plurals", "counted", "ascii"))
    return Catalogue(dict(_flattened(tables)), plurals, counted, respellings)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        elif isinstance(value, list):
            yield prefix + key, "\n".join(value)
        else:
            yield from _flattened(value, f"{prefix}{key}.")
