"""The parts of a text board that both games share."""

from collections.abc import Sequence

from hippo_rules import hamsters, hopp
from hippo_rules.core.notation import player
from hippo_rules.render.captions import SEPARATOR
from hippo_rules.render.typesetting import aligned, columns
from hippo_rules.render.wording import Wording

_WIDTH = 79
_PLAIN = str.maketrans("░▼▲▶◀╭╮╰╯─✿★", "#v^><++++-**")


def drawn(line: str, words: Wording) -> str:
    """Bring a line of the drawing into the character set, column for column."""
    return line.translate(_PLAIN) if words.ascii_only else line


def _wrapped(text: str, width: int = _WIDTH) -> list[str]:
    return _filled(text.split(" "), " ", width)


def _filled(parts: Sequence[str], separator: str, width: int) -> list[str]:
    lines: list[str] = []
    for part in parts:
        if lines and columns(lines[-1] + separator + part) <= width:
            lines[-1] += separator + part
        else:
            lines.append(part)
    return lines


def flowed(facts: Sequence[str], words: Wording, separator: str = SEPARATOR) -> list[str]:
    """Put as many facts on each line as fit a terminal."""
    lines = _filled(facts, words.spelled(separator), _WIDTH)
    return [part for line in lines for part in _wrapped(line)]


def scoreboard(
    view: hopp.View | hamsters.View, facts: Sequence[Sequence[str]], words: Wording
) -> list[str]:
    """Give each seat a row, and point out the one to move or those that won."""
    marks = dict.fromkeys(view.outcome.winners, "★") if view.outcome else {view.to_move: "▶"}
    heads = [
        [drawn(f"{marks.get(seat, ' ')} {player(seat)}", words), words.name(seat)]
        for seat in range(view.players)
    ]
    rows = aligned([[*head, *row] for head, row in zip(heads, facts, strict=True)])
    if max(columns(row.rstrip()) for row in rows) <= _WIDTH:
        return rows
    # Long names or long lists leave no room for a table, so the facts go under each name.
    lines = []
    for head, row in zip(heads, facts, strict=True):
        told = _wrapped(words.spelled(SEPARATOR).join(filter(None, row)), _WIDTH - 6)
        lines += ["  ".join(head), *(" " * 6 + line for line in told)]
    return lines
