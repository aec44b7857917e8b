"""Hippo Hopp as a picture: a ring of hippos in a waterhole, and the bird on their backs."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hippo_rules import hopp
from hippo_rules.core.notation import letter
from hippo_rules.render import captions, draw, frame
from hippo_rules.render.draw import FAINT_INK, INK, WHITE, Markup, Point, reused
from hippo_rules.render.wording import Wording

_RING, _LETTERS, _TRAIL = 222, 285, 172
_CARD = (56, 74, 9)  # Its width, its height and the radius of its corners.
_PENALTIES_A_ROW = 4
_LEGIBLE = 30  # Names and scores have 12 pixels if a picture of four players is 360 pixels high.


def picture(
    view: hopp.View, words: Wording, legal: Sequence[hopp.Action], last: Sequence[hopp.Event]
) -> str:
    """Draw the table, with marks for the actions `legal` and the events `last`."""
    slots, seats = range(len(view.circle)), range(view.players)
    told = [captions.card_caption(view, slot, words) for slot in slots]
    rows = max(1, -(-max(map(len, view.penalties)) // _PENALTIES_A_ROW))
    height = 42 + 42 * rows
    return frame.picture(
        view,
        words,
        board=[
            _waterhole(),
            _pile(view.pile_size),
            *_slots(view, told, legal),
            draw.node("g", *_last_move(view, last), *_bird(view), pointer_events="none"),
        ],
        panels=[_panel(view, seat, height, words, legal) for seat in seats],
        panel_height=height,
        alternative=[told[slot] for slot in slots if view.circle[slot]],
    )


def _towards(size: int, slot: int) -> Point:
    """Point from the middle of a circle to a slot, one unit long. Slot 0 is at the top."""
    return -1j * cmath.rect(1, cmath.tau * slot / size)


def _card_scale(size: int) -> float:
    return min(1.1, 19 / size)


@reused
def _waterhole() -> Markup:
    return draw.together(
        draw.box(0, frame.BOARD, frame.BOARD, 20, fill="#e9cf94"),
        *(draw.figure("reeds", 258 * corner, 66) for corner in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)),
        draw.disc(0, 301, fill="#bfe3e6"),
        draw.disc(0, 269, fill=draw.SHALLOWS),
        draw.disc(0, 250, fill=draw.WATER),
        draw.disc(0, 128, fill=draw.DEEP, opacity=0.45),
        draw.figure("clockwise", 0, 208),
    )


@reused
def _pile(size: int) -> Markup:
    cards = [
        draw.group(depth * (2 - 3j) - 3 + 2j, *_card_back(), scale=1.15)
        for depth in range(min(size, 4))
    ]
    count = draw.group(36 + 40j, draw.chip(20), draw.label(size, 0, 24))
    return draw.node("g", *(cards or [_outline()]), count)


def _outline() -> Markup:
    dashes = {"stroke": WHITE, "stroke_width": 2, "stroke_dasharray": "3 7"}
    return draw.box(0, *_CARD, fill=draw.DEEP, **dashes)


def _card_back(turn: float = 0) -> list[Markup]:
    card = draw.box(0, *_CARD, fill="#17496b", stroke="#d8f0f5", stroke_width=2.5)
    return [draw.group(0, card, turn=turn), draw.figure("dozing", 0, 47)]


def _slots(view: hopp.View, told: Sequence[str], legal: Sequence[hopp.Action]) -> Iterator[Markup]:
    aimed = {each.slot: str(each) for each in legal if not isinstance(each, hopp.ReusePenalty)}
    size, hole = len(view.circle), view.gap
    for slot, value in enumerate(view.circle):
        face_up = view.face_up[slot]
        yield _slot(size, slot, value, face_up, slot == hole, told[slot], aimed.get(slot))


@reused
def _slot(
    size: int,
    slot: int,
    value: int | None,
    face_up: bool,
    is_gap: bool,
    caption: str,
    action: str | None,
) -> Markup:
    outwards, turn = _towards(size, slot), 360 * slot / size
    if face_up:
        font_size = 36 if (value or 0) < 10 else 30
        parts = [draw.figure("jaws", 0, 100, turn), draw.label(value, 0, font_size)]
    elif is_gap:
        parts = [draw.group(0, _outline(), turn=turn)]
    else:
        parts = _card_back(turn)
        if value is not None:
            bubble = draw.disc(
                0, 16, fill=WHITE, stroke=INK, stroke_width=2, stroke_dasharray="2 4"
            )
            parts.append(draw.group(18 * outwards, bubble, draw.label(value, 0, 20, FAINT_INK)))
    if action:
        parts.append(draw.group(0, frame.legal_mark(0, *_CARD), turn=turn))
    return draw.node(
        "g",
        draw.title(caption),
        draw.group(_RING * outwards, *parts, scale=_card_scale(size)),
        draw.label(letter(slot), _LETTERS * outwards - 1j, 22),
        data_slot=letter(slot),
        data_actions=action,
    )


def _bird(view: hopp.View) -> Iterator[Markup]:
    if view.bird is not None:
        # It steps aside for a value that must stay readable.
        radius = _RING if view.circle[view.bird] is None else _RING - 44
        size = len(view.circle)
        yield draw.figure("bird", radius * _towards(size, view.bird) - 8j, 76 * _card_scale(size))


def _last_move(view: hopp.View, last: Sequence[hopp.Event]) -> Iterator[Markup]:
    for event in last:
        match event:
            case hopp.BirdHopped(start, path):
                yield from _hops(view, [start, *path])
            case hopp.CardRevealed(slot=slot):
                yield _token(view, "eye", slot, _RING + 30 + 20j)
            case hopp.PointsScored(slots=slots):
                yield from (_token(view, "star", slot, _TRAIL + 8) for slot in slots)
            case hopp.BirdCaught(slot=slot):
                yield _token(view, "snap", slot, _RING + 30 - 20j)
            case hopp.CardsTurnedBack(slots):
                yield from (_token(view, "turned", slot, _RING + 30 - 20j) for slot in slots)


def _token(view: hopp.View, name: str, slot: int, offset: Point) -> Markup:
    return draw.figure(name, offset * _towards(len(view.circle), slot), 32)


def _hops(view: hopp.View, slots: Sequence[int]) -> Iterator[Markup]:
    """Draw one bounce for each slot of the hop, inside the ring."""
    stops = [_TRAIL * _towards(len(view.circle), slot) for slot in slots]
    bounces = [((here + there) * 0.38, there) for here, there in pairwise(stops)]
    if bounces:
        path = "".join(f"Q{draw.xy(bend)} {draw.xy(end)}" for bend, end in bounces)
        yield draw.trail(f"M{draw.xy(stops[0])}{path}", stops[-1], stops[-1] - bounces[-1][0])


def _panel(
    view: hopp.View, seat: int, height: int, words: Wording, legal: Sequence[hopp.Action]
) -> Markup:
    score = words.say("hopp.board.score", score=view.scores[seat])
    score = words.say("common.withdrawn") if seat in view.withdrawn else score
    content = [
        frame.badge(seat, 28 + 22j, 14),
        frame.name(words, seat, 48 + 21j, 178, _LEGIBLE),
        draw.figure("star", 238 + 21j, 26),
        draw.fitted(str(view.points[seat]), 254 + 21j, 38, _LEGIBLE),
        draw.fitted(score, 14 + 60j, 146, _LEGIBLE, FAINT_INK, bold=False),
    ]
    reuses = {
        action.value: str(action)
        for action in legal
        if isinstance(action, hopp.ReusePenalty) and action.owner == seat
    }
    for index, value in enumerate(view.penalties[seat]):
        content.append(_penalty(index, value, reuses.get(value)))
    return frame.panel(view, seat, height, content)


@reused
def _penalty(index: int, value: int, action: str | None) -> Markup:
    row, column = divmod(index, _PENALTIES_A_ROW)
    mark = [frame.legal_mark(0, 30, 39, 5)] if action else []
    parts = [*mark, draw.figure("jaws", 0, 48), draw.label(value, 0, 27 if value < 10 else 24)]
    at = complex(176 + 33 * column, 60 + 42 * row)
    return draw.group(at, *parts, data_penalty=str(value), data_actions=action)
