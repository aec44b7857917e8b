"""Hippo Hopp, rule by rule. Each step takes a state, and hands on to the rule that follows."""

from typing import assert_never

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import IllegalAction
from hippo_rules.core.results import Outcome, Transition, after
from hippo_rules.core.values import replaced
from hippo_rules.hopp import rules
from hippo_rules.hopp.actions import Action, PlaceBird, ReusePenalty, Reveal
from hippo_rules.hopp.board import clockwise, including, without
from hippo_rules.hopp.building import changed, events
from hippo_rules.hopp.events import Event
from hippo_rules.hopp.legality import explain
from hippo_rules.hopp.state import State

Step = Transition[State, Event]


def apply(state: State, action: Action) -> Transition[State, Event]:
    """Play an action for the seat to move. Return the next state and what happened.

    Raises:
        IllegalAction: With the violation that `explain` gives.
    """
    if violation := explain(state, action):
        raise IllegalAction(violation)
    state, seat = changed(state, step=state.step + 1), state.to_move
    assert seat is not None
    match action:
        case Reveal():
            return _reveal(state, seat, action.slot)
        case ReusePenalty():
            return _penalty_reuse(state, seat, action.owner, action.value)
        case PlaceBird():
            return _memorise(state, seat, action.slot)
        case _:
            assert_never(action)


def outcome(state: State) -> Outcome | None:
    """Give the scores and winners, or `None` while the game goes on."""
    if conform(state, State, "state").to_move is not None:
        return None
    return rules.scoring(state.points, state.penalties, state.options)


def _memorise(state: State, seat: int, slot: int) -> Step:
    """The whole circle turns face down, and the seat that places the bird takes the first turn."""
    state = changed(state, face_down=rules.memorise(state.circle), bird=slot)
    return after((events.CircleHidden(), events.BirdPlaced(seat, slot)), _turn(state, seat))


def _reveal(state: State, seat: int, slot: int) -> Step:
    """A card turns face up, and then the bird hops by its value."""
    value, face_down = rules.reveal(state.circle, state.face_down, slot)
    state = changed(state, face_down=face_down, unseen=without(state.unseen, slot))
    revealed = events.CardRevealed(seat, slot, value)
    return after((revealed,), _bird_landing(state, seat, value, reused=False))


def _penalty_reuse(state: State, seat: int, owner: int, value: int) -> Step:
    """Another player's penalty card leaves the game, and the bird hops by its value."""
    penalties, discarded = rules.penalty_reuse(state.penalties, state.discarded, owner, value)
    state = changed(state, penalties=penalties, discarded=discarded)
    reused = events.PenaltyReused(seat, owner, value)
    return after((reused,), _bird_landing(state, seat, value, reused=True))


def _bird_landing(state: State, seat: int, distance: int, *, reused: bool) -> Step:
    """The bird is safe on a face-down card. A face-up one catches it, and becomes a penalty."""
    assert state.bird is not None
    path = clockwise(state.bird, distance, len(state.circle))
    hopped, slot = events.BirdHopped(state.bird, path), path[-1]
    if rules.bird_landing(state.face_down, slot):
        return after((hopped,), _passing_points(changed(state, bird=slot), seat, path, reused))
    taken = rules.card_on(state.circle, slot)
    circle, penalties = rules.take_penalty(state.circle, state.penalties, seat, slot)
    state = changed(state, bird=slot, circle=circle, penalties=penalties)
    caught = events.BirdCaught(seat, slot, taken)
    return after((hopped, caught), _flip_back(state, seat, slot, taken))


def _passing_points(state: State, seat: int, path: tuple[int, ...], reused: bool) -> Step:
    """A safe hop scores a point for each face-up card passed: with a reused card, up to the cap."""
    following = rules.next_seat(seat, len(state.points))
    if not (passed := rules.passing_points(state.face_down, path)):
        return _turn(state, following)
    won = rules.points_won(passed, reused, state.options)
    state = changed(state, points=replaced(state.points, seat, state.points[seat] + won))
    capped = [events.PointsCapped(seat, len(passed), won)] if won < len(passed) else []
    return after((*capped, events.PointsScored(seat, passed, won)), _turn(state, following))


def _flip_back(state: State, seat: int, gap: int, taken: int) -> Step:
    """After a catch, each face-up card of at most the value taken turns face down."""
    turned = rules.flip_back(state.circle, state.face_down, taken)
    state = changed(state, face_down=including(state.face_down, turned))
    rest = _game_end(state) if rules.game_end(state.pile) else _refill(state, seat, gap)
    return after((events.CardsTurnedBack(turned),) if turned else (), rest)


def _refill(state: State, seat: int, gap: int) -> Step:
    """The pile's top card fills the gap under the bird, face down and seen by nobody."""
    circle, pile = rules.refill(state.circle, state.pile, gap)
    face_down, unseen = including(state.face_down, (gap,)), including(state.unseen, (gap,))
    state = changed(state, circle=circle, pile=pile, face_down=face_down, unseen=unseen)
    return after((events.GapRefilled(gap),), _turn(state, rules.next_seat(seat, len(state.points))))


def _game_end(state: State) -> Step:
    """A catch that finds the pile empty ends the game. The gap stays, and the scores count."""
    result = rules.scoring(state.points, state.penalties, state.options)
    return Transition(changed(state, to_move=None), (events.GameEnded(result),))


def _turn(state: State, seat: int) -> Step:
    """A seat's turn begins."""
    return Transition(changed(state, to_move=seat), (events.TurnStarted(seat),))
