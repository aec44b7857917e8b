"""The library's errors."""

import reprlib
from collections.abc import Collection
from typing import TYPE_CHECKING

import attrs

if TYPE_CHECKING:
    from hippo_rules.core.refusals import Violation

_LONGEST_QUOTE = 60


class HippoRulesError(Exception):
    """The base of every error that this library raises."""


class InvalidSetup(HippoRulesError):
    """Players, a seat, a seed, options, an arranged deal or a position that cannot be used."""


class InvalidFormat(HippoRulesError):
    """Text or JSON that cannot be read, or an action built from nonsense."""


class IllegalAction(HippoRulesError):
    """A well-formed action that the rules refuse at this moment.

    Attributes:
        violation: Why it was refused. It is safe to show to any player.
    """

    def __init__(self, violation: "Violation") -> None:
        super().__init__(violation)
        self.violation = violation


class _Quoter(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an integer of thousands of digits.
        return super().repr_int(x, level) if x.bit_length() <= 1024 else "a huge integer"

    def repr_instance(self, x: object, level: int) -> str:
        # A state or match passed by mistake must not spill its secrets into a message.
        kind = type(x)
        if attrs.has(kind):
            game = getattr(kind, "game", None)
            return f"<{game if isinstance(game, str) else 'a'} {kind.__name__}>"
        return super().repr_instance(x, level)


def quote(value: object) -> str:
    """Show a value in a message: on one line, cut short, with control characters escaped."""
    quoter = _Quoter()
    quoter.maxstring = quoter.maxother = _LONGEST_QUOTE
    text = printable(quoter.repr(value))
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def printable(text: str) -> str:
    """Escape whatever a terminal would obey instead of showing."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def mismatch(field: str, expected: str, got: object) -> str:
    """Word an error the one way: the field, what was expected, and what came."""
    return f"{field}: expected {expected}, got {quote(got)}"


def unknown_key(key: object, known: Collection[str]) -> str:
    """Word an error for a key that does not exist, with the one that was probably meant."""
    from difflib import get_close_matches  # Only this error needs it, and it is slow to import.

    if close := get_close_matches(str(key)[:_LONGEST_QUOTE].lower(), known, n=1):
        return f"unknown key {quote(key)}: did you mean {close[0]!r}?"
    return f"unknown key {quote(key)}: expected one of {', '.join(known)}"
