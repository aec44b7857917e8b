"""What surrounds the board in both games' pictures: a heading above, the players below."""

from collections.abc import Sequence

from hippo_rules import hamsters, hopp
from hippo_rules.core.notation import player
from hippo_rules.render import captions
from hippo_rules.render.drawing import (
    FAINT_INK,
    GOLD,
    INK,
    PAPER,
    SMALLEST,
    WHITE,
    Markup,
    Point,
    box,
    disc,
    ems,
    figure,
    fitted,
    group,
    label,
    node,
    offered,
    reused,
    title,
)
from hippo_rules.render.wording import Wording

WIDTH = 640
BOARD = 608
"""The side of the square in which a game draws its board, around the origin."""
PANEL_WIDTH = 298
SEAT_COLORS = ("#c2410c", "#1d5fbf", "#7e3fb0", "#0f766e", "#be185d", "#5b6410")

_MARGIN, _GAP, _HEADING = 16, 12, 84
# Qt and CairoSVG cannot choose from a list. Most systems have this font, or one of its widths.
_FONT = "Arial"


def picture(
    view: hopp.View | hamsters.View,
    words: Wording,
    *,
    facts: Sequence[str],
    board: Sequence[Markup],
    panels: Sequence[Markup],
    panel_height: int,
    alternative: Sequence[str],
) -> str:
    """Put a picture together, on its own ground so that it suits light and dark pages."""
    headline, subtitle = captions.headline(view, words), captions.SEPARATOR.join(facts)
    top, pitch = _HEADING + BOARD + _GAP, panel_height + _GAP
    height = top + (len(panels) + 1) // 2 * pitch - _GAP + _MARGIN
    seated = [
        group(complex(_MARGIN + seat % 2 * (PANEL_WIDTH + _GAP), top + seat // 2 * pitch), panel)
        for seat, panel in enumerate(panels)
    ]
    return node(
        "svg",
        title(headline),
        node("desc", text=" ".join(f"{part}." for part in (*facts, *alternative))),
        box(
            complex(WIDTH, height) / 2,
            WIDTH - 2,
            height - 2,
            26,
            fill="#f6ecd6",
            stroke="#d9c9a3",
            stroke_width=2,
        ),
        fitted(headline, 26 + 32j, WIDTH - 52, 27),
        fitted(subtitle, 26 + 63j, WIDTH - 52, 19, FAINT_INK, bold=False),
        group(complex(WIDTH / 2, _HEADING + BOARD / 2), *board),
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


def panel(
    view: hopp.View | hamsters.View,
    seat: int,
    height: int,
    content: Sequence[Markup],
    actions: Sequence[object] = (),
) -> Markup:
    """Frame what a player has. A heavy edge and a pointer mark the mover, a crown each winner."""
    won = view.outcome is not None and seat in view.outcome.winners
    centre, color = complex(PANEL_WIDTH, height) / 2, SEAT_COLORS[seat]
    if won or seat == view.to_move:
        parts = [box(centre, PANEL_WIDTH, height, 16, fill=WHITE, stroke=color, stroke_width=4)]
        mark = (
            figure("crown", 8 + 2j, 36, -24)
            if won
            else figure("pointer", height * 0.5j, 24, color=color)
        )
        content = [*content, mark]
    else:
        parts = [box(centre, PANEL_WIDTH, height, 16, fill=PAPER, stroke="#d9c9a3", stroke_width=2)]
    if actions:
        parts.append(legal_mark(centre, PANEL_WIDTH, height, 16))
    return node("g", *parts, *content, data_player=player(seat), data_actions=offered(actions))


def name(words: Wording, seat: int, at: Point, room: float) -> Markup:
    """Write a player's name within `room`, so that it still differs from the others."""
    size = 22
    return fitted(words.name(seat, room / (SMALLEST * size), ems), at, room, size)


@reused
def badge(seat: int, at: Point, radius: float) -> Markup:
    """Show a player's number, so that colour is never the only clue."""
    ground = disc(0, radius, fill=SEAT_COLORS[seat], stroke=WHITE, stroke_width=radius / 7)
    return group(at, ground, label(seat + 1, 0, 1.35 * radius, WHITE))


@reused
def legal_mark(at: Point, width: float, height: float, radius: float) -> Markup:
    """Outline a target in gold dashes on a dark line."""
    under = box(at, width, height, radius, stroke=INK, stroke_width=5, opacity=0.55)
    dashes = box(at, width, height, radius, stroke=GOLD, stroke_width=4, stroke_dasharray="7 8")
    return node("g", under, dashes, fill="none")
