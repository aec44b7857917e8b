"""A physical game of Hamsters vs. Hippos: the library is told each tile that is seen.

A name is checked only against what its seat may see, or a refusal would betray another seat's peek.
Where it contradicts such a peek, the newer name counts.
"""

from hippo_rules.core.refusals import Violation
from hippo_rules.hamsters import refusals, rules
from hippo_rules.hamsters.actions import Move, Peek
from hippo_rules.hamsters.board import Pad, with_cell
from hippo_rules.hamsters.pieces import Tile
from hippo_rules.hamsters.state import State
from hippo_rules.hamsters.unchecked import changed


def explain_name(state: State, action: Move | Peek) -> Violation | None:
    """Say what is wrong with the name, or the lack of one, in an action that the rules allow.

    It is asked in a physical game, and about any action that names a tile.
    """
    pad, tile = action.pad, action.tile
    if not state.physical:
        return refusals.NOT_PHYSICAL()
    if pad in _own_peeks(state) and (known := state.pond[pad.row][pad.column]):
        return None if tile is None or tile is known else refusals.NAME_DIFFERS(pad=str(pad))
    if tile is None:
        return None if isinstance(action, Peek) else refusals.NAME_NEEDED(pad=str(pad))
    if _copy_is_left(state, tile) or _named_in_secret(state, tile):
        return None
    count = rules.round_deck(state.round, state.options).count(tile)
    return refusals.NONE_LEFT(tile=tile.value, count=count)


def named(state: State, pad: Pad, tile: Tile) -> State:
    """Write down the tile that an action names. From there on, the rules are as in any game."""
    pond = with_cell(state.pond, pad, tile)
    if overruled := overruled_peek(state, pad, tile):
        pond = with_cell(pond, overruled, None)
    return changed(state, pond=pond)


def overruled_peek(state: State, pad: Pad, tile: Tile) -> Pad | None:
    """Find a peek of another seat that must lose its name, as the deck has no more of this tile."""
    if state.pond[pad.row][pad.column] is tile or _copy_is_left(state, tile):
        return None
    return _named_in_secret(state, tile)[0]


def _copy_is_left(state: State, tile: Tile) -> bool:
    in_deck = rules.round_deck(state.round, state.options).count(tile)
    return sum([row.count(tile) for row in state.pond]) < in_deck


def _named_in_secret(state: State, tile: Tile) -> list[Pad]:
    hidden = [pad for pad in state.face_down if pad not in _own_peeks(state)]
    return [pad for pad in hidden if state.pond[pad.row][pad.column] is tile]


def _own_peeks(state: State) -> tuple[Pad, ...]:
    assert state.to_move is not None
    return state.hamsters[state.to_move].peeked
