"""What a client of Hamsters vs. Hippos can ask of its view, without the referee."""

import attrs

from hippo_rules.core.checks import conform
from hippo_rules.core.notation import no_action
from hippo_rules.core.refusals import Violation
from hippo_rules.hamsters import legality, refusals
from hippo_rules.hamsters.actions import Action, Move, Peek
from hippo_rules.hamsters.building import changed
from hippo_rules.hamsters.pieces import Tile
from hippo_rules.hamsters.state import State, build_state, check_state
from hippo_rules.hamsters.views import View, face_down_pads


def explain(state: State | View, action: Action) -> Violation | None:
    """Say why an action of the seat to move is refused, or return `None` if it is legal.

    It takes a state or that seat's view, and both give the same answer. The one exception is in a
    physical game: a view cannot refuse a name that contradicts another seat's peek.

    Raises:
        InvalidFormat: If `action` is not an action of this game.
        InvalidSetup: If the view shows an impossible position.
    """
    if not isinstance(state, View):
        return legality.explain(state, action)
    if not isinstance(action, Action):
        raise no_action("hamsters", action)
    if state.outcome:  # It may have ended with a resignation, of which no state knows.
        return refusals.GAME_OVER()
    return legality.explain(changed(position(state), physical=state.physical), action)


def possible_names(view: View, action: Action) -> tuple[Tile, ...]:
    """List the tiles that an action may turn up in a physical game, as far as the view knows.

    A move needs one of these names, and a peek may have one. The tuple is empty if the view
    shows the tile, or if the action turns up none.
    """
    explain(conform(view, View, "view"), action)
    if not isinstance(action, Move | Peek) or action.tile:
        return ()
    tiles = tuple(tile for tile in Tile if not explain(view, attrs.evolve(action, tile=tile)))
    return () if tiles and view.tiles[action.pad.row][action.pad.column] else tiles


def position(view: View) -> State:
    """Give the table that a view shows, as a physical game in which all else is unknown.

    Raises:
        InvalidSetup: If the view is that of no table, or offers an action that is not legal there.
    """
    state = build_state(
        options=conform(view, View, "view").options,
        round=view.round,
        pond=view.tiles,
        face_down=face_down_pads(view),
        flowers=view.flowers,
        hamsters=view.hamsters,
        phase=view.phase,
        to_move=view.to_move,
        moves_left=view.moves_left,
        step=view.step,
        seed=0,
        next_ponds=(),
        physical=True,
    )
    if not view._is_trusted():
        view._check_not_given_up()
        check_state(state)
        view._check_offer(legality.legal_actions(state))
    return state
