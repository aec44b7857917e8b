"""Follow a game of Hamsters vs. Hippos event by event."""

from typing import Any

import attrs

from hippo_rules.core.animation import advanced
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, mismatch
from hippo_rules.core.values import replaced
from hippo_rules.hamsters import events, rules
from hippo_rules.hamsters.board import uniform, with_cell
from hippo_rules.hamsters.events import Event
from hippo_rules.hamsters.pieces import Hamster, Phase, Status
from hippo_rules.hamsters.views import View


def advance(view: View, event: Event) -> View:
    """Show the table after one event.

    Folding an action's events over a spectator's view gives the next one, `step` aside. The
    result has no legal actions and no newly peeked tile: take those from the next real view.

    Raises:
        InvalidFormat: If the event cannot have happened on this table.
    """
    conform(view, View, "view")
    return advanced(view, event, _changes)


def _changes(view: View, event: Event) -> dict[str, Any]:
    hamsters, size = view.hamsters, view.pond_size

    def seated(seat: int, hamster: Hamster) -> dict[str, Any]:
        # The rules build hamsters unchecked, and an event from elsewhere may not fit.
        return {"hamsters": replaced(hamsters, seat, attrs.evolve(hamster))}

    match event:
        case events.TurnStarted(seat):
            return {"to_move": seat, "phase": Phase.TURN, "moves_left": view.options.moves_per_turn}
        case events.HamsterMoved(seat, pad=pad, moves_left=moves_left):
            moved = attrs.evolve(hamsters[seat], pad=pad, status=Status.POND)
            return {"phase": Phase.TURN, "moves_left": moves_left, **seated(seat, moved)}
        case events.FlowersHarvested(seat, pad, count):
            laden = rules.carrying(hamsters[seat], count)
            return {"flowers": with_cell(view.flowers, pad, 0), **seated(seat, laden)}
        case events.PadFlipped(pad=pad, tile=tile):
            tiles = with_cell(view.tiles, pad, tile)
            return {"tiles": tiles, "face_up": with_cell(view.face_up, pad, True)}
        case events.FlowersFound(seat, count):
            return seated(seat, rules.carrying(hamsters[seat], count))
        case events.FlowersLost(seat, count):
            return seated(seat, rules.carrying(hamsters[seat], -count))
        case events.ChoiceOffered(tile=tile):
            return {"phase": rules.CHOICES[tile]}
        case events.FlowerStolen(seat, victim):
            robbed = tuple(map(attrs.evolve, rules.steal(hamsters, seat, victim)))
            return {"phase": Phase.TURN, "hamsters": robbed}
        case events.FlowerShifted(source=source, target=target):
            return {"phase": Phase.TURN, "flowers": rules.shift(view.flowers, source, target)}
        case events.PadPeeked(seat, pad, cost):
            return {"phase": Phase.TURN, **seated(seat, rules.peek(hamsters[seat], pad, cost))}
        case events.HamsterLeft(seat):
            return seated(seat, rules.board_exit(hamsters[seat]))
        case events.HamsterEaten(seat):
            return seated(seat, attrs.evolve(hamsters[seat], pad=None, status=Status.EATEN))
        case events.HamsterTrapped(seat):
            return seated(seat, attrs.evolve(hamsters[seat], pad=None, status=Status.TRAPPED))
        case events.ChoiceLapsed() | events.RoundEnded() | events.TieBreakStarted():
            return {}
        case events.RoundDealt(number, seats=seats):
            return {
                "round": number,
                "tiles": uniform(size, None),
                "face_up": uniform(size, False),
                "flowers": rules.starting_flowers(size),
                "hamsters": rules.line_up(hamsters, seats),
            }
        case events.GameEnded(outcome):
            return {"phase": Phase.OVER, "to_move": None, "moves_left": 0, "outcome": outcome}
    raise InvalidFormat(mismatch("event", "an event of hamsters", event))
