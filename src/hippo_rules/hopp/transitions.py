"""Every transition of Hippo Hopp: the rules in the order in which they apply."""

from functools import lru_cache

from hippo_rules.core.building import builder
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import IllegalAction
from hippo_rules.core.results import Outcome, Transition, new_tuple
from hippo_rules.core.values import replaced
from hippo_rules.hopp import events, rules
from hippo_rules.hopp.actions import Action, PlaceBird, ReusePenalty, Reveal
from hippo_rules.hopp.board import clockwise, including, without
from hippo_rules.hopp.events import Event
from hippo_rules.hopp.legality import explain
from hippo_rules.hopp.options import PLAYERS
from hippo_rules.hopp.state import State, build_state

# Events are values, so the few that recur all the time are made once.
_CIRCLE_HIDDEN = events.CircleHidden()
_bird_placed = lru_cache(maxsize=26)(events.BirdPlaced)
_TURN_STARTED = [events.TurnStarted(seat) for seat in range(PLAYERS[-1])]
_card_revealed = lru_cache(maxsize=1024)(builder(events.CardRevealed))
_penalty_reused = lru_cache(maxsize=128)(builder(events.PenaltyReused))
_points_scored = builder(events.PointsScored)
_bird_caught = builder(events.BirdCaught)
_cards_turned_back = builder(events.CardsTurnedBack)
_game_ended = builder(events.GameEnded)
_gap_refilled = lru_cache(maxsize=26)(events.GapRefilled)


@lru_cache(maxsize=1024)
def _bird_hopped(start: int, distance: int, circle_size: int) -> events.BirdHopped:
    return events.BirdHopped(start, clockwise(start, distance, circle_size))


def apply(state: State, action: Action) -> Transition[State, Event]:
    """Play an action for the seat to move. Return the next state and what happened.

    Raises:
        IllegalAction: With the violation that `explain` gives.
    """
    if violation := explain(state, action):
        raise IllegalAction(violation)
    if type(action) is PlaceBird:
        return _place_bird(state, action.slot)
    return _hop(state, action)


def outcome(state: State) -> Outcome | None:
    """Give the scores and winners, or `None` while the game goes on."""
    if conform(state, State, "state").to_move is not None:
        return None
    return rules.scoring(state.points, state.penalties, state.options)


def _place_bird(state: State, slot: int) -> Transition[State, Event]:
    after = build_state(
        options=state.options,
        circle=state.circle,
        face_down=rules.memorise(state.circle),
        unseen=state.unseen,
        pile=state.pile,
        bird=slot,
        points=state.points,
        penalties=state.penalties,
        discarded=state.discarded,
        to_move=0,
        step=state.step + 1,
    )
    return Transition(after, (_CIRCLE_HIDDEN, _bird_placed(0, slot), _TURN_STARTED[0]))


def _hop(state: State, action: Reveal | ReusePenalty) -> Transition[State, Event]:
    seat, start, options = state.to_move, state.bird, state.options
    assert seat is not None
    assert start is not None
    circle, face_down, unseen, pile = state.circle, state.face_down, state.unseen, state.pile
    points, penalties, discarded = state.points, state.penalties, state.discarded
    to_move: int | None = rules.next_seat(seat, len(points))
    happened: list[Event]

    # A card sets the distance.
    if type(action) is Reveal:
        distance, face_down = rules.reveal(circle, face_down, action.slot)
        unseen = without(unseen, action.slot)
        happened = [_card_revealed(seat, action.slot, distance)]
    else:
        distance = action.value
        penalties, discarded = rules.penalty_reuse(penalties, discarded, action.owner, distance)
        happened = [_penalty_reused(seat, action.owner, distance)]

    hop = _bird_hopped(start, distance, len(circle))
    happened.append(hop)
    bird = hop.path[-1]

    if rules.bird_landing(face_down, bird):
        if passed := rules.passing_points(face_down, hop.path):
            won = len(passed)
            if type(action) is ReusePenalty:
                won = rules.capped_points(won, options)
                if won < len(passed):
                    happened.append(events.PointsCapped(seat, len(passed), won))
            points = replaced(points, seat, points[seat] + won)
            happened.append(_points_scored(seat, passed, won))
    else:
        taken = rules.card_on(circle, bird)
        circle, penalties = rules.take_penalty(circle, penalties, seat, bird)
        happened.append(_bird_caught(seat, bird, taken))
        if turned := rules.flip_back(circle, face_down, taken):
            happened.append(_cards_turned_back(turned))
        if rules.game_end(pile):
            face_down, to_move = including(face_down, turned), None
        else:
            circle, pile = rules.refill(circle, pile, bird)
            face_down, unseen = including(face_down, (*turned, bird)), including(unseen, (bird,))
            happened.append(_gap_refilled(bird))

    if to_move is None:
        happened.append(_game_ended(rules.scoring(points, penalties, options)))
    else:
        happened.append(_TURN_STARTED[to_move])
    step = state.step + 1
    after = build_state(
        options, circle, face_down, unseen, pile, bird, points, penalties, discarded, to_move, step
    )
    return new_tuple(Transition, (after, tuple(happened)))
