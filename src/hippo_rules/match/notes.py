"""What people write into a record beside the game: comments, a title, a date."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

Anchor = tuple[str, int]
"""A line of a record: its key, or `MOVE`, and which of that key's lines it is."""

MOVE = "the move"
TOP: Anchor = ("the top", 0)
HEADERS_END: Anchor = ("the header's end", 0)
_END: Anchor = ("the end", 0)


class Note(NamedTuple):
    """A note that stands above a line, or that followed the text `beside` on that line."""

    anchor: Anchor
    text: str
    beside: str | None = None


def annotated(
    header: Mapping[Anchor, str], moves: Iterable[str], notes: Iterable[Note]
) -> Iterator[str]:
    """Yield a record's lines, with each note in its place."""
    played = {(MOVE, index): move for index, move in enumerate(moves)}
    lines = {TOP: None, **header, HEADERS_END: "", **played, _END: None}
    placed: defaultdict[Anchor, list[Note]] = defaultdict(list)
    for note in notes:
        spare = _END if note.anchor[0] == MOVE else HEADERS_END
        placed[note.anchor if note.anchor in lines else spare].append(note)
    for anchor, line in lines.items():
        comment = ""
        for note in placed.get(anchor, ()):
            if note.beside is None:
                yield note.text
            elif anchor in header or note.beside == line:
                comment = f"  {note.text}"
            else:  # Its move was taken back, or its option has the default.
                yield f"# {note.beside}  {note.text}"
        if line is not None:
            yield line + comment
