"""Both games as text for a terminal."""

from collections.abc import Iterable, Sequence

from hippo_rules import hamsters, hopp
from hippo_rules.core.notation import letter, player
from hippo_rules.hamsters import Pad, Tile
from hippo_rules.render import captions
from hippo_rules.render.typesetting import aligned, columns
from hippo_rules.render.wording import Wording

_WIDTH = 79
_SIGNS = {
    Tile.BLANK: ".",
    Tile.LOTUS: "+1",
    Tile.DOUBLE_LOTUS: "+2",
    Tile.STAR_LOTUS: "+3",
    Tile.SPLASH: "-1",
    Tile.STEAL: "$",
    Tile.SPRING: "^",
    Tile.SHIFT: "<>",
    Tile.LOOKOUT: "oo",
    Tile.HIPPO: "H",
}


def board(view: hopp.View | hamsters.View, words: Wording) -> str:
    """Draw the table: a heading, the circle or the pond, and a row for each player."""
    if isinstance(view, hopp.View):
        drawing = _circle(view)
    else:
        drawing = [*_pond(view), "", *_flowed(_key(view, words), words, "   ")]
    lines = [
        *_flowed([captions.headline(view, words)], words),
        *_flowed(captions.table_facts(view, words), words),
        "",
        *map(words.drawn, drawing),
        "",
        *_scoreboard(view, words),
    ]
    return "\n".join(line.rstrip() for line in lines)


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


def _flowed(facts: Sequence[str], words: Wording, separator: str = captions.SEPARATOR) -> list[str]:
    """Put as many facts on each line as fit a terminal."""
    lines = _filled(facts, words.spelled(separator), _WIDTH)
    return [part for line in lines for part in _wrapped(line)]


def _scoreboard(view: hopp.View | hamsters.View, words: Wording) -> list[str]:
    """Give each seat a row, and point out the one to move or those that won."""
    facts = [captions.player_facts(view, seat, words) for seat in range(view.players)]
    marks = dict.fromkeys(view.outcome.winners, "★") if view.outcome else {view.to_move: "▶"}
    marks |= dict.fromkeys(view.withdrawn, " ")  # The turn passes on only with a later event.
    heads = [
        [words.drawn(f"{marks.get(seat, ' ')} {player(seat)}"), words.name(seat)]
        for seat in range(view.players)
    ]
    rows = aligned([[*head, *row] for head, row in zip(heads, facts, strict=True)])
    if max(map(columns, rows)) <= _WIDTH:
        return rows
    # Long names or long lists leave no room for a table, so the facts go under each name.
    lines = []
    for head, row in zip(heads, facts, strict=True):
        told = _wrapped(words.spelled(captions.SEPARATOR).join(filter(None, row)), _WIDTH - 6)
        lines += ["  ".join(head), *(" " * 6 + line for line in told)]
    return lines


def _circle(view: hopp.View) -> list[str]:
    """Press the circle into two rows that run clockwise."""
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


def _card(view: hopp.View, slot: int) -> str:
    value = view.circle[slot]
    if value is None:
        return " __ " if slot == view.gap else "[░░]"
    return f"[{value:2}]" if view.face_up[slot] else f"({value:2})"


def _pond(view: hamsters.View) -> list[str]:
    sides = range(view.pond_size)
    rows = [("", [letter(column) for column in sides])]
    rows += [(str(row + 1), [_cell(view, Pad(row, column)) for column in sides]) for row in sides]
    return [f"{label:>2} " + " ".join(f"{cell:^7}" for cell in cells) for label, cells in rows]


def _cell(view: hamsters.View, pad: Pad) -> str:
    tile, flowers = view.tiles[pad.row][pad.column], view.flowers[pad.row][pad.column]
    sign = _SIGNS[tile] if tile else ""
    for seat, hamster in enumerate(view.hamsters):
        if hamster.pad == pad:
            return f"[{player(seat)} {sign}]" if sign else f"[{player(seat)}]"
    if view.face_up[pad.row][pad.column]:
        return sign
    lying = "✿" * flowers if flowers < 3 else f"✿{flowers}"
    return f"({sign + lying:^3})"


def _key(view: hamsters.View, words: Wording) -> list[str]:
    shown = {tile for row in view.tiles for tile in row}
    return [
        f"( ) {words.say('hamsters.key.face_down')}",
        f"✿ {words.say('hamsters.key.flower')}",
        *(f"{_SIGNS[tile]} {captions.tile_name(tile, words)}" for tile in Tile if tile in shown),
    ]
