"""Hamsters vs. Hippos as a picture: a pond of lily pads, with flowers and hamsters on them."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from hippo_rules import hamsters
from hippo_rules.core.notation import letter
from hippo_rules.hamsters import Action, Event, Pad, View
from hippo_rules.render import captions, frame
from hippo_rules.render.drawing import (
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

_POND = 520
_SHORE = 288
_PANEL_HEIGHT = 84


def draw(view: View, words: Wording, legal: Sequence[Action], last: Sequence[Event]) -> str:
    """Draw the table, with marks for the actions `legal` and the events `last`."""
    sides = range(view.pond_size)
    pads = [Pad(row, column) for row in sides for column in sides]
    notable = [p for p in pads if view.tiles[p.row][p.column] or view.flowers[p.row][p.column]]
    aimed: dict[Pad | None, list[Action]] = {}
    for action in legal:
        aimed.setdefault(_aim(action), []).append(action)
    return frame.picture(
        view,
        words,
        facts=captions.round_facts(view, words),
        board=[
            *_shore(view),
            *(_pad(view, pad, words, aimed.get(pad, [])) for pad in pads),
            node("g", *_last_move(view, last), pointer_events="none"),
        ],
        panels=[_panel(view, seat, words, legal) for seat in range(view.players)],
        panel_height=_PANEL_HEIGHT,
        alternative=[
            *(captions.pad_caption(view, pad, words) for pad in notable),
            *(
                ", ".join(filter(None, [words.name(seat), *captions.hamster_facts(hamster, words)]))
                for seat, hamster in enumerate(view.hamsters)
            ),
        ],
    )


def _aim(action: Action) -> Pad | None:
    """Give the pad that a player would point at first for an action."""
    match action:
        case hamsters.Move(pad) | hamsters.Peek(pad) | hamsters.Shift(source=pad):
            return pad
    return None


def _centre(view: View, pad: Pad) -> Point:
    return (complex(pad.column + 0.5, pad.row + 0.5) / view.pond_size - 0.5 - 0.5j) * _POND


def _shore(view: View) -> Iterator[Element]:
    yield box(0, frame.BOARD, frame.BOARD, 20, fill="#cfe3a1")
    yield box(0, _POND + 28, _POND + 28, 52, fill=SHALLOWS, stroke="#efe0b0", stroke_width=6)
    yield box(0, _POND + 8, _POND + 8, 44, fill=WATER)
    for corner in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j):
        yield figure("reeds", 277 * corner, 48)
    for index in range(view.pond_size):
        along = _centre(view, Pad(index, index)).real
        yield label(letter(index), complex(along, -_SHORE - 4), 22)
        yield label(index + 1, complex(-_SHORE - 2, along), 22)


def _pad(view: View, pad: Pad, words: Wording, actions: Sequence[Action]) -> Element:
    """Draw a pad and all that is on it, in a square of 100 that is then scaled to the pond."""
    tile, flowers = view.tiles[pad.row][pad.column], view.flowers[pad.row][pad.column]
    riders = [_hamster(seat, 0, 84) for seat, it in enumerate(view.hamsters) if it.pad == pad]
    if view.face_up[pad.row][pad.column]:
        parts = [disc(0, 43, fill="#d7edf0", stroke=SHALLOWS, stroke_width=3)]
        if riders:
            parts += [*riders, group(-29 + 29j, *_inset(tile), scale=0.9)]
        else:
            parts.append(figure(f"tile-{tile}", 0, 72))
    else:
        # Real pads do not line up. The angle comes from the place alone, so it tells nothing.
        leaf = figure("pad", 0, 92, turn=(pad.row * 131 + pad.column * 77) % 360)
        parts = [leaf, *_legal_mark(actions), *_flowers(flowers), *riders, *_peekers(view, pad)]
        if tile:
            parts.append(group(-23 + 23j, *_inset(tile), scale=1.25))
    return group(
        _centre(view, pad),
        node("title", text=captions.pad_caption(view, pad, words)),
        box(0, 100, 100, 0, fill="none", pointer_events="all"),
        *parts,
        scale=_POND / view.pond_size / 100,
        data_pad=str(pad),
        data_actions=offered(actions),
    )


def _inset(tile: hamsters.Tile | None) -> list[Element]:
    return [disc(0, 21, fill=PAPER, stroke=INK, stroke_width=2), figure(f"tile-{tile}", 0, 35)]


def _legal_mark(actions: Sequence[Action]) -> Iterator[Element]:
    # A peek can aim at every face-down pad, so its mark is the quieter one.
    if any(not isinstance(action, hamsters.Peek) for action in actions):
        yield frame.legal_mark(0, 90, 90, 45)
    elif actions:
        yield disc(0, 46, fill="none", stroke=WHITE, stroke_width=4, stroke_dasharray="0 9.03")


def _flowers(count: int) -> list[Element]:
    if count < 2:
        return [figure("flower", 0, 50)] * count
    ground = disc(0, 15, fill=PAPER, stroke=INK, stroke_width=2)
    pair = [figure("flower", at, 44) for at in (-11 - 7j, 11 + 5j)]
    return [*pair, group(29 + 29j, ground, label(count, 0, 22))]


def _peekers(view: View, pad: Pad) -> list[Element]:
    seats = [seat for seat, hamster in enumerate(view.hamsters) if pad in hamster.peeked]
    pitch = min(22, 52 / max(len(seats) - 1, 1))
    badges = [frame.badge(seat, -10 + pitch * index - 34j, 12) for index, seat in enumerate(seats)]
    return [figure("eye", -33 - 34j, 28), *badges] if seats else []


def _hamster(seat: int, at: Point, size: float) -> Element:
    body = figure("hamster", 0, 100, color=frame.SEAT_COLORS[seat])
    return group(at, body, frame.badge(seat, 31 + 33j, 19), scale=size / 100)


def _last_move(view: View, last: Sequence[Event]) -> Iterator[Element]:
    deals = [index for index, event in enumerate(last) if isinstance(event, hamsters.RoundDealt)]
    pitch = _POND / view.pond_size
    # What came before a deal happened on a pond that is gone.
    for event in last[max(deals, default=0) :]:
        match event:
            case hamsters.HamsterMoved(origin=None, pad=pad):
                yield from _arrow(_ashore(view, pad), _centre(view, pad), 0, 0.4 * pitch)
            case (
                hamsters.HamsterMoved(origin=Pad() as source, pad=target)
                | hamsters.FlowerShifted(source=source, target=target)
            ):
                start, end = _centre(view, source), _centre(view, target)
                yield from _arrow(start, end, 0.26 * pitch, 0.4 * pitch)
            case hamsters.HamsterLeft(pad=pad):
                yield from _arrow(_centre(view, pad), _ashore(view, pad), 0.26 * pitch, 0)
            case hamsters.PadPeeked(pad=pad) | hamsters.HamsterTrapped(pad=Pad() as pad):
                yield disc(_centre(view, pad), pitch / 2, fill="none", stroke=WHITE, stroke_width=4)


def _ashore(view: View, pad: Pad) -> Point:
    """Find the shore beside an edge pad, a little aslant so as to miss the coordinates."""
    at = _centre(view, pad)
    if abs(at.imag) >= abs(at.real):
        return complex(at.real + 30, _SHORE if at.imag > 0 else -_SHORE)
    return complex(_SHORE if at.real > 0 else -_SHORE, at.imag - 30)


def _arrow(start: Point, end: Point, skip: float, spare: float) -> Iterator[Element]:
    """Draw an arrow that keeps out of a square around each end, where the pieces stand."""
    if way := end - start:
        heading = way / max(abs(way.real), abs(way.imag))
        tip = end - spare * heading
        yield trail(f"M{xy(start + skip * heading)}L{xy(tip)}", tip, heading)


def _panel(view: View, seat: int, words: Wording, legal: Sequence[Action]) -> Element:
    hamster = view.hamsters[seat]
    playing = captions.in_the_round(hamster)
    content = [
        node("g", _hamster(seat, 42 + 41j, 62), opacity=None if playing else 0.55),
        fitted(words.name(seat), 82 + 28j, 134, 22),
        fitted(captions.whereabouts(hamster, words), 82 + 57j, 134, 18, FAINT_INK, bold=False),
    ]
    tallies = (("flower", "carried", hamster.carried), ("basket", "banked", hamster.banked))
    for row, (icon, kind, count) in enumerate(tallies):
        caption = node("title", text=words.say(f"hamsters.board.{kind}", count=count))
        tally = [caption, figure(icon, 0, 30), fitted(str(count), 19 + 1j, 34, 22)]
        content.append(group(complex(236, 25 + 34 * row), *tally))
    actions = [action for action in legal if action == hamsters.Steal(seat)]
    return frame.panel(view, seat, _PANEL_HEIGHT, content, actions)
