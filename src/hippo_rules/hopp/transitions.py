"""Hippo Hopp, rule by rule. Each step takes a state, and hands on to the rule that follows."""

from typing import assert_never

from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.core.results import Outcome, Transition, after, done
from hippo_rules.core.values import replaced
from hippo_rules.hopp import rules
from hippo_rules.hopp.actions import Action, PlaceBird, ReusePenalty, Reveal
from hippo_rules.hopp.board import clockwise, including, without
from hippo_rules.hopp.events import Event
from hippo_rules.hopp.legality import why_not_withdraw, why_refused
from hippo_rules.hopp.physical import named
from hippo_rules.hopp.state import State
from hippo_rules.hopp.unchecked import changed, events

Step = Transition[State, Event]


def apply(state: State, action: Action) -> Transition[State, Event]:
    """Play an action for the seat to move. Return the next state and what happened.

    Raises:
        IllegalAction: With the violation that `explain` gives.
        InvalidFormat: If `action` is not an action of this game.
        InvalidSetup: If `state` is not a state of this game.
    """
    if violation := why_refused(state, action):
        raise IllegalAction(violation)
    seat = state.to_move
    assert seat is not None
    if isinstance(action, Reveal):
        return _reveal(named(state, action) if action.value else state, seat, action.slot)
    if isinstance(action, ReusePenalty):
        return _penalty_reuse(state, seat, action.owner, action.value)
    if isinstance(action, PlaceBird):
        return _memorise(state, seat, action.slot)
    assert_never(action)


def withdraw(state: State, seat: int) -> Transition[State, Event]:
    """Take a seat out of the game for good, on anyone's turn. It is one step, like an action.

    Raises:
        IllegalAction: With the code `already-withdrawn` or `game-over`.
        InvalidSetup: If there is no such seat, or `state` is not a state of this game.
    """
    seat = integer_in(seat, range(conform(state, State, "state").players), "seat")
    if violation := why_not_withdraw(state, seat):
        raise IllegalAction(violation)
    return after((events.Withdrew(seat),), _withdrawal(state, seat))


def outcome(state: State) -> Outcome | None:
    """Give the scores and winners, or `None` while the game goes on."""
    if conform(state, State, "state").to_move is not None:
        return None
    return rules.scoring(state.points, state.penalties, state.options, state.withdrawn)


def _memorise(state: State, seat: int, slot: int) -> Step:
    """The whole circle turns face down, and the seat that places the bird takes the first turn."""
    state = _handed_on(changed(state, face_down=rules.hidden_after_look(state.circle)), slot, seat)
    placed = events.BirdPlaced(seat, slot)
    return done(state, (events.CircleHidden(), placed, events.TurnStarted(seat)))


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


def _bird_landing(state: State, seat: int, distance: int, reused: bool) -> Step:
    """The bird hops, which passes the turn. A face-up card catches it, and becomes a penalty."""
    assert state.bird is not None
    path = clockwise(state.bird, distance, len(state.circle))
    hopped, slot = events.BirdHopped(state.bird, path), path[-1]
    state = _handed_on(state, slot, rules.next_seat(seat, len(state.points), state.withdrawn))
    if rules.is_safe(state.face_down, slot):
        return after((hopped,), _passing_points(state, seat, path, reused))
    taken = rules.card_on(state.circle, slot)
    circle, penalties = rules.take_penalty(state.circle, state.penalties, seat, slot)
    state = changed(state, circle=circle, penalties=penalties)
    return after((hopped, events.BirdCaught(seat, slot, taken)), _flip_back(state, slot, taken))


def _passing_points(state: State, seat: int, path: tuple[int, ...], reused: bool) -> Step:
    """A safe hop scores a point for each face-up card passed: with a reused card, up to the cap."""
    if not (passed := rules.slots_passed(state.face_down, path)):
        return done(state, (_next_turn(state),))
    won = rules.points_won(passed, reused, state.options)
    state = changed(state, points=replaced(state.points, seat, state.points[seat] + won))
    scored = (events.PointsScored(seat, passed, won), _next_turn(state))
    if won < len(passed):
        return done(state, (events.PointsCapped(seat, len(passed), won), *scored))
    return done(state, scored)


def _flip_back(state: State, gap: int, taken: int) -> Step:
    """After a catch, each face-up card of at most the value taken turns face down."""
    if turned := rules.slots_turned_back(state.circle, state.face_down, taken):
        state = changed(state, face_down=including(state.face_down, turned))
    rest = _game_end(state) if rules.catch_ends_game(state.pile) else _refill(state, gap)
    return after((events.CardsTurnedBack(turned),), rest) if turned else rest


def _refill(state: State, gap: int) -> Step:
    """The pile's top card fills the gap under the bird, face down and seen by nobody."""
    circle, pile = rules.refill(state.circle, state.pile, gap)
    face_down, unseen = including(state.face_down, (gap,)), including(state.unseen, (gap,))
    state = changed(state, circle=circle, pile=pile, face_down=face_down, unseen=unseen)
    return done(state, (events.GapRefilled(gap), _next_turn(state)))


def _game_end(state: State) -> Step:
    """The game is over, and the scores count. After the last catch, its gap stays."""
    result = rules.scoring(state.points, state.penalties, state.options, state.withdrawn)
    return done(changed(state, to_move=None), (events.GameEnded(result),))


def _withdrawal(state: State, seat: int) -> Step:
    """A seat takes no more turns, and passes on the one that it has. The last seat left wins."""
    state = changed(state, withdrawn=rules.withdrawal(state.withdrawn, seat))
    if rules.one_seat_left(state.players, state.withdrawn):
        return _game_end(_handed_on(state, state.bird, None))
    if seat != state.to_move:
        return done(_handed_on(state, state.bird, state.to_move), ())
    state = _handed_on(state, state.bird, rules.next_seat(seat, state.players, state.withdrawn))
    return done(state, (_next_turn(state),))


def _handed_on(state: State, bird: int | None, to_move: int | None) -> State:
    """Count an action, and leave the bird on a slot for the seat that moves next."""
    return changed(state, bird=bird, to_move=to_move, step=state.step + 1)


def _next_turn(state: State) -> Event:
    assert state.to_move is not None
    return events.TurnStarted(state.to_move)
