"""What a client of Hippo Hopp can ask of its view, without the referee."""

from hippo_rules.core.checks import conform, require
from hippo_rules.core.notation import no_action
from hippo_rules.core.refusals import Violation
from hippo_rules.hopp import legality, refusals
from hippo_rules.hopp.actions import Action, Reveal
from hippo_rules.hopp.board import NO_SLOTS, including
from hippo_rules.hopp.building import changed
from hippo_rules.hopp.state import State, build_state, check_state
from hippo_rules.hopp.views import View, face_down_slots


def explain(state: State | View, action: Action) -> Violation | None:
    """Say why an action of the seat to move is refused, or return `None` if it is legal.

    It takes a state or a view, and both give the same answer. The one exception is in a physical
    game: a view cannot refuse a name that contradicts a card which it does not show.

    Raises:
        InvalidFormat: If `action` is not an action of this game.
        InvalidSetup: If the view shows an impossible position.
    """
    if not isinstance(state, View):
        return legality.explain(state, action)
    if not isinstance(action, Action):
        raise no_action("hopp", action)
    if state.outcome:  # It may have ended with a resignation, of which no state knows.
        return refusals.GAME_OVER()
    physical, unnamed = state.unnamed is not None, state.unnamed or NO_SLOTS
    return legality.explain(changed(position(state), physical=physical, unseen=unnamed), action)


def possible_names(view: View, action: Action) -> tuple[int, ...]:
    """List the values that the card of an action may have, if a physical game needs its name.

    The tuple is empty if no name is needed. A view with `recall` gives the exact list.
    """
    violation = explain(conform(view, View, "view"), action)
    if not (isinstance(action, Reveal) and violation and violation.code == "name-needed"):
        return ()
    values = dict.fromkeys(view.options.deck)
    return tuple(value for value in values if not explain(view, Reveal(action.slot, value)))


def position(view: View) -> State:
    """Give the table that a view shows, as a physical game in which all else is unknown.

    Raises:
        InvalidSetup: If the view is that of no table, or offers an action that is not legal there.
    """
    face_down = face_down_slots(conform(view, View, "view"))
    require(view.pile_size <= len(view.options.deck), "the cards must add up to the deck")
    state = build_state(
        options=view.options,
        circle=view.circle,
        face_down=face_down,
        unseen=including(NO_SLOTS, [slot for slot in face_down if view.circle[slot] is None]),
        pile=(None,) * view.pile_size,
        bird=view.bird,
        points=view.points,
        penalties=view.penalties,
        discarded=view.discarded,
        to_move=view.to_move,
        step=view.step,
        physical=True,
    )
    if not view._is_trusted():
        view._check_not_given_up()
        check_state(state)
        require(view.phase is state.phase, "the phase must follow from the bird and the turn")
        view._check_offer(legality.legal_actions(state))
    return state
