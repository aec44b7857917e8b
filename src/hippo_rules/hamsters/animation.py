"""Follow a game of Hamsters vs. Hippos event by event."""

from typing import Any, assert_never

import attrs

from hippo_rules.core.checks import conform
from hippo_rules.core.values import replaced
from hippo_rules.core.views import advanced
from hippo_rules.hamsters import events, rules
from hippo_rules.hamsters.board import uniform, with_cell
from hippo_rules.hamsters.events import Event
from hippo_rules.hamsters.pieces import Hamster, Phase, Status, Tile
from hippo_rules.hamsters.queries import unknown_tiles
from hippo_rules.hamsters.views import View, face_down_pads, flipped_tiles


def advance(view: View, event: Event) -> View:
    """Give the view as it is after one more event, to animate an action.

    After all the events of an action, a spectator's view equals the next real one but for `step`.
    The result has no legal actions and no newly peeked tile: take those from the next real view.

    Raises:
        InvalidFormat: If the event cannot have happened on this table.
        InvalidSetup: If `view` is not a view of this game.
    """
    conform(view, View, "view")
    return advanced(view, event, Event, _fits, _changes)


def _fits(view: View, event: Event) -> object:
    seat, down, size = getattr(event, "seat", 0), face_down_pads(view), view.pond_size
    hamster, moves = view.hamsters[seat], seat == view.to_move
    here, playing = hamster.pad, hamster.status in rules.IN_THE_ROUND
    under = view.tiles[here.row][here.column] if here and moves else None
    match event:
        case events.TurnStarted():
            return playing
        case events.HamsterMoved(origin=origin, pad=pad, moves_left=left):
            counted = left == rules.moves_left_after(view.phase, view.moves_left)
            reached = origin == here and pad in rules.destinations(hamster, down, size)
            return moves and playing and counted and reached
        case events.FlowersHarvested(pad=pad, count=count):
            return pad == here and count == view.flowers[pad.row][pad.column]
        case events.PadFlipped(pad=pad, tile=tile):
            arrived = pad == here and pad in down
            if view.physical:  # Another seat's name for a tile overrules this seat's peeks.
                flipped = tuple(map(flipped_tiles, view.tiles, view.face_up))
                view, under = attrs.evolve(view, tiles=flipped), None
            return arrived and tile in ([under] if under else unknown_tiles(view))
        case events.FlowersFound(count=count):
            return under and count == rules.LOTUS_FLOWERS.get(under)
        case events.FlowersLost(count=count):
            return 0 < count <= hamster.carried
        case events.ChoiceOffered(tile=tile) | events.ChoiceLapsed(tile=tile):
            return tile is under and tile in rules.CHOICES
        case events.FlowerStolen(victim=victim):
            carries = victim in rules.victims(view.hamsters, seat)
            return moves and view.phase is Phase.STEAL and carries
        case events.FlowerShifted(source=source, target=target):
            beside = target in rules.open_neighbours(down, source)
            return moves and view.phase is Phase.SHIFT and beside
        case events.PadPeeked(pad=pad, cost=cost):
            price = rules.peek_price(hamster, view.moves_left, view.options)
            return moves and pad in down and cost == (0 if view.phase is Phase.LOOKOUT else price)
        case events.HamsterLeft(pad=pad, count=count):
            may = rules.may_leave(hamster, view.moves_left, size, view.options)
            return moves and may and (pad, count) == (here, hamster.carried)
        case events.HamsterEaten(pad=pad):
            return pad == here and under is Tile.HIPPO
        case events.HamsterTrapped(pad=pad):
            return playing and pad == here and rules.is_trapped(hamster, down, size)
        case events.RoundEnded(number):
            return number == view.round and _round_is_over(view)
        case events.TieBreakStarted(leaders):
            best = rules.scoring(view.hamsters, view.withdrawn).winners
            return leaders == best and _round_is_over(view)
        case events.RoundDealt(number, hippos, seats):
            due = view.round + 1, rules.hippos_in_round(number, view.options)
            seated = seats and set(seats) <= set(rules.staying(view.players, view.withdrawn))
            return (number, hippos) == due and seated and _round_is_over(view)
        case events.GameEnded(outcome):
            alone = rules.one_seat_left(view.players, view.withdrawn)
            return outcome.scores == view.scores and (alone or _round_is_over(view))
        case events.Withdrew():
            return seat not in view.withdrawn
    assert_never(event)


def _round_is_over(view: View) -> bool:
    return rules.all_are_out(view.hamsters) or rules.hippos_end_round(view.hamsters, view.options)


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
        case events.ChoiceLapsed():
            return {"phase": Phase.TURN}
        case events.Withdrew(seat):
            # What the hamster carried goes with the next event, as it does after a hippo.
            out = attrs.evolve(rules.withdrawal(hamsters[seat]), carried=hamsters[seat].carried)
            return {"withdrawn": sorted((*view.withdrawn, seat)), **seated(seat, out)}
        case events.RoundEnded() | events.TieBreakStarted():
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
    assert_never(event)
