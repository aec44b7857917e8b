"""Write SVG from pieces of `Markup`. Text gets into one only through `node`, which escapes it.

A picture has no ids, styles, scripts or links, so any number of them can share a page. It has no
inner `svg` elements either, which Qt and pygame do not draw.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from importlib.resources import files
from typing import NewType
from xml.etree.ElementTree import fromstring, tostring

from hippo_rules.render.typesetting import columns, shortened

Markup = NewType("Markup", str)
"""Finished SVG. The type checker keeps other text from being passed for it."""

reused = lru_cache(maxsize=512)
"""Keep a function's latest drawings: most of a picture is the same as in the one before."""

Point = complex
"""A place in the picture, as x + yj, so that turning and scaling are plain arithmetic."""

INK, FAINT_INK, PAPER, WHITE = "#22303c", "#55626d", "#fffaf0", "#ffffff"
GOLD, WATER, SHALLOWS, DEEP = "#ffcf3f", "#2f86ad", "#7cc4d8", "#236c90"

_SMALLEST = 0.72
"""How far `fitted` shrinks a text before it cuts it, as a share of its size."""

_NARROW, _BROAD = " .,:;!'|()fijlrtI\N{MIDDLE DOT}", "mwMW@%\N{HORIZONTAL ELLIPSIS}"


def node(tag: str, /, *children: Markup, text: object = None, **attributes: object) -> Markup:
    """Write an element. Underscores in attributes become hyphens, and `None` leaves one out."""
    content = "" if text is None else escape(str(text), quote=False)
    return Markup(f"<{tag}{_attributes(**attributes)}>{content}{''.join(children)}</{tag}>")


@reused
def _attributes(**attributes: object) -> str:
    written = {
        name.replace("_", "-"): _number(value) if isinstance(value, float) else escape(str(value))
        for name, value in attributes.items()
        if value is not None
    }
    return "".join(f' {name}="{value}"' for name, value in written.items())


def together(*pieces: Markup) -> Markup:
    """Join pieces, the later ones on top."""
    return Markup("".join(pieces))


def _number(value: float) -> str:
    # Rounding, and adding zero to lose a minus sign, make every platform write the same digits.
    return f"{round(value + 1e-6, 2) + 0:g}"


def xy(point: Point) -> str:
    """Write a point for a path."""
    return f"{_number(point.real)} {_number(point.imag)}"


def group(
    at: Point, *children: Markup, scale: float = 1, turn: float = 0, **attributes: str | None
) -> Markup:
    """Move, turn and scale what is drawn around the origin."""
    return node("g", *children, transform=_transform(at, scale, turn), **attributes)


@reused
def _transform(at: Point, scale: float, turn: float) -> str | None:
    steps = [f"translate({xy(at)})"] if at else []
    steps += [f"rotate({_number(turn)})"] if turn else []
    steps += [f"scale({_number(scale)})"] if scale != 1 else []
    return " ".join(steps) or None


@reused
def figure(name: str, at: Point, size: float, turn: float = 0, color: str | None = None) -> Markup:
    """Place one of the drawings in `figures.svg`, about `size` across."""
    return group(at, _figures()[name], scale=size / 100, turn=turn, color=color)


@cache
def _figures() -> dict[str, Markup]:
    sheet = fromstring((files(__package__) / "figures.svg").read_bytes())
    for element in sheet.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text, element.tail = (element.text or "").strip(), None
    return {
        drawing.attrib["id"]: Markup("".join(tostring(part, "unicode") for part in drawing))
        for drawing in sheet
    }


@reused
def title(text: str) -> Markup:
    """Name the enclosing element, for a tooltip or a screen reader."""
    return node("title", text=text)


def box(at: Point, width: float, height: float, radius: float, /, **paint: object) -> Markup:
    """Draw a rounded rectangle around its centre."""
    x, y = at.real - width / 2, at.imag - height / 2
    return node("rect", x=x, y=y, width=width, height=height, rx=radius, **paint)


def disc(at: Point, radius: float, **paint: object) -> Markup:
    """Draw a circle."""
    return node("circle", cx=at.real, cy=at.imag, r=radius, **paint)


def chip(radius: float) -> Markup:
    """Draw a pale disc with a dark edge, as the ground for a number or a small figure."""
    return disc(0, radius, fill=PAPER, stroke=INK, stroke_width=2)


@reused
def label(
    text: object, at: Point, size: float, fill: str = INK, anchor: str = "middle", bold: bool = True
) -> Markup:
    """Write a line of text with its middle at the height of `at`."""
    return node(
        "text",
        text=text,
        x=at.real,
        y=at.imag + 0.35 * size,
        font_size=size,
        font_weight="bold" if bold else None,
        fill=fill,
        text_anchor=anchor,
    )


@reused
def fitted(
    text: str, at: Point, room: float, size: float, fill: str = INK, bold: bool = True
) -> Markup:
    """Write from `at` to the right within `room`: smaller if need be, then cut short."""
    room /= 1 if bold else 0.92
    used = max(_SMALLEST * size, min(size, room / (ems(text) or 1)))
    return label(shortened(text, room / used + 1e-6, ems), at, used, fill, "start", bold)


def ems(text: str) -> float:
    """Estimate the width of bold text in font sizes. The reader's font is unknown."""

    def width(char: str) -> float:
        if char in _NARROW or char in _BROAD:
            return 0.34 if char in _NARROW else 0.98
        return columns(char) * (0.74 if char.isupper() else 0.6)

    return sum(map(width, text))


@reused
def trail(path: str, tip: Point, heading: Point) -> Markup:
    """Draw a path with an arrowhead at `tip`, edged so that it shows on any ground."""
    back = -heading / abs(heading)
    head = f"M{xy(tip + back * (11 + 8j))}L{xy(tip)}L{xy(tip + back * (11 - 8j))}"
    strokes = [
        node("path", d=path + head, stroke=color, stroke_width=width)
        for color, width in ((INK, 8), (WHITE, 4))
    ]
    return node("g", *strokes, fill="none", pointer_events="none")


def offered(actions: Sequence[object]) -> str | None:
    """Write the value of `data-actions`."""
    return ",".join(map(str, actions)) or None
