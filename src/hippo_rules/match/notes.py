"""The notes that people write into a record. A match keeps each by the line that it belongs to."""

from collections.abc import Iterable

import attrs

# A note's key is that of a setting, or one of these. No setting has a space in its key.
TOP, HEADERS_END, MOVE = "the top", "the header's end", "the move"


@attrs.frozen
class Note:
    """Lines of notes that stand above a line of a match's record, or a comment at its end.

    Attributes:
        key: The key of that line, or the part of the record that it is in.
        index: Which of the lines with that key it is, from 0.
        text: The note, as it stands in the record.
        beside: For a comment at a line's end, the text that it followed.
    """

    key: str
    index: int
    text: str
    beside: str | None = None


def moved_beside(notes: Iterable[Note], index: int, old: object, new: object) -> tuple[Note, ...]:
    """Keep the note beside one of a record's moves when another move takes its place."""
    place = MOVE, index, str(old)
    return tuple(
        attrs.evolve(it, beside=str(new)) if (it.key, it.index, it.beside) == place else it
        for it in notes
    )
