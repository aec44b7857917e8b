"""Follow a game of Hippo Hopp event by event."""

from collections.abc import Iterable
from typing import Any

from hippo_rules.core.animation import advanced
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, mismatch
from hippo_rules.core.values import replaced
from hippo_rules.hopp import events, rules
from hippo_rules.hopp.events import Event
from hippo_rules.hopp.state import Phase
from hippo_rules.hopp.views import View


def advance(view: View, event: Event) -> View:
    """Show the table after one event.

    Folding an action's events over a spectator's view gives the next one, `step` aside. The
    result has no legal actions: take those from the next real view.

    Raises:
        InvalidFormat: If the event cannot have happened on this table.
    """
    conform(view, View, "view")
    return advanced(view, event, _changes)


def _changes(view: View, event: Event) -> dict[str, Any]:
    match event:
        case events.CircleHidden():
            return {"phase": Phase.TURN, **_turned_down(view, rules.memorise(view.circle))}
        case events.BirdPlaced(slot=slot):
            return {"bird": slot}
        case events.TurnStarted(seat):
            return {"to_move": seat}
        case events.CardRevealed(slot=slot, value=value):
            circle = replaced(view.circle, slot, value)
            return {"circle": circle, "face_up": replaced(view.face_up, slot, True)}
        case events.PenaltyReused(owner=owner, value=value):
            penalties, discarded = rules.penalty_reuse(view.penalties, view.discarded, owner, value)
            return {"penalties": penalties, "discarded": discarded}
        case events.BirdHopped(path=path):
            return {"bird": path[-1]}
        case events.PointsCapped():
            return {}
        case events.PointsScored(seat, points=points):
            return {"points": replaced(view.points, seat, view.points[seat] + points)}
        case events.BirdCaught(seat, slot, value):
            circle = replaced(view.circle, slot, value)
            circle, penalties = rules.take_penalty(circle, view.penalties, seat, slot)
            face_up = replaced(view.face_up, slot, False)
            return {"circle": circle, "penalties": penalties, "face_up": face_up}
        case events.CardsTurnedBack(slots):
            return _turned_down(view, slots)
        case events.GapRefilled():
            return {"pile_size": view.pile_size - 1}
        case events.GameEnded(outcome):
            return {"phase": Phase.OVER, "to_move": None, "outcome": outcome}
    raise InvalidFormat(mismatch("event", "an event of hopp", event))


def _turned_down(view: View, slots: Iterable[int]) -> dict[str, Any]:
    circle, face_up = list(view.circle), list(view.face_up)
    for slot in slots:
        face_up[slot] = False
        if not view.recall:
            circle[slot] = None
    return {"circle": circle, "face_up": face_up}
