"""Hamsters vs. Hippos as a picture: a pond of lily pads, with flowers and hamsters on them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from hippo_rules import hamsters
from hippo_rules.core.notation import letter
from hippo_rules.hamsters import Action, Event, Pad, View
from hippo_rules.hamsters.board import all_pads
from hippo_rules.render import captions, draw, frame
from hippo_rules.render.draw import FAINT_INK, SHALLOWS, WHITE, Markup, Point, reused
from hippo_rules.render.wording import Wording

_POND = 520
_SHORE = 288
_PANEL_HEIGHT = 80
_LEGIBLE = 33  # Names and scores have 12 pixels if a picture of six players is 360 pixels high.


def picture(view: View, words: Wording, legal: Sequence[Action], last: Sequence[Event]) -> str:
    """Draw the table, with marks for the actions `legal` and the events `last`."""
    told = {pad: captions.pad_caption(view, pad, words) for pad in all_pads(view.pond_size)}
    notable = [p for p in told if view.tiles[p.row][p.column] or view.flowers[p.row][p.column]]
    return frame.picture(
        view,
        words,
        board=[
            _shore(view.pond_size),
            *_pads(view, told, legal),
            draw.node("g", *_last_move(view, last), pointer_events="none"),
        ],
        panels=[_panel(view, seat, words, legal) for seat in range(view.players)],
        panel_height=_PANEL_HEIGHT,
        alternative=[told[pad] for pad in notable],
    )


def _aim(action: Action) -> Pad | None:
    """Give the pad that a player would point at first for an action."""
    match action:
        case hamsters.Move(pad) | hamsters.Peek(pad) | hamsters.Shift(source=pad):
            return pad
    return None


def _centre(size: int, pad: Pad) -> Point:
    return (complex(pad.column + 0.5, pad.row + 0.5) / size - 0.5 - 0.5j) * _POND


@reused
def _shore(size: int) -> Markup:
    parts = [
        draw.box(0, frame.BOARD, frame.BOARD, 20, fill="#cfe3a1"),
        draw.box(0, _POND + 28, _POND + 28, 52, fill=SHALLOWS, stroke="#efe0b0", stroke_width=6),
        draw.box(0, _POND + 8, _POND + 8, 44, fill=draw.WATER),
        *(draw.figure("reeds", 277 * corner, 48) for corner in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)),
    ]
    for index in range(size):
        along = _centre(size, Pad(index, index)).real
        parts.append(draw.label(letter(index), complex(along, -_SHORE - 4), 22))
        parts.append(draw.label(index + 1, complex(-_SHORE - 2, along), 22))
    return draw.together(*parts)


def _pads(view: View, told: Mapping[Pad, str], legal: Sequence[Action]) -> Iterator[Markup]:
    aimed: dict[Pad | None, tuple[Action, ...]] = defaultdict(tuple)
    for action in legal:
        aimed[_aim(action)] += (action,)
    peekers: dict[Pad, tuple[int, ...]] = defaultdict(tuple)
    for seat, hamster in enumerate(view.hamsters):
        for pad in hamster.peeked:
            peekers[pad] += (seat,)
    riders = {hamster.pad: seat for seat, hamster in enumerate(view.hamsters)}
    for pad, caption in told.items():
        tile, flowers = view.tiles[pad.row][pad.column], view.flowers[pad.row][pad.column]
        actions, rider = aimed.get(pad, ()), riders.get(pad)
        if view.face_up[pad.row][pad.column]:
            face = _flipped(tile, rider)
        else:
            face = _leaf(pad, tile, flowers, rider, peekers.get(pad, ()), actions)
        yield _pad(view.pond_size, pad, caption, face, actions)


@reused
def _pad(size: int, pad: Pad, caption: str, face: Markup, actions: tuple[Action, ...]) -> Markup:
    """Place a pad's face, which is drawn in a square of 100, and let a click find it."""
    return draw.group(
        _centre(size, pad),
        draw.title(caption),
        draw.box(0, 100, 100, 0, fill="none", pointer_events="all"),
        face,
        scale=_POND / size / 100,
        data_pad=str(pad),
        data_actions=draw.offered(actions),
    )


@reused
def _flipped(tile: hamsters.Tile | None, rider: int | None) -> Markup:
    ground = draw.disc(0, 43, fill="#d7edf0", stroke=SHALLOWS, stroke_width=3)
    if rider is None:
        return draw.together(ground, draw.figure(f"tile-{tile}", 0, 72))
    return draw.together(
        ground, _hamster(rider, 0, 84), draw.group(-29 + 29j, *_inset(tile), scale=0.9)
    )


@reused
def _leaf(
    pad: Pad,
    tile: hamsters.Tile | None,
    flowers: int,
    rider: int | None,
    peekers: tuple[int, ...],
    actions: tuple[Action, ...],
) -> Markup:
    # Real pads do not line up. The angle comes from the place alone, so it tells nothing.
    leaf = draw.figure("pad", 0, 92, turn=(pad.row * 131 + pad.column * 77) % 360)
    riders = [] if rider is None else [_hamster(rider, 0, 84)]
    known = [draw.group(-23 + 23j, *_inset(tile), scale=1.25)] if tile else []
    return draw.together(
        leaf, *_legal_mark(actions), *_flowers(flowers), *riders, *_peekers(peekers), *known
    )


