"""Hippo Hopp as a picture: a ring of hippos in a waterhole, and the bird on their backs."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element

from hippo_rules import hopp
from hippo_rules.core.notation import letter
from hippo_rules.render import captions, frame
from hippo_rules.render.drawing import (
    DEEP,
    FAINT_INK,
    INK,
    PAPER,
    SHALLOWS,
    WATER,
    WHITE,
    Point,
    box,
    disc,
    figure,
    fitted,
    group,
    label,
    node,
    offered,
    trail,
    xy,
)
from hippo_rules.render.wording import Wording

_RING, _LETTERS, _TRAIL = 222, 285, 172
_CARD_WIDTH, _CARD_HEIGHT = 56, 74
_PENALTIES_A_ROW = 6


def draw(
    view: hopp.View, words: Wording, legal: Sequence[hopp.Action], last: Sequence[hopp.Event]
) -> str:
    """Draw the table, with marks for the actions `legal` and the events `last`."""
    slots, seats = range(len(view.circle)), range(view.players)
    rows = max(1, -(-max(map(len, view.penalties)) // _PENALTIES_A_ROW))
    height = 42 + 42 * rows
    return frame.picture(
        view,
        words,
        facts=captions.circle_facts(view, words),
        board=[
            *_waterhole(),
            _pile(view),
            *(_slot(view, slot, words, legal) for slot in slots),
            node("g", *_last_move(view, last), *_bird(view), pointer_events="none"),
        ],
        panels=[_panel(view, seat, height, words, legal) for seat in seats],
        panel_height=height,
        alternative=[
            *(captions.card_caption(view, slot, words) for slot in slots if view.circle[slot]),
            *(", ".join([words.name(at), *captions.hand_facts(view, at, words)]) for at in seats),
        ],
    )


def _towards(view: hopp.View, slot: int) -> Point:
    """Point from the middle to a slot, one unit long. Slot 0 is at the top."""
    return -1j * cmath.rect(1, cmath.tau * slot / len(view.circle))


def _card_scale(view: hopp.View) -> float:
    return min(1.1, 19 / len(view.circle))


def _waterhole() -> Iterator[Element]:
    yield box(0, frame.BOARD, frame.BOARD, 20, fill="#e9cf94")
    for corner in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j):
        yield figure("reeds", 258 * corner, 66)
    yield disc(0, 301, fill="#bfe3e6")
    yield disc(0, 269, fill=SHALLOWS)
    yield disc(0, 250, fill=WATER)
    yield disc(0, 128, fill=DEEP, opacity=0.45)
    yield figure("clockwise", 0, 208)


def _pile(view: hopp.View) -> Element:
    cards = [
        group(depth * (2 - 3j) - 3 + 2j, *_card_back(), scale=1.15)
        for depth in range(min(view.pile_size, 4))
    ]
    count = group(
        36 + 40j, disc(0, 20, fill=PAPER, stroke=INK, stroke_width=2), label(view.pile_size, 0, 21)
    )
    return node("g", *(cards or [_outline()]), count)


def _outline() -> Element:
    dashes = {"stroke": WHITE, "stroke_width": 2, "stroke_dasharray": "3 7"}
    return box(0, _CARD_WIDTH, _CARD_HEIGHT, 9, fill=DEEP, **dashes)


def _card_back(turn: float = 0) -> list[Element]:
    card = box(0, _CARD_WIDTH, _CARD_HEIGHT, 9, fill="#17496b", stroke="#d8f0f5", stroke_width=2.5)
    return [group(0, card, turn=turn), figure("dozing", 0, 47)]


def _slot(view: hopp.View, slot: int, words: Wording, legal: Sequence[hopp.Action]) -> Element:
    value, outwards = view.circle[slot], _towards(view, slot)
    turn = 360 * slot / len(view.circle)
    if view.face_up[slot]:
        parts = [figure("jaws", 0, 100, turn), label(value, 0, 36 if (value or 0) < 10 else 30)]
    elif slot == captions.gap(view):
        parts = [group(0, _outline(), turn=turn)]
    else:
        parts = _card_back(turn)
        if value is not None:
            thought = disc(0, 16, fill=WHITE, stroke=INK, stroke_width=2, stroke_dasharray="2 4")
            parts.append(group(18 * outwards, thought, label(value, 0, 20, FAINT_INK)))
    actions = [a for a in legal if not isinstance(a, hopp.ReusePenalty) and a.slot == slot]
    if actions:
        parts.append(group(0, frame.legal_mark(0, _CARD_WIDTH, _CARD_HEIGHT, 9), turn=turn))
    return node(
        "g",
        node("title", text=captions.card_caption(view, slot, words)),
        group(_RING * outwards, *parts, scale=_card_scale(view)),
        label(letter(slot), _LETTERS * outwards - 1j, 22),
        data_slot=letter(slot),
        data_actions=offered(actions),
    )


def _bird(view: hopp.View) -> Iterator[Element]:
    if view.bird is not None:
        # It steps aside for a value that must stay readable.
        radius = _RING if view.circle[view.bird] is None else _RING - 44
        yield figure("bird", radius * _towards(view, view.bird) - 8j, 76 * _card_scale(view))


def _last_move(view: hopp.View, last: Sequence[hopp.Event]) -> Iterator[Element]:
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


def _token(view: hopp.View, name: str, slot: int, offset: Point) -> Element:
    return figure(name, offset * _towards(view, slot), 32)


def _hops(view: hopp.View, slots: Sequence[int]) -> Iterator[Element]:
    """Draw one bounce for each slot of the hop, inside the ring."""
    stops = [_TRAIL * _towards(view, slot) for slot in slots]
    bounces = [((here + there) * 0.38, there) for here, there in pairwise(stops)]
    if bounces:
        path = "".join(f"Q{xy(bend)} {xy(end)}" for bend, end in bounces)
        yield trail(f"M{xy(stops[0])}{path}", stops[-1], stops[-1] - bounces[-1][0])


def _panel(
    view: hopp.View, seat: int, height: int, words: Wording, legal: Sequence[hopp.Action]
) -> Element:
    score = words.say("hopp.board.score", score=view.scores[seat])
    content = [
        frame.badge(seat, 32 + 22j, 14),
        fitted(words.name(seat), 55 + 22j, 136, 22),
        fitted(score, 200 + 22j, 88, 19, FAINT_INK),
        figure("star", 32 + 59j, 30),
        fitted(str(view.points[seat]), 53 + 60j, 38, 24),
    ]
    for index, value in enumerate(view.penalties[seat]):
        row, column = divmod(index, _PENALTIES_A_ROW)
        actions = [action for action in legal if action == hopp.ReusePenalty(seat, value)]
        mark = [frame.legal_mark(0, 30, 39, 5)] if actions else []
        parts = [*mark, figure("jaws", 0, 48), label(value, 0, 19)]
        at = complex(110 + 33 * column, 58 + 42 * row)
        content.append(group(at, *parts, data_penalty=str(value), data_actions=offered(actions)))
    return frame.panel(view, seat, height, content)
