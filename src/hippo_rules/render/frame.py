"""What surrounds the board in both games' pictures: a heading above, the players below."""

from collections.abc import Sequence

from hippo_rules import hamsters, hopp
from hippo_rules.core.notation import player
from hippo_rules.render import captions, draw
from hippo_rules.render.draw import GOLD, INK, PAPER, WHITE, Markup, Point, reused
from hippo_rules.render.wording import Wording

WIDTH = 640
BOARD = 608
"""The side of the square in which a game draws its board, around the origin."""
PANEL_WIDTH = 298
SEAT_COLORS = ("#c2410c", "#1d5fbf", "#7e3fb0", "#0f766e", "#be185d", "#5b6410")

_MARGIN, _GAP, _HEADING = 16, 12, 84
_EDGE = "#d9c9a3"
# Qt and CairoSVG take no list of fonts. Most systems have this one, or one that is as wide.
_FONT = "Arial"


class Picture(str):
    """An SVG document, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


def picture(
    view: hopp.View | hamsters.View,
    words: Wording,
    *,
    board: Sequence[Markup],
    panels: Sequence[Markup],
    panel_height: int,
    alternative: Sequence[str],
) -> str:
    """Put a picture together, on its own ground so that it suits light and dark pages."""
    headline, facts = captions.headline(view, words), captions.table_facts(view, words)
    top, pitch = _HEADING + BOARD + _GAP, panel_height + _GAP
    height = top + (len(panels) + 1) // 2 * pitch - _GAP + _MARGIN
    subtitle, told, seated = captions.SEPARATOR.join(facts), [*facts, *alternative], []
    for seat, panel in enumerate(panels):
        corner = complex(_MARGIN + seat % 2 * (PANEL_WIDTH + _GAP), top + seat // 2 * pitch)
        seated.append(draw.group(corner, panel))
        held = filter(None, captions.player_facts(view, seat, words))
        told.append(", ".join([words.name(seat), *held]))
    ground = {"fill": "#f6ecd6", "stroke": _EDGE, "stroke_width": 2}
    document = draw.node(
        "svg",
        draw.title(headline),
        draw.node("desc", text=" ".join(f"{part}." for part in told)),
        draw.box(complex(WIDTH, height) / 2, WIDTH - 2, height - 2, 26, **ground),
        draw.fitted(headline, 26 + 32j, WIDTH - 52, 27),
        draw.fitted(subtitle, 26 + 63j, WIDTH - 52, 23, draw.FAINT_INK, bold=False),
        draw.group(complex(WIDTH / 2, _HEADING + BOARD / 2), *board),
        *seated,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {height}",
        width=WIDTH,
        height=height,
        role="img",
        lang=words.lang,
        direction="ltr",
        font_family=_FONT,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return Picture(document)


def panel(
    view: hopp.View | hamsters.View,
    seat: int,
    height: int,
    content: Sequence[Markup],
    actions: Sequence[object] = (),
) -> Markup:
    """Frame what a player has: heavily for the mover or a winner, in dashes if they withdrew."""
    won = view.outcome is not None and seat in view.outcome.winners
    centre, color = complex(PANEL_WIDTH, height) / 2, SEAT_COLORS[seat]
    paint = {"fill": PAPER, "stroke": _EDGE, "stroke_width": 2}
    if seat in view.withdrawn:
        paint = {"fill": "#e6e1d6", "stroke": draw.FAINT_INK, "stroke_dasharray": "6 6"}
    elif won or seat == view.to_move:
        paint = {"fill": WHITE, "stroke": color, "stroke_width": 4}
        pointer = draw.figure("pointer", height * 0.5j, 24, color=color)
        content = [*content, draw.figure("crown", 8 + 2j, 36, -24) if won else pointer]
    outline = (centre, PANEL_WIDTH, height, 16)
    parts = [draw.box(*outline, **paint), *([legal_mark(*outline)] if actions else []), *content]
    return draw.node("g", *parts, data_player=player(seat), data_actions=draw.offered(actions))


def name(words: Wording, seat: int, at: Point, room: float, size: float) -> Markup:
    """Write a player's name within `room`, so that it still differs from the others."""
    return draw.fitted(words.name(seat, room / size, draw.ems), at, room, size)


@reused
def badge(seat: int, at: Point, radius: float) -> Markup:
    """Show a player's number, so that colour is never the only clue."""
    ground = draw.disc(0, radius, fill=SEAT_COLORS[seat], stroke=WHITE, stroke_width=radius / 7)
    return draw.group(at, ground, draw.label(seat + 1, 0, 1.35 * radius, WHITE))


@reused
def legal_mark(at: Point, width: float, height: float, radius: float) -> Markup:
    """Outline a target in gold dashes on a dark line."""
    outline = (at, width, height, radius)
    under = draw.box(*outline, stroke=INK, stroke_width=5, opacity=0.55)
    dashes = draw.box(*outline, stroke=GOLD, stroke_width=4, stroke_dasharray="7 8")
    return draw.node("g", under, dashes, fill="none")
