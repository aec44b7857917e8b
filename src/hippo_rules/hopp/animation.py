"""Follow a game of Hippo Hopp event by event."""

from collections.abc import Iterable
from typing import Any, assert_never

from hippo_rules.core.checks import conform
from hippo_rules.core.values import replaced
from hippo_rules.core.views import advanced, fits
from hippo_rules.hopp import events, rules
from hippo_rules.hopp.board import clockwise
from hippo_rules.hopp.events import Event
from hippo_rules.hopp.physical import cards_left
from hippo_rules.hopp.state import Phase
from hippo_rules.hopp.views import View


def advance(view: View, event: Event) -> View:
    """Give the view as it is after one more event, to animate an action.

    After all the events of an action, a spectator's view equals the next real one but for `step`.
    The result has no legal actions: take those from the next real view.

    Raises:
        InvalidFormat: If the event cannot have happened on this table.
        InvalidSetup: If `view` is not a view of this game.
    """
    conform(view, View, "view")
    return advanced(view, event, Event, _changes)


def _is_due(view: View, event: Event) -> bool:
    if isinstance(event, events.Withdrew):
        return event.seat not in view.withdrawn
    if rules.one_seat_left(view.players, view.withdrawn):
        return isinstance(event, events.GameEnded)
    if view.to_move in view.withdrawn:
        following = rules.next_seat(view.to_move, view.players, view.withdrawn)
        return event == events.TurnStarted(following)
    if view.phase is Phase.MEMORISE or isinstance(event, events.CircleHidden):
        return view.phase is Phase.MEMORISE and isinstance(event, events.CircleHidden)
    if isinstance(event, events.TurnStarted):
        return view.bird is not None and event.seat not in view.withdrawn
    if getattr(event, "seat", view.to_move) != view.to_move:
        return False
    if view.bird is None or isinstance(event, events.BirdPlaced):
        return view.bird is None and isinstance(event, events.BirdPlaced)
    return not isinstance(event, events.GameEnded) or (view.gap is not None and not view.pile_size)


def _changes(view: View, event: Event) -> dict[str, Any]:
    """Say for each event when it can happen, and which fields it changes."""
    fits(_is_due(view, event))
    match event:
        case events.CircleHidden():
            return {"phase": Phase.TURN, **_turned_down(view, rules.hidden_after_look(view.circle))}
        case events.BirdPlaced(slot=slot):
            return {"bird": slot}
        case events.TurnStarted(seat):
            return {"to_move": seat}
        case events.CardRevealed(slot=slot, value=value):
            left = cards_left(view.options.deck, view.circle, view.discarded, *view.penalties)
            fits(value == view.circle[slot] if view.circle[slot] else left[value] > 0)
            fits(not view.face_up[slot] and view.gap is None)
            circle = replaced(view.circle, slot, value)
            face_up = replaced(view.face_up, slot, True)
            return {"circle": circle, "face_up": face_up, "unseen": view.unseen - [slot]}
        case events.PenaltyReused(seat, owner, value):
            fits(owner != seat)
            penalties, discarded = rules.penalty_reuse(view.penalties, view.discarded, owner, value)
            return {"penalties": penalties, "discarded": discarded}
        case events.BirdHopped(start, path):
            fits(start == view.bird and path == clockwise(start, len(path), len(view.circle)))
            return {"bird": path[-1]}
        case events.PointsCapped(passed=passed, cap=cap):
            fits(cap == view.options.reuse_cap < passed)
            return {}
        case events.PointsScored(seat, slots, points):
            fits(points <= len(slots) and all(view.face_up[slot] for slot in slots))
            return {"points": replaced(view.points, seat, view.points[seat] + points)}
        case events.BirdCaught(seat, slot, value):
            fits(slot == view.bird and view.face_up[slot] and view.circle[slot] == value)
            circle, penalties = rules.take_penalty(view.circle, view.penalties, seat, slot)
            face_up = replaced(view.face_up, slot, False)
            return {"circle": circle, "penalties": penalties, "face_up": face_up}
        case events.CardsTurnedBack(slots):
            fits(view.gap is not None and all(view.face_up[slot] for slot in slots))
            return _turned_down(view, slots)
        case events.GapRefilled(slot):
            fits(slot == view.gap)
            return {"pile_size": view.pile_size - 1, "unseen": view.unseen | [slot]}
        case events.GameEnded(outcome):
            fits(outcome.scores == view.scores)
            return {"phase": Phase.OVER, "to_move": None, "outcome": outcome}
        case events.Withdrew(seat):
            return {"withdrawn": rules.withdrawal(view.withdrawn, seat)}
    assert_never(event)


def _turned_down(view: View, slots: Iterable[int]) -> dict[str, Any]:
    circle, face_up = list(view.circle), list(view.face_up)
    for slot in slots:
        face_up[slot] = False
        if not view.recall:
            circle[slot] = None
    return {"circle": circle, "face_up": face_up}
