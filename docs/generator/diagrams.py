"""The phase diagrams and the key to the tiles, drawn with the pens of `render`."""

from collections.abc import Iterator
from itertools import pairwise

from hippo_rules import hamsters, hopp
from hippo_rules.render import draw
from hippo_rules.render.draw import INK, PAPER, WHITE, Markup, Point

_WIDTH = 440


def hopp_phases() -> str:
    """Draw how a game of Hippo Hopp goes from phase to phase."""
    return _diagram(
        340,
        _phase(hopp.Phase.MEMORISE, 110 + 50j),
        *_arrow(110 + 72j, 110 + 146j),
        *_note(124 + 108j, "the first player places the bird"),
        _phase(hopp.Phase.TURN, 110 + 170j),
        *_arrow(180 + 158j, 226 + 158j, 226 + 182j, 183 + 182j),
        *_note(238 + 160j, "a reveal or a reuse,", "then the next seat"),
        *_arrow(110 + 192j, 110 + 266j),
        *_note(124 + 230j, "a catch finds the pile empty"),
        _phase(hopp.Phase.OVER, 110 + 290j),
    )


def hamsters_phases() -> str:
    """Draw how a game of Hamsters vs. Hippos goes from phase to phase."""
    choices = list(hamsters.rules.CHOICES.values())
    places = [complex(182 + 156 * (at % 2), 214 + 54 * (at // 2)) for at in range(len(choices))]
    dashed = {"fill": PAPER, "stroke": draw.FAINT_INK, "stroke_width": 2, "stroke_dasharray": "5 6"}
    return _diagram(
        550,
        _phase(hamsters.Phase.TURN, 130 + 56j),
        *_arrow(200 + 44j, 246 + 44j, 246 + 68j, 203 + 68j),
        *_note(258 + 46j, "move, peek,", "leave or end"),
        *_arrow(124 + 78j, 124 + 176j),
        *_note(132 + 118j, "a tile", "asks"),
        *_arrow(186 + 180j, 186 + 81j),
        *_note(196 + 118j, "the choice is made (a spring", "can land on another such tile)"),
        draw.box(260 + 241j, 320, 122, 18, **dashed),
        *map(_phase, choices, places),
        *_arrow(78 + 78j, 78 + 366j),
        *_arrow(170 + 302j, 170 + 366j),
        *_note(184 + 335j, "a hippo, or nobody is left"),
        draw.box(130 + 390j, 160, 42, 8, **dashed),
        draw.label("the round ends", 130 + 390j, 17, bold=False),
        *_arrow(50 + 390j, 26 + 390j, 26 + 56j, 57 + 56j),
        draw.node(
            "g",
            draw.label("next round or tie-break", 0, 16, draw.FAINT_INK, bold=False),
            transform="translate(42 224) rotate(-90)",
        ),
        *_arrow(130 + 412j, 130 + 476j),
        *_note(144 + 444j, "the last round, and no tie to break"),
        _phase(hamsters.Phase.OVER, 130 + 500j),
    )


def tile_icon(tile: hamsters.Tile) -> str:
    """Draw a flipped tile."""
    return _document(
        100, 100, draw.disc(50 + 50j, 50, fill="#d7edf0"), draw.figure(f"tile-{tile}", 50 + 50j, 80)
    )


def _diagram(height: int, *parts: Markup) -> str:
    return _document(
        _WIDTH,
        height,
        draw.box(complex(_WIDTH, height) / 2, _WIDTH, height, 20, fill="#f6ecd6"),
        *parts,
    )


def _document(width: int, height: int, *parts: Markup) -> str:
    return draw.node(
        "svg",
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family="Helvetica,Arial,sans-serif",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _phase(phase: str, at: Point) -> Markup:
    ground = draw.box(at, 140, 42, 21, fill=INK if phase == "over" else draw.DEEP)
    return draw.node("g", ground, draw.label(phase, at, 20, WHITE), data_phase=phase)


def _note(at: Point, *lines: str) -> Iterator[Markup]:
    for row, line in enumerate(lines):
        yield draw.label(line, at + 20j * row, 16, draw.FAINT_INK, "start", bold=False)


def _arrow(*points: Point) -> Iterator[Markup]:
    *_, (bend, tip) = pairwise(points)
    back = (bend - tip) / abs(bend - tip)
    for line in (points, (tip + back * (9 + 6j), tip, tip + back * (9 - 6j))):
        yield draw.node(
            "path", d="M" + "L".join(map(draw.xy, line)), fill="none", stroke=INK, stroke_width=2.5
        )
