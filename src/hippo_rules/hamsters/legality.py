"""What is legal in Hamsters vs. Hippos, and why the rest is not. Neither looks at a hidden tile."""

from typing import assert_never

from hippo_rules.core.bitsets import each
from hippo_rules.core.checks import conform
from hippo_rules.core.notation import no_action
from hippo_rules.core.refusals import Violation
from hippo_rules.hamsters import refusals, rules
from hippo_rules.hamsters.actions import Action, EndTurn, Leave, Move, Peek, Shift, Steal
from hippo_rules.hamsters.board import Pad, all_pads, each_of_few, flowering, holds, pad_at, ways
from hippo_rules.hamsters.physical import explain_name
from hippo_rules.hamsters.pieces import Hamster, Phase
from hippo_rules.hamsters.state import State

_LEAVE, _END_TURN = Leave(), EndTurn()


def legal_actions(state: State) -> tuple[Action, ...]:
    """List what the seat to move may do: moves, peeks, `Leave`, `EndTurn`, or a tile's choices.

    Pads come row by row. The tuple is empty only when the game is over. In a physical game
    the actions name no tile.
    """
    conform(state, State, "state")
    seat, face_down = state.to_move or 0, state.face_down
    match state.phase:
        case Phase.TURN:
            return _turn_actions(state, state.hamsters[seat])
        case Phase.SPRING:
            pads = rules.destinations(state.hamsters[seat], face_down, len(state.pond))
            return each_of_few(Move, pads)
        case Phase.STEAL:
            return tuple([Steal(victim) for victim in rules.victims(state.hamsters, seat)])
        case Phase.SHIFT:
            sources = flowering(state.flowers)
            shifts = [ways(Shift, pad, rules.open_neighbours(face_down, pad)) for pad in sources]
            return sum(shifts, ())
        case Phase.LOOKOUT:
            return each(Peek, face_down)
        case Phase.OVER:
            return ()
        case _:
            assert_never(state.phase)


def _turn_actions(state: State, hamster: Hamster) -> tuple[Action, ...]:
    moves_left, size, options = state.moves_left, len(state.pond), state.options
    actions: tuple[Action, ...] = ()
    if moves_left:
        actions += each_of_few(Move, rules.destinations(hamster, state.face_down, size))
    if rules.peek_price(hamster, moves_left, options):
        actions += each(Peek, state.face_down)
    if rules.may_leave(hamster, moves_left, size, options):
        actions += (_LEAVE,)
    if rules.has_moved(moves_left, options):
        actions += (_END_TURN,)
    return actions


def why_refused(state: State, action: Action) -> Violation | None:
    """Give the reason to refuse an action, or `None`. Both `apply` and `explain` ask here."""
    conform(state, State, "state")
    if not isinstance(action, Action):
        raise no_action("hamsters", action)
    if violation := _explain_phase(state.phase, action):
        return violation
    assert state.to_move is not None
    hamster = state.hamsters[state.to_move]
    if isinstance(action, Move):
        return _explain_move(state, hamster, action)
    if isinstance(action, Peek):
        return _explain_peek(state, hamster, action)
    if isinstance(action, EndTurn):
        moved = rules.has_moved(state.moves_left, state.options)
        return None if moved else refusals.CANNOT_PASS()
    if isinstance(action, Leave):
        return _explain_leave(state, hamster)
    if isinstance(action, Steal):
        return _explain_steal(state, state.to_move, action.victim)
    if isinstance(action, Shift):
        return _explain_shift(state, action.source, action.target)
    assert_never(action)


def why_not_withdraw(state: State, seat: int) -> Violation | None:
    """Give the reason why a seat cannot withdraw, or `None`. It need not be that seat's turn."""
    if state.to_move is None:
        return refusals.GAME_OVER()
    return refusals.ALREADY_WITHDRAWN(seat=seat) if seat in state.withdrawn else None


def _explain_phase(phase: Phase, action: Action) -> Violation | None:
    """While a tile waits for its choice, only that kind of action is allowed."""
    match phase:
        case Phase.TURN:
            return None
        case Phase.SPRING:
            return None if isinstance(action, Move) else refusals.MUST_SPRING()
        case Phase.STEAL:
            return None if isinstance(action, Steal) else refusals.MUST_STEAL()
        case Phase.SHIFT:
            return None if isinstance(action, Shift) else refusals.MUST_SHIFT()
        case Phase.LOOKOUT:
            return None if isinstance(action, Peek) else refusals.MUST_PEEK()
        case Phase.OVER:
            return refusals.GAME_OVER()
        case _:
            assert_never(phase)


def _explain_move(state: State, hamster: Hamster, move: Move) -> Violation | None:
    pad = move.pad
    if not state.moves_left and state.phase is not Phase.SPRING:
        return refusals.NO_MOVES_LEFT()
    if holds(rules.destinations(hamster, state.face_down, len(state.pond)), pad):
        return explain_name(state, move) if state.physical or move.tile else None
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


def _explain_peek(state: State, hamster: Hamster, peek: Peek) -> Violation | None:
    pad, options = peek.pad, state.options
    if state.phase is Phase.LOOKOUT or rules.peek_price(hamster, state.moves_left, options):
        if holds(state.face_down, pad):
            return explain_name(state, peek) if state.physical or peek.tile else None
        return _off_the_pond(state, pad) or refusals.PEEK_FLIPPED(pad=str(pad))
    if options.peek_cost is None:
        return refusals.NO_PAID_PEEK()
    if rules.has_moved(state.moves_left, options):
        return refusals.PEEK_AFTER_MOVE()
    return refusals.PEEK_TOO_DEAR(cost=options.peek_cost, carried=hamster.carried)


def _explain_steal(state: State, thief: int, victim: int) -> Violation | None:
    if state.phase is not Phase.STEAL:
        return refusals.NO_STEAL_OFFERED()
    if victim in rules.victims(state.hamsters, thief):
        return None
    if victim >= state.players:
        return refusals.NO_SUCH_VICTIM(victim=victim)
    if victim == thief:
        return refusals.STEAL_FROM_SELF()
    return refusals.NOTHING_TO_STEAL(victim=victim)


def _explain_shift(state: State, source: Pad, target: Pad) -> Violation | None:
    if state.phase is not Phase.SHIFT:
        return refusals.NO_SHIFT_OFFERED()
    if violation := _off_the_pond(state, source) or _off_the_pond(state, target):
        return violation
    if not state.flowers[source.row][source.column]:
        return refusals.NOTHING_TO_SHIFT(pad=str(source))
    if target in rules.open_neighbours(state.face_down, source):
        return None
    if target not in state.face_down:
        return refusals.SHIFT_TO_FLIPPED(pad=str(target))
    return refusals.SHIFT_NOT_ADJACENT(pad=str(target), origin=str(source))


def _off_the_pond(state: State, pad: Pad) -> Violation | None:
    size = len(state.pond)
    if pad in all_pads(size):
        return None
    return refusals.NO_SUCH_PAD(pad=str(pad), last=str(pad_at(size - 1, size - 1)))
