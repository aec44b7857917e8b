"""What is legal in Hippo Hopp, and why the rest is not. Neither looks at a hidden card."""

from functools import lru_cache

from hippo_rules.core.errors import InvalidFormat, InvalidSetup, mismatch
from hippo_rules.core.notation import letter
from hippo_rules.core.refusals import Violation
from hippo_rules.hopp import refusals
from hippo_rules.hopp.actions import Action, PlaceBird, ReusePenalty, Reveal
from hippo_rules.hopp.board import MOST_SLOTS, for_each_slot, holds
from hippo_rules.hopp.state import State

_reveals = for_each_slot(Reveal)
_reuse = lru_cache(maxsize=100)(ReusePenalty)
_ACTIONS = (Reveal, ReusePenalty, PlaceBird)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List what the seat to move may do: reveals by slot, then reuses by owner and value.

    The tuple is empty only when the game is over.
    """
    if not isinstance(state, State):
        raise InvalidSetup(mismatch("state", "hopp.State", state))
    if (seat := state.to_move) is None:
        return ()
    if state.bird is None:
        return _placements(len(state.circle))
    reuses: tuple[Action, ...] = ()
    for owner, held in enumerate(state.penalties):
        if held and owner != seat:
            reuses += _reuses(owner, held)
    return _reveals(state.face_down) + reuses


@lru_cache(maxsize=MOST_SLOTS)
def _placements(circle_size: int) -> tuple[PlaceBird, ...]:
    return tuple(map(PlaceBird, range(circle_size)))


@lru_cache(maxsize=512)
def _reuses(owner: int, held: tuple[int, ...]) -> tuple[ReusePenalty, ...]:
    """Offer each value once: two equal cards of one owner are one choice."""
    return tuple([_reuse(owner, value) for value in dict.fromkeys(held)])


def explain(state: State, action: Action) -> Violation | None:
    """Say why an action is refused, or return `None` if it is legal.

    Raises:
        InvalidFormat: If `action` is not an action of this game.
    """
    if not isinstance(state, State):
        raise InvalidSetup(mismatch("state", "hopp.State", state))
    if type(action) not in _ACTIONS:
        raise InvalidFormat(mismatch("action", "an action of hopp", action))
    if state.to_move is None:
        return refusals.GAME_OVER()
    if state.bird is None:
        if type(action) is not PlaceBird:
            return refusals.BIRD_NOT_PLACED()
        return _off_the_circle(state, action.slot)
    if type(action) is Reveal:
        if holds(state.face_down, action.slot):
            return None
        return _off_the_circle(state, action.slot) or refusals.CARD_FACE_UP(
            slot=letter(action.slot)
        )
    if type(action) is ReusePenalty:
        return _explain_reuse(state, action)
    return refusals.BIRD_ALREADY_PLACED()


def _off_the_circle(state: State, slot: int) -> Violation | None:
    if slot < len(state.circle):
        return None
    return refusals.NO_SUCH_SLOT(slot=letter(slot), last=letter(len(state.circle) - 1))


def _explain_reuse(state: State, action: ReusePenalty) -> Violation | None:
    if action.owner >= len(state.penalties):
        return refusals.NO_SUCH_OWNER(owner=action.owner)
    if action.owner == state.to_move:
        return refusals.OWN_PENALTY()
    if action.value not in state.penalties[action.owner]:
        return refusals.PENALTY_NOT_HELD(owner=action.owner, value=action.value)
    return None
