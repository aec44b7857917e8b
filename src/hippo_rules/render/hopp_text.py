"""Hippo Hopp as text: the circle, pressed into two rows that run clockwise."""

from collections.abc import Iterable

from hippo_rules.core.notation import letter
from hippo_rules.hopp import View
from hippo_rules.hopp.views import gap
from hippo_rules.render import captions
from hippo_rules.render.terminal import drawn, flowed, scoreboard
from hippo_rules.render.wording import Wording


def lines(view: View, words: Wording) -> list[str]:
    """Draw the table."""
    facts = [captions.hand_facts(view, seat, words) for seat in range(view.players)]
    return [
        *flowed([captions.headline(view, words)], words),
        *flowed(captions.circle_facts(view, words), words),
        "",
        *(drawn(line, words) for line in _circle(view)),
        "",
        *scoreboard(view, facts, words),
    ]


def _circle(view: View) -> list[str]:
    size = len(view.circle)
    half = (size + 1) // 2
    top, bottom = range(half), range(size - 1, half - 1, -1)

    def row(cells: Iterable[str], fill: str = " ") -> str:
        return " ".join(cells).rjust(5 * half - 1, fill)

    def letters(slots: range, bird: str) -> str:
        return "    " + row(f" {bird if at == view.bird else ' '}{letter(at)} " for at in slots)

    lower = " " + " ".join(_card(view, slot) for slot in bottom)
    return [
        letters(top, "▼"),
        f" ╭▶ {row(_card(view, slot) for slot in top)} ─╮",
        f" ╰─{lower.rjust(5 * half, '─')} ◀╯",
        letters(bottom, "▲"),
    ]


def _card(view: View, slot: int) -> str:
    value = view.circle[slot]
    if value is None:
        return " __ " if slot == gap(view) else "[░░]"
    return f"[{value:2}]" if view.face_up[slot] else f"({value:2})"
