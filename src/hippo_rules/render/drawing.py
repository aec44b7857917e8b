"""Build SVG as a tree, so that text can never become markup.

A picture has no ids, styles, scripts or links: any number of them can share a page.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from xml.etree.ElementTree import Element, fromstring

from hippo_rules.render.typesetting import columns, shortened

Point = complex
"""A place in the picture, as x + yj, so that turning and scaling are plain arithmetic."""

INK, FAINT_INK, PAPER, WHITE = "#22303c", "#55626d", "#fffaf0", "#ffffff"
GOLD, WATER, SHALLOWS, DEEP = "#ffcf3f", "#2f86ad", "#7cc4d8", "#236c90"

_NARROW, _BROAD = " .,:;!'|()fijlrtI\N{MIDDLE DOT}", "mwMW@%\N{HORIZONTAL ELLIPSIS}"


def node(tag: str, /, *children: Element, text: str | None = None, **attributes: object) -> Element:
    """Make an element. Underscores in attributes become hyphens, and `None` leaves one out."""
    element = Element(tag)
    for name, value in attributes.items():
        if value is not None:
            element.set(
                name.replace("_", "-"), _number(value) if isinstance(value, float) else str(value)
            )
    element.text = text
    element.extend(children)
    return element


def _number(value: float) -> str:
    # Rounding, and adding zero to lose a minus sign, make every platform write the same digits.
    return f"{round(value + 1e-6, 2) + 0:g}"


def xy(point: Point) -> str:
    """Write a point for a path."""
    return f"{_number(point.real)} {_number(point.imag)}"


def group(
    at: Point, *children: Element, scale: float = 1, turn: float = 0, **attributes: str | None
) -> Element:
    """Move, turn and scale what is drawn around the origin."""
    steps = [f"translate({xy(at)})"] if at else []
    steps += [f"rotate({_number(turn)})"] if turn else []
    steps += [f"scale({_number(scale)})"] if scale != 1 else []
    return node("g", *children, transform=" ".join(steps) or None, **attributes)


def figure(name: str, at: Point, size: float, turn: float = 0, color: str | None = None) -> Element:
    """Place one of the drawings in `figures.svg`, about `size` across."""
    return group(at, *_figures()[name], scale=size / 100, turn=turn, color=color)


@cache
def _figures() -> dict[str, Element]:
    sheet = fromstring((files(__package__) / "figures.svg").read_bytes())
    for element in sheet.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text, element.tail = (element.text or "").strip(), None
    return {drawing.attrib["id"]: drawing for drawing in sheet}


def box(at: Point, width: float, height: float, radius: float, **paint: object) -> Element:
    """Draw a rounded rectangle around its centre."""
    x, y = at.real - width / 2, at.imag - height / 2
    return node("rect", x=x, y=y, width=width, height=height, rx=radius, text=None, **paint)


def disc(at: Point, radius: float, **paint: object) -> Element:
    """Draw a circle."""
    return node("circle", cx=at.real, cy=at.imag, r=radius, text=None, **paint)


def label(
    text: object, at: Point, size: float, fill: str = INK, anchor: str = "middle", bold: bool = True
) -> Element:
    """Write a line of text with its middle at the height of `at`."""
    return node(
        "text",
        text=str(text),
        x=at.real,
        y=at.imag + 0.35 * size,
        font_size=size,
        font_weight="bold" if bold else None,
        fill=fill,
        text_anchor=anchor,
    )


def fitted(
    text: str, at: Point, room: float, size: float, fill: str = INK, bold: bool = True
) -> Element:
    """Write from `at` to the right within `room`: smaller if need be, then cut short.

    The reader's font is unknown, so widths are estimates, and an inner viewport clips the rest.
    """
    weight = 1 if bold else 0.92
    used = max(0.72 * size, min(size, room / (weight * _ems(text) or 1)))
    shown = shortened(text, room / used / weight + 1e-6, _ems)
    line = label(shown, size * 1j, used, fill, "start", bold)
    return node("svg", line, x=at.real, y=at.imag - size, width=room + 4, height=2 * size)


def _ems(text: str) -> float:
    def width(char: str) -> float:
        if char in _NARROW or char in _BROAD:
            return 0.34 if char in _NARROW else 0.98
        return columns(char) * (0.74 if char.isupper() else 0.6)

    return sum(map(width, text))


def trail(path: str, tip: Point, heading: Point) -> Element:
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
