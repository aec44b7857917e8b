"""Hamsters vs. Hippos as text: the pond as a grid, with a key to the signs in it."""

from hippo_rules.core.notation import letter, player
from hippo_rules.hamsters import Pad, Tile, View
from hippo_rules.render import captions
from hippo_rules.render.terminal import drawn, flowed, scoreboard
from hippo_rules.render.wording import Wording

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


def lines(view: View, words: Wording) -> list[str]:
    """Draw the table."""
    facts = [captions.hamster_facts(hamster, words) for hamster in view.hamsters]
    return [
        *flowed([captions.headline(view, words)], words),
        *flowed(captions.round_facts(view, words), words),
        "",
        *(drawn(line, words) for line in _pond(view)),
        "",
        *flowed(_key(view, words), words, "   "),
        "",
        *scoreboard(view, facts, words),
    ]


def _pond(view: View) -> list[str]:
    sides = range(view.pond_size)
    rows = [("", [letter(column) for column in sides])]
    rows += [(str(row + 1), [_cell(view, Pad(row, column)) for column in sides]) for row in sides]
    return [f"{label:>2} " + " ".join(f"{cell:^7}" for cell in cells) for label, cells in rows]


def _cell(view: View, pad: Pad) -> str:
    tile, flowers = view.tiles[pad.row][pad.column], view.flowers[pad.row][pad.column]
    sign = _SIGNS[tile] if tile else ""
    for seat, hamster in enumerate(view.hamsters):
        if hamster.pad == pad:
            return f"[{player(seat)} {sign}]" if sign else f"[{player(seat)}]"
    if view.face_up[pad.row][pad.column]:
        return sign
    lying = "✿" * flowers if flowers < 3 else f"✿{flowers}"
    return f"({sign + lying:^3})"


def _key(view: View, words: Wording) -> list[str]:
    shown = {tile for row in view.tiles for tile in row}
    return [
        f"( ) {words.say('hamsters.key.face_down')}",
        f"{drawn('✿', words)} {words.say('hamsters.key.flower')}",
        *(f"{_SIGNS[tile]} {captions.tile_name(tile, words)}" for tile in Tile if tile in shown),
    ]
