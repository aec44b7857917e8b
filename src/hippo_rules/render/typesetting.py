"""Make anyone's text safe to show, and fit it into columns."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

from wcwidth import iter_graphemes, ljust, wcswidth

from hippo_rules.core.errors import printable

Measure = Callable[[str], float]

# Three unseen marks that would turn the numbers beside a name around, and two that XML forbids.
_UNFIT = re.compile("[\u061c\u200e\u200f\ufffe\uffff]")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}  # Unicode's classes of such letters, and of Arabic digits.
_MOST_ACCENTS = 3
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"


@lru_cache(maxsize=256)
def harmless(text: str) -> str:
    """Put a text on one line, spell out control characters, and limit the accents on a letter."""
    line = printable(" ".join(unicodedata.normalize("NFC", text).split()))
    kept, accents = [], 0
    for char in _UNFIT.sub(lambda found: ascii(found[0])[1:-1], line):
        is_accent = unicodedata.category(char) in ("Mn", "Me")
        accents = 0 if columns(char) else accents + is_accent
        if not is_accent or accents <= _MOST_ACCENTS:
            kept.append(char)
    return "".join(kept)


def set_apart(name: str) -> str:
    """Fence in a name that runs from right to left, or it would swap places with a number."""
    if name.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    # Isolates would do too, but the code pages for Hebrew and Arabic have only this mark.
    return f"\N{LEFT-TO-RIGHT MARK}{name}\N{LEFT-TO-RIGHT MARK}"


def columns(text: str) -> int:
    """Count the terminal columns that a text takes."""
    return len(text) if text.isascii() else sum(map(wcswidth, iter_graphemes(text)))


def shortened(text: str, room: float, measure: Measure = columns, ending: str = "") -> str:
    """Cut a text that takes more than `room`. Mark the cut, and put `ending` after the mark."""
    if measure(text) <= room:
        return text
    start = _fitting(list(iter_graphemes(text)), room - measure(_ELLIPSIS + ending), measure)
    return "".join(start).rstrip() + _ELLIPSIS + ending


@lru_cache(maxsize=256)
def shortened_apart(
    texts: tuple[str, ...], room: float, measure: Measure = columns
) -> tuple[str, ...]:
    """Cut texts to `room` so that different ones stay different.

    If their starts do not tell them apart, they keep their ends too, or else get their numbers.
    """
    for endings in ([""] * len(texts), [_end(text, room / 2, measure) for text in texts]):
        cut = tuple(
            shortened(text, room, measure, end) for text, end in zip(texts, endings, strict=True)
        )
        if len(set(cut)) == len(set(texts)):
            return cut
    return tuple(shortened(text, room, measure, f" {at}") for at, text in enumerate(texts, 1))


def _fitting(letters: list[str], room: float, measure: Measure) -> list[str]:
    return letters[: bisect(list(accumulate(map(measure, letters))), room)]


def _end(text: str, room: float, measure: Measure) -> str:
    """Give as much of the end of a text's last word as fits."""
    backwards = list(iter_graphemes(text.rpartition(" ")[2]))[::-1]
    return "".join(reversed(_fitting(backwards, room, measure)))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Set rows of cells as a table."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(ljust, row, widths)).rstrip() for row in rows]
