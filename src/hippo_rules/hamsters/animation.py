"""Follow a game of Hamsters vs. Hippos event by event."""

from typing import Any, assert_never

import attrs

from hippo_rules.core.checks import conform
from hippo_rules.core.values import replaced
from hippo_rules.core.views import advanced, fits
from hippo_rules.hamsters import events, rules
from hippo_rules.hamsters.board import uniform, unmarked, with_cell
from hippo_rules.hamsters.events import Event
from hippo_rules.hamsters.pieces import Hamster, Phase, Status, Tile
from hippo_rules.hamsters.queries import unknown_tiles
from hippo_rules.hamsters.views import View, flipped_tiles

_Ending = events.RoundEnded | events.TieBreakStarted | events.RoundDealt | events.GameEnded


def advance(view: View, event: Event) -> View:
    """Give the view as it is after one more event, to animate an action.

    After all the events of an action, a spectator's view equals the next real one but for `step`.
    The result has no legal actions and no newly peeked tile: take those from the next real view.

    Raises:
        InvalidFormat: If the event cannot have happened on this table.
        InvalidSetup: If `view` is not a view of this game.
    """
    conform(view, View, "view")
    return advanced(view, event, Event, _changes)


def _changes(view: View, event: Event) -> dict[str, Any]:
    """Say for each event when it can happen, and which fields it changes."""
    seat, down, size = getattr(event, "seat", 0), unmarked(view.face_up), view.pond_size
    hamsters, hamster, moves = view.hamsters, view.hamsters[seat], seat == view.to_move
    here, playing = hamster.pad, hamster.status in rules.IN_THE_ROUND
    under = view.tiles[here.row][here.column] if here and moves else None

    def seated(changed: Hamster, **more: Any) -> dict[str, Any]:
        # The rules build hamsters unchecked, and an event from elsewhere may not fit.
        return {"hamsters": replaced(hamsters, seat, attrs.evolve(changed, **more))}

    match event:
        case events.TurnStarted():
            fits(playing)
            return {"to_move": seat, "phase": Phase.TURN, "moves_left": view.options.moves_per_turn}
        case events.HamsterMoved(origin=origin, pad=pad, moves_left=left):
            fits(moves and playing and left == rules.moves_left_after(view.phase, view.moves_left))
            fits(origin == here and pad in rules.destinations(hamster, down, size))
            moved = seated(hamster, pad=pad, status=Status.POND)
            return moved | {"phase": Phase.TURN, "moves_left": left}
        case events.FlowersHarvested(pad=pad, count=count):
            fits(pad == here and count == view.flowers[pad.row][pad.column])
            laden = seated(rules.carrying(hamster, count))
            return laden | {"flowers": with_cell(view.flowers, pad, 0)}
        case events.PadFlipped(pad=pad, tile=tile):
            fits(pad == here and pad in down and tile in _may_turn_up(view, under))
            tiles = with_cell(view.tiles, pad, tile)
            return {"tiles": tiles, "face_up": with_cell(view.face_up, pad, True)}
        case events.FlowersFound(count=count):
            fits(under and count == rules.LOTUS_FLOWERS.get(under))
            return seated(rules.carrying(hamster, count))
        case events.FlowersLost(count=count):
            fits(0 < count <= hamster.carried)
            return seated(rules.carrying(hamster, -count))
        case events.ChoiceOffered(tile=tile) | events.ChoiceLapsed(tile=tile):
            fits(tile is under and tile in rules.CHOICES)
            offered = isinstance(event, events.ChoiceOffered)
            return {"phase": rules.CHOICES[tile] if offered else Phase.TURN}
        case events.FlowerStolen(victim=victim):
            fits(moves and view.phase is Phase.STEAL and victim in rules.victims(hamsters, seat))
            robbed = tuple(map(attrs.evolve, rules.steal(hamsters, seat, victim)))
            return {"phase": Phase.TURN, "hamsters": robbed}
        case events.FlowerShifted(source=source, target=target):
            fits(moves and view.phase is Phase.SHIFT)
            fits(target in rules.open_neighbours(down, source))
            return {"phase": Phase.TURN, "flowers": rules.shift(view.flowers, source, target)}
        case events.PadPeeked(pad=pad, cost=cost):
            price = rules.peek_price(hamster, view.moves_left, view.options)
            fits(moves and pad in down and cost == (0 if view.phase is Phase.LOOKOUT else price))
            return seated(rules.peek(hamster, pad, cost)) | {"phase": Phase.TURN}
        case events.HamsterLeft(pad=pad, count=count):
            may = rules.may_leave(hamster, view.moves_left, size, view.options)
            fits(moves and may and (pad, count) == (here, hamster.carried))
            return seated(rules.board_exit(hamster))
        case events.HamsterEaten(pad=pad):
            fits(pad == here and under is Tile.HIPPO)
            return seated(hamster, pad=None, status=Status.EATEN)
        case events.HamsterTrapped(pad=pad):
            fits(playing and pad == here and rules.is_trapped(hamster, down, size))
            return seated(hamster, pad=None, status=Status.TRAPPED)
        case events.Withdrew():
            fits(seat not in view.withdrawn)
            # What the hamster carried goes with the next event, as it does after a hippo.
            out = seated(rules.withdrawal(hamster), carried=hamster.carried)
            return out | {"withdrawn": sorted((*view.withdrawn, seat))}
        case _:
            return _between_rounds(view, event)


def _between_rounds(view: View, event: _Ending) -> dict[str, Any]:
    hamsters, size = view.hamsters, view.pond_size
    over = rules.all_are_out(hamsters) or rules.hippos_end_round(hamsters, view.options)
    match event:
        case events.RoundEnded(number):
            fits(over and number == view.round)
            return {}
        case events.TieBreakStarted(leaders):
            fits(over and leaders == rules.scoring(hamsters, view.withdrawn).winners)
            return {}
        case events.RoundDealt(number, hippos, seats):
            fits((number, hippos) == (view.round + 1, rules.hippos_in_round(number, view.options)))
            fits(over and seats and set(seats) <= set(rules.staying(view.players, view.withdrawn)))
            return {
                "round": number,
                "tiles": uniform(size, None),
                "face_up": uniform(size, False),
                "flowers": rules.starting_flowers(size),
                "hamsters": rules.line_up(hamsters, seats),
            }
        case events.GameEnded(outcome):
            alone = rules.one_seat_left(view.players, view.withdrawn)
            fits((over or alone) and outcome.scores == view.scores)
            return {"phase": Phase.OVER, "to_move": None, "moves_left": 0, "outcome": outcome}
    assert_never(event)


def _may_turn_up(view: View, known: Tile | None) -> list[Tile]:
    if view.physical:  # Another seat's name for a tile overrules this seat's peeks.
        flipped = tuple(map(flipped_tiles, view.tiles, view.face_up))
        return unknown_tiles(attrs.evolve(view, tiles=flipped))
    return [known] if known else unknown_tiles(view)
