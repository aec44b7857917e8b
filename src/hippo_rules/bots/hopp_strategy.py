"""Rules of thumb for Hippo Hopp."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import fsum, sqrt

import attrs

from hippo_rules import hopp
from hippo_rules.bots.dice import Dice
from hippo_rules.bots.prospects import prospect
from hippo_rules.hopp import Action, ReusePenalty, Slots, State, View, rules
from hippo_rules.hopp.board import NO_SLOTS, Circle, clockwise

# The weights were tuned by two-player self-play.
_CATCH = 1.0  # How much of a penalty card's cost to fear. A rival may yet take the card away.
_RELIEF = 1.0  # How much of that cost to grudge the rival whose card is reused.
_GIFT = 0.5  # What each face-up card just ahead of the bird is worth to the next player.
_REACH = 6  # How many slots count as just ahead.

_HORIZON = 4  # How many turns a playout lasts, at least.
_SWING = 4.0  # How far the lead tends to move from one catch to the next.


def rate(view: View) -> list[float]:
    """Rate each legal action by its points, less what it leaves to the next player."""
    face_down = NO_SLOTS.including([slot for slot, up in enumerate(view.face_up) if not up])
    return _ratings(view, view.circle, face_down, view.legal_actions)


def forget(view: View, remembers: Callable[[], bool]) -> View:
    """Hide the face-down cards that do not come to mind."""
    cards = zip(view.circle, view.face_up, strict=True)
    return attrs.evolve(view, circle=[card if up or remembers() else None for card, up in cards])


def shortlist(ranked: Sequence[tuple[Action, float]]) -> Sequence[tuple[Action, float]]:
    """Keep every action: even a catch can be a good move, when it turns the right cards down."""
    return ranked


def worlds(view: View, dice: Dice) -> Iterator[Callable[[Action], float]]:
    """Yield playouts, each on one sample of the cards that nobody has seen."""
    while True:
        yield partial(_play_out, hopp.sample_state(view, seed=dice.seed()), dice)


def _play_out(state: State, dice: Dice, action: Action) -> float:
    """Play `action`, and go on greedily until every seat has had equally many turns."""
    seat = state.to_move
    assert seat is not None
    state = hopp.apply(state, action).state
    for _ in range(_HORIZON + -_HORIZON % state.players - 1):
        if not (actions := hopp.legal_actions(state)):
            break
        known: list[int | None] = list(state.circle)
        for slot in state.unseen:
            known[slot] = None
        ratings = _ratings(state, tuple(known), state.face_down, actions)
        state = hopp.apply(state, dice.pick_best(actions, ratings)).state
    catches_left = 0 if state.to_move is None else len(state.pile) + 1
    scores = rules.scoring(state.points, state.penalties, state.options).scores
    return prospect(scores, seat, _SWING * sqrt(catches_left))


def _ratings(
    table: View | State, known: Circle, face_down: Slots, actions: Sequence[Action]
) -> list[float]:
    bird, options, size = table.bird, table.options, len(known)
    if bird is None:
        return [0.0] * len(actions)

    def hop(distance: int, down: Slots, reused: bool = False) -> float:
        path = clockwise(bird, distance, size)
        if rules.bird_landing(down, path[-1]):
            passed = len(rules.passing_points(down, path))
            gain: float = rules.capped_points(passed, options) if reused else passed
        else:
            gain = -_CATCH * options.penalty_cost
            down = down.including(rules.flip_back(known, down, known[path[-1]] or distance))
        return gain - _GIFT * len(_ahead(path[-1], size) - down)

    # Most cards lie too far from the hop to bear on it, so they share one rating for each value.
    far: dict[int, float] = {}

    def reveal(slot: int, card: int) -> float:
        if (slot - bird - 1) % size < card + _REACH:
            return hop(card, face_down.without(slot))
        if card not in far:
            far[card] = hop(card, face_down)
        return far[card]

    ratings = []
    guesses = _guesses(options.deck, known, table.penalties, table.discarded)
    for action in actions:
        if isinstance(action, ReusePenalty):
            relief = _RELIEF * options.penalty_cost / (table.players - 1)
            ratings.append(hop(action.value, face_down, reused=True) - relief)
        elif card := known[action.slot]:
            ratings.append(reveal(action.slot, card))
        else:
            ratings.append(fsum([odds * reveal(action.slot, card) for card, odds in guesses]))
    return ratings


@lru_cache(maxsize=1024)
def _ahead(slot: int, size: int) -> Slots:
    return Slots(clockwise(slot, min(_REACH, size - 1), size))


@lru_cache(maxsize=256)
def _guesses(
    deck: tuple[int, ...], known: Circle, penalties: rules.Hands, discarded: tuple[int, ...]
) -> tuple[tuple[int, float], ...]:
    """List the values that an unknown card may have, each with its odds."""
    unknown = Counter(deck)
    unknown.subtract([card for cards in (known, discarded, *penalties) for card in cards if card])
    return tuple([(card, count / unknown.total()) for card, count in unknown.items() if count > 0])
