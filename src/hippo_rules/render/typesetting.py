"""Make anyone's text safe to show, and fit it into columns."""

import unicodedata
from collections.abc import Callable, Sequence

from hippo_rules.core.errors import printable

# Persian, Indic scripts and emoji need these two, and they cannot reorder or hide anything.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_MOST_MARKS = 3
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"


def harmless(text: str) -> str:
    """Put a text on one line, spell out control characters, and trim towers of accents."""
    kept, marks = [], 0
    for char in " ".join(unicodedata.normalize("NFC", text).split()):
        shown = char if char in _JOINERS else printable(char)
        marks = 0 if columns(shown) else marks + 1
        if marks <= _MOST_MARKS:
            kept.append(shown)
    return "".join(kept)


def columns(text: str) -> int:
    """Count the terminal columns that a text takes."""
    spacing = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def shortened(text: str, room: float, measure: Callable[[str], float] = columns) -> str:
    """Cut a text that takes more than `room`, and mark the cut."""
    if measure(text) <= room:
        return text
    while text and measure(text + _ELLIPSIS) > room:
        text = text[:-1]
    return text.rstrip() + _ELLIPSIS


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Set rows of cells as a table."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True)
        )
        for row in rows
    ]
