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


def flowed(facts: Sequence[str], words: Wording, separator: str = SEPARATOR) -> list[str]:
    """Put as many facts on each line as fit a terminal."""
    lines: list[str] = []
    for fact in facts:
        if lines and columns(lines[-1] + separator + fact) <= _WIDTH:
            lines[-1] += words.spelled(separator) + fact
        else:
            lines.append(fact)
    return lines


def scoreboard(
    view: hopp.View | hamsters.View, facts: Sequence[Sequence[str]], words: Wording
) -> list[str]:
    """Give each seat a row, and point out the one to move or those that won."""
    marks = dict.fromkeys(view.outcome.winners, "★") if view.outcome else {view.to_move: "▶"}
    rows = [
        [drawn(f"{marks.get(seat, ' ')} {player(seat)}", words), words.name(seat), *row]
        for seat, row in enumerate(facts)
    ]
    return aligned(rows)
