"""A physical game of Hamsters vs. Hippos: the library is told each tile that is seen."""

from hippo_rules.core.refusals import Violation
from hippo_rules.hamsters import refusals, rules
from hippo_rules.hamsters.actions import Move, Peek
from hippo_rules.hamsters.board import with_cell
from hippo_rules.hamsters.state import State
from hippo_rules.hamsters.unchecked import changed


def explain_name(state: State, action: Move | Peek) -> Violation | None:
    """Say what is wrong with the name, or the lack of one, in an action that the rules allow.

    It is asked in a physical game, and about any action that names a tile.
    """
    pad, tile = action.pad, action.tile
    if not state.physical:
        return refusals.NOT_PHYSICAL()
    known = state.pond[pad.row][pad.column]
    if tile is None:
        # Whether another seat has named its peek is that seat's secret.
        seen = known and pad in state.hamsters[state.to_move or 0].peeked
        return None if seen or isinstance(action, Peek) else refusals.NAME_NEEDED(pad=str(pad))
    if known:
        return None if tile is known else refusals.NAME_DIFFERS(pad=str(pad))
    count = rules.round_deck(state.round, state.options).count(tile)
    if sum([row.count(tile) for row in state.pond]) < count:
        return None
    return refusals.NONE_LEFT(tile=tile.value, count=count)


def named(state: State, action: Move | Peek) -> State:
    """Write down the tile that an action names. From there on, the rules are as in any game."""
    return changed(state, pond=with_cell(state.pond, action.pad, action.tile))
