"""What is legal in Hippo Hopp, and why the rest is not. Neither looks at a hidden card."""

from typing import assert_never

from hippo_rules.core.bitsets import each
from hippo_rules.core.checks import conform
from hippo_rules.core.notation import letter, no_action
from hippo_rules.core.refusals import Violation
from hippo_rules.hopp import refusals
from hippo_rules.hopp.actions import Action, PlaceBird, ReusePenalty, Reveal
from hippo_rules.hopp.board import all_slots, each_card, holds
from hippo_rules.hopp.physical import explain_name
from hippo_rules.hopp.state import State


def legal_actions(state: State) -> tuple[Action, ...]:
    """List what the seat to move may do: reveals by slot, then reuses by owner and value.

    The tuple is empty only when the game is over. In a physical game the actions name no card.
    """
    conform(state, State, "state")
    if (seat := state.to_move) is None:
        return ()
    if state.bird is None:
        return each(PlaceBird, all_slots(len(state.circle)))
    actions: tuple[Action, ...] = each(Reveal, state.face_down)
    for owner, held in enumerate(state.penalties):
        if held and owner != seat:
            actions += each_card(ReusePenalty, owner, held)
    return actions


def why_refused(state: State, action: Action) -> Violation | None:
    """Give the reason to refuse an action, or `None`. Both `apply` and `explain` ask here."""
    conform(state, State, "state")
    if not isinstance(action, Action):
        raise no_action("hopp", action)
    if state.to_move is None:
        return refusals.GAME_OVER()
    if state.bird is None and not isinstance(action, PlaceBird):
        return refusals.BIRD_NOT_PLACED()
    if isinstance(action, Reveal):
        if not holds(state.face_down, action.slot):
            missing = _off_the_circle(state, action.slot)
            return missing or refusals.CARD_FACE_UP(slot=letter(action.slot))
        return explain_name(state, action) if state.physical or action.value else None
    if isinstance(action, ReusePenalty):
        return _explain_reuse(state, action.owner, action.value)
    if isinstance(action, PlaceBird):
        placed = state.bird is not None
        return refusals.BIRD_ALREADY_PLACED() if placed else _off_the_circle(state, action.slot)
    assert_never(action)


def why_not_withdraw(state: State, seat: int) -> Violation | None:
    """Give the reason why a seat cannot withdraw, or `None`. It need not be that seat's turn."""
    if state.to_move is None:
        return refusals.GAME_OVER()
    return refusals.ALREADY_WITHDRAWN(seat=seat) if seat in state.withdrawn else None


def _explain_reuse(state: State, owner: int, value: int) -> Violation | None:
    if owner >= len(state.penalties):
        return refusals.NO_SUCH_OWNER(owner=owner)
    if owner == state.to_move:
        return refusals.OWN_PENALTY()
    if value not in state.penalties[owner]:
        return refusals.PENALTY_NOT_HELD(owner=owner, value=value)
    return None


def _off_the_circle(state: State, slot: int) -> Violation | None:
    if slot < len(state.circle):
        return None
    return refusals.NO_SUCH_SLOT(slot=letter(slot), last=letter(len(state.circle) - 1))
