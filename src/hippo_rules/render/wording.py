"""Fill a language's templates with numbers, lists and the players' names."""

import re
from collections.abc import Sequence

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.render.catalogues import LANGUAGES, catalogue
from hippo_rules.render.typesetting import columns, harmless, shortened

Detail = int | str | list[str]

PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
"""`{count}` stands for a value, and `{count:flowers}` for a counted phrase around it."""

_NAME_COLUMNS = 24
_NAME_CHARACTERS = 200  # Far more than fit, and few enough to clean in no time.


class Wording:
    """How one call speaks: its language, its names for the seats, and its character set."""

    def __init__(self, names: Sequence[str] | None, lang: str, ascii_only: bool = False) -> None:
        if not isinstance(lang, str) or lang not in LANGUAGES:
            raise InvalidSetup(mismatch("lang", "one of " + ", ".join(LANGUAGES), lang))
        self.lang = lang
        self.ascii_only: bool = conform(ascii_only, bool, "ascii_only")
        self.catalogue = catalogue(lang)
        self.names: tuple[str, ...] = conform(
            () if names is None else names, tuple[str, ...], "names"
        )

    def name(self, seat: int) -> str:
        """Give a seat's name, safe and cut short, or `Player 1` if it has none."""
        given = harmless(self.names[seat][:_NAME_CHARACTERS]) if seat < len(self.names) else ""
        if not columns(given):
            return self.say("common.player", number=seat + 1)
        return self.spelled(shortened(self.spelled(given), _NAME_COLUMNS))

    def say(self, key: str, /, **details: Detail) -> str:
        """Fill the template `key`. It is read once, so braces in a name stay braces."""

        def filled(found: re.Match[str]) -> str:
            value, phrase = details[found[1]], found[2]
            shown = self.listed(value) if isinstance(value, list) else str(value)
            if phrase is None:
                return shown
            count = len(value) if isinstance(value, list) else int(value)
            return self.catalogue.form(phrase, count).replace("{}", shown)

        return self.spelled(PLACEHOLDER.sub(filled, self.catalogue.entries[key]))

    def listed(self, items: Sequence[str]) -> str:
        """Join items as in `a, b and c`."""
        if len(items) < 2:
            return "".join(items)
        return self.say("common.list", first=", ".join(items[:-1]), last=items[-1])

    def spelled(self, text: str) -> str:
        """Bring a text into the character set."""
        return self.catalogue.in_ascii(text) if self.ascii_only else text
