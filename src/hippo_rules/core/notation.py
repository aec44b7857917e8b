"""The parts of action notation that the games share."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, mismatch

A = TypeVar("A")


class Word(NamedTuple):
    """One argument of an action: a regular expression, and how to read what it matched."""

    pattern: str
    read: Callable[[str], Any]


class Form(NamedTuple, Generic[A]):
    """How one kind of action is written after its verb."""

    example: str
    build: Callable[..., A]
    words: tuple[Word, ...] = ()
    card: Word | None = None  # What may follow an equals sign, in a physical game.


PLAYER = Word(r"p\s*[1-9][0-9]?", lambda text: int(text[1:]) - 1)


def letter(index: int) -> str:
    """Write 0 as `a`."""
    return chr(ord("a") + index)


def letter_index(text: str) -> int:
    """Read `a` as 0."""
    return ord(text) - ord("a")


def player(seat: int) -> str:
    """Write seat 0 as `p1`."""
    return f"p{seat + 1}"


def naming(card: object) -> str:
    """Write the end of an action that names a card."""
    return "" if card is None else f" = {card}"


def no_action(game: str, given: object) -> InvalidFormat:
    """Make the error for something else in the place of an action."""
    hint = f", as {game}.parse_action makes of text" if isinstance(given, str) else ""
    return InvalidFormat(mismatch("action", f"an action of {game}{hint}", given))


def parse(text: str, forms: Mapping[str, Form[A]]) -> A:
    """Read an action in any letter case and spacing, given each verb's form."""
    tidy = " ".join(conform(text, str, "action", InvalidFormat).lower().split())
    for verb, form in forms.items():
        if tidy.startswith(verb):
            # Only a number needs a space before it: "p25" must not read as "p2 5".
            pattern = "".join(rf"(?:\s|(?![0-9]))({word.pattern})" for word in form.words)
            pattern += rf"(?: ?= ?({form.card.pattern}))?" if form.card else ""
            if not (found := re.fullmatch(verb + pattern, tidy)):
                raise InvalidFormat(mismatch("action", f"something like {form.example!r}", text))
            parts = zip((*form.words, form.card), found.groups(), strict=False)
            return form.build(*(word.read(part) for word, part in parts if word and part))
    examples = ", ".join(repr(form.example) for form in forms.values())
    raise InvalidFormat(mismatch("action", f"something like {examples}", text))
