"""What is legal in Hamsters vs. Hippos, and why the rest is not. Neither looks at a hidden tile."""

from collections.abc import Callable
from functools import lru_cache, partial

from hippo_rules.core.errors import InvalidFormat, InvalidSetup, mismatch
from hippo_rules.core.refusals import Violation
from hippo_rules.hamsters import refusals, rules
from hippo_rules.hamsters.actions import Action, EndTurn, Leave, Move, Peek, Shift, Steal
from hippo_rules.hamsters.board import Pad, Pads, all_pads, for_each_pad, holds, pad_at
from hippo_rules.hamsters.pieces import LOOKOUT, SHIFT, SPRING, STEAL, TURN, Hamster
from hippo_rules.hamsters.state import State

_NEIGHBOURHOODS = 2**8  # Each of a pad's neighbours lies face down or not.
_moves = for_each_pad(Move, kept=32 * _NEIGHBOURHOODS)  # Play keeps coming back to the same ones.
_peeks = for_each_pad(Peek)
_steal = lru_cache(maxsize=6)(Steal)
_LEAVE, _END_TURN = (Leave(),), (EndTurn(),)
_ACTIONS = frozenset({Move, EndTurn, Leave, Peek, Steal, Shift})

# While a tile waits for its choice: the one kind of action allowed, and the answer to the rest.
_PENDING = {
    SPRING: (Move, refusals.MUST_SPRING),
    STEAL: (Steal, refusals.MUST_STEAL),
    SHIFT: (Shift, refusals.MUST_SHIFT),
    LOOKOUT: (Peek, refusals.MUST_PEEK),
}


def legal_actions(state: State) -> tuple[Action, ...]:
    """List what the seat to move may do: moves, peeks, `Leave`, `EndTurn`, or a tile's choices.

    Pads come row by row. The tuple is empty only when the game is over.
    """
    if not isinstance(state, State):
        raise InvalidSetup(mismatch("state", "hamsters.State", state))
    if state.to_move is None:
        return ()
    if state.phase is not TURN:
        return _choices(state, state.to_move)
    hamster, size = state.hamsters[state.to_move], len(state.pond)
    moves_left, options = state.moves_left, state.options
    actions: tuple[Action, ...] = ()
    if moves_left:
        actions = _moves(rules.destinations(hamster, state.face_down, size))
    if rules.peek_price(hamster, moves_left, options):
        actions += _peeks(state.face_down)
    if rules.may_leave(hamster, moves_left, size, options):
        actions += _LEAVE
    if rules.has_moved(moves_left, options):
        actions += _END_TURN
    return actions


def _choices(state: State, seat: int) -> tuple[Action, ...]:
    if state.phase is SPRING:
        return _moves(rules.destinations(state.hamsters[seat], state.face_down, len(state.pond)))
    if state.phase is STEAL:
        return tuple(map(_steal, rules.victims(state.hamsters, seat)))
    if state.phase is LOOKOUT:
        return _peeks(state.face_down)
    shifts: tuple[Action, ...] = ()
    for source in rules.flowering(state.flowers):
        shifts += _shifts_from(source.row, source.column)(rules.move(state.face_down, source))
    return shifts


@lru_cache(maxsize=81)
def _shifts_from(row: int, column: int) -> Callable[[Pads], tuple[Shift, ...]]:
    return for_each_pad(partial(Shift, pad_at(row, column)), kept=_NEIGHBOURHOODS)


def explain(state: State, action: Action) -> Violation | None:
    """Say why an action is refused, or return `None` if it is legal.

    Raises:
        InvalidFormat: If `action` is not an action of this game.
    """
    if not isinstance(state, State):
        raise InvalidSetup(mismatch("state", "hamsters.State", state))
    if type(action) not in _ACTIONS:
        raise InvalidFormat(mismatch("action", "an action of hamsters", action))
    if state.to_move is None:
        return refusals.GAME_OVER()
    if state.phase is not TURN:
        kind, refusal = _PENDING[state.phase]
        if type(action) is not kind:
            return refusal()
    hamster = state.hamsters[state.to_move]
    if type(action) is Move:
        return _explain_move(state, hamster, action.pad)
    if type(action) is EndTurn:
        return None if rules.has_moved(state.moves_left, state.options) else refusals.CANNOT_PASS()
    if type(action) is Leave:
        return _explain_leave(state, hamster)
    if type(action) is Peek:
        return _explain_peek(state, hamster, action.pad)
    if type(action) is Steal:
        return _explain_steal(state, state.to_move, action.victim)
    return _explain_shift(state, action.source, action.target)


def _explain_move(state: State, hamster: Hamster, pad: Pad) -> Violation | None:
    if not state.moves_left and state.phase is not SPRING:
        return refusals.NO_MOVES_LEFT()
    if holds(rules.destinations(hamster, state.face_down, len(state.pond)), pad):
        return None
    if pad not in state.face_down:
        return _off_the_pond(state, pad) or refusals.PAD_FLIPPED(pad=str(pad))
    if hamster.pad is None:
        return refusals.PAD_NOT_ON_EDGE(pad=str(pad))
    return refusals.PAD_NOT_ADJACENT(pad=str(pad), origin=str(hamster.pad))


def _explain_leave(state: State, hamster: Hamster) -> Violation | None:
    if rules.may_leave(hamster, state.moves_left, len(state.pond), state.options):
        return None
    # Lacking a move to spare is never the reason: such a turn has ended by itself.
    if hamster.pad is None:
        return refusals.LEAVE_FROM_SHORE()
    return refusals.LEAVE_FROM_INNER_PAD(pad=str(hamster.pad))


def _explain_peek(state: State, hamster: Hamster, pad: Pad) -> Violation | None:
    options = state.options
    if state.phase is LOOKOUT or rules.peek_price(hamster, state.moves_left, options):
        if holds(state.face_down, pad):
            return None
        return _off_the_pond(state, pad) or refusals.PEEK_FLIPPED(pad=str(pad))
    if options.peek_cost is None:
        return refusals.NO_PAID_PEEK()
    if rules.has_moved(state.moves_left, options):
        return refusals.PEEK_AFTER_MOVE()
    return refusals.PEEK_TOO_DEAR(cost=options.peek_cost, carried=hamster.carried)


def _explain_steal(state: State, thief: int, victim: int) -> Violation | None:
    if state.phase is not STEAL:
        return refusals.NO_STEAL_OFFERED()
    if victim in rules.victims(state.hamsters, thief):
        return None
    if victim >= state.players:
        return refusals.NO_SUCH_VICTIM(victim=victim)
    if victim == thief:
        return refusals.STEAL_FROM_SELF()
    return refusals.NOTHING_TO_STEAL(victim=victim)


def _explain_shift(state: State, source: Pad, target: Pad) -> Violation | None:
    if state.phase is not SHIFT:
        return refusals.NO_SHIFT_OFFERED()
    if violation := _off_the_pond(state, source) or _off_the_pond(state, target):
        return violation
    if not state.flowers[source.row][source.column]:
        return refusals.NOTHING_TO_SHIFT(pad=str(source))
    if holds(rules.move(state.face_down, source), target):
        return None
    if target not in state.face_down:
        return refusals.SHIFT_TO_FLIPPED(pad=str(target))
    return refusals.SHIFT_NOT_ADJACENT(pad=str(target), origin=str(source))


def _off_the_pond(state: State, pad: Pad) -> Violation | None:
    size = len(state.pond)
    if holds(all_pads(size), pad):
        return None
    return refusals.NO_SUCH_PAD(pad=str(pad), last=str(pad_at(size - 1, size - 1)))