def _inset(tile: hamsters.Tile | None) -> list[Markup]:
    return [draw.chip(21), draw.figure(f"tile-{tile}", 0, 35)]


def _legal_mark(actions: Sequence[Action]) -> Iterator[Markup]:
    # A peek can aim at every face-down pad, so its mark is the quieter one.
    if any(not isinstance(action, hamsters.Peek) for action in actions):
        yield frame.legal_mark(0, 90, 90, 45)
    elif actions:
        dots = "0.1 8.93"  # Qt leaves out a dash of no length.
        yield draw.disc(0, 46, fill="none", stroke=WHITE, stroke_width=4, stroke_dasharray=dots)


def _flowers(count: int) -> list[Markup]:
    if count < 2:
        return [draw.figure("flower", 0, 50)] * count
    ground = draw.chip(15)
    pair = [draw.figure("flower", at, 44) for at in (-11 - 7j, 11 + 5j)]
    return [*pair, draw.group(29 + 29j, ground, draw.label(count, 0, 22))]


def _peekers(seats: Sequence[int]) -> list[Markup]:
    pitch = min(22, 52 / max(len(seats) - 1, 1))
    badges = [frame.badge(seat, -10 + pitch * index - 34j, 12) for index, seat in enumerate(seats)]
    return [draw.figure("eye", -33 - 34j, 28), *badges] if seats else []


@reused
def _hamster(seat: int, at: Point, size: float) -> Markup:
    body = draw.figure("hamster", 0, 100, color=frame.SEAT_COLORS[seat])
    return draw.group(at, body, frame.badge(seat, 31 + 33j, 19), scale=size / 100)


def _last_move(view: View, last: Sequence[Event]) -> Iterator[Markup]:
    deals = [index for index, event in enumerate(last) if isinstance(event, hamsters.RoundDealt)]
    size = view.pond_size
    pitch = _POND / size
    # What came before a deal happened on a pond that is gone.
    for event in last[max(deals, default=0) :]:
        match event:
            case hamsters.HamsterMoved(origin=None, pad=pad):
                yield from _arrow(_ashore(size, pad), _centre(size, pad), 0, 0.4 * pitch)
            case (
                hamsters.HamsterMoved(origin=Pad() as source, pad=target)
                | hamsters.FlowerShifted(source=source, target=target)
            ):
                start, end = _centre(size, source), _centre(size, target)
                yield from _arrow(start, end, 0.26 * pitch, 0.4 * pitch)
            case hamsters.HamsterLeft(pad=pad):
                yield from _arrow(_centre(size, pad), _ashore(size, pad), 0.26 * pitch, 0)
            case hamsters.PadPeeked(pad=pad) | hamsters.HamsterTrapped(pad=Pad() as pad):
                yield draw.disc(
                    _centre(size, pad), pitch / 2, fill="none", stroke=WHITE, stroke_width=4
                )


def _ashore(size: int, pad: Pad) -> Point:
    """Find the shore beside an edge pad, a little aslant so as to miss the coordinates."""
    at = _centre(size, pad)
    if abs(at.imag) >= abs(at.real):
        return complex(at.real + 30, _SHORE if at.imag > 0 else -_SHORE)
    return complex(_SHORE if at.real > 0 else -_SHORE, at.imag - 30)


def _arrow(start: Point, end: Point, skip: float, spare: float) -> Iterator[Markup]:
    """Draw an arrow that keeps out of a square around each end, where the pieces stand."""
    if way := end - start:
        heading = way / max(abs(way.real), abs(way.imag))
        tip = end - spare * heading
        yield draw.trail(f"M{draw.xy(start + skip * heading)}L{draw.xy(tip)}", tip, heading)


def _panel(view: View, seat: int, words: Wording, legal: Sequence[Action]) -> Markup:
    hamster = view.hamsters[seat]
    playing, place = captions.in_the_round(hamster), captions.whereabouts(view, seat, words)
    content = [
        draw.node("g", _hamster(seat, 35 + 26j, 48), opacity=None if playing else 0.55),
        frame.name(words, seat, 66 + 23j, 224, _LEGIBLE),
        draw.fitted(place, 14 + 62j, 136, 23, FAINT_INK, bold=False),
    ]
    counters = (("flower", "carried", hamster.carried), ("basket", "banked", hamster.banked))
    for at, (icon, kind, count) in enumerate(counters):
        content.append(_counter(at, icon, count, words.say(f"hamsters.board.{kind}", count=count)))
    steals = [each for each in legal if isinstance(each, hamsters.Steal) and each.victim == seat]
    return frame.panel(view, seat, _PANEL_HEIGHT, content, steals)


@reused
def _counter(column: int, icon: str, count: int, caption: str) -> Markup:
    number = draw.fitted(str(count), 16, 40, _LEGIBLE)
    return draw.group(
        164 + 72 * column + 58j, draw.title(caption), draw.figure(icon, 0, 28), number
    )
