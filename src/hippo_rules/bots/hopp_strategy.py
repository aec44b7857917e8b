"""Rules of thumb for Hippo Hopp."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import fsum, sqrt

import attrs

from hippo_rules import hopp
from hippo_rules.bots.dice import Dice
from hippo_rules.bots.strategy import prospect
from hippo_rules.hopp import Action, Options, ReusePenalty, Slots, State, View, rules
from hippo_rules.hopp.board import Circle, bits_ahead, clockwise, unmarked
from hippo_rules.hopp.physical import cards_left
from hippo_rules.hopp.queries import hop_points

# The worth of each face-up card that the next player may land on. Tuned by two-player self-play.
_TRAP = 0.125

_TURNS_EACH = 2  # How many turns each seat takes in a playout.
_SWING = 4.0  # How far the lead tends to move from one catch to the next.


def rate(view: View) -> list[float]:
    """Rate each legal action by what it adds to the mover's lead, and where it leaves the bird."""
    return _ratings(view, view.circle, unmarked(view.face_up), view.legal_actions)


def forget(view: View, remembers: Callable[[], bool]) -> View:
    """Hide the face-down cards that the bot does not remember."""
    cards = zip(view.circle, view.face_up, strict=True)
    circle = tuple([card if up or remembers() else None for card, up in cards])
    return attrs.evolve(view, circle=circle)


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
    for _ in range(_TURNS_EACH * (state.players - len(state.withdrawn)) - 1):
        if not (actions := hopp.legal_actions(state)):
            break
        known: list[int | None] = list(state.circle)
        for slot in state.unseen:
            known[slot] = None
        ratings = _ratings(state, tuple(known), state.face_down, actions)
        state = hopp.apply(state, dice.pick_best(actions, ratings)).state
    catches_left = 0 if state.to_move is None else len(state.pile) + 1
    scores = rules.scoring(state.points, state.penalties, state.options).scores
    return prospect(scores, seat, _SWING * sqrt(catches_left), state.withdrawn)


def _ratings(
    table: View | State, known: Circle, face_down: Slots, actions: Sequence[Action]
) -> list[float]:
    bird, options, size = table.bird, table.options, len(known)
    if bird is None:
        return [0.0] * len(actions)
    (revealing, reusing), up = _raters(options), bits_ahead(face_down, bird, size) ^ (1 << size) - 1
    guesses: tuple[tuple[int, float], ...] = ()
    ratings = []
    for action in actions:
        if type(action) is ReusePenalty:
            rivals = table.players - len(table.withdrawn) - 1
            relief = 0 if action.owner in table.withdrawn else options.penalty_cost / rivals
            ratings.append(reusing[action.value](up) - relief)
            continue
        then_up = up | 1 << ((slot := action.slot) - bird) % size
        if card := known[slot]:
            ratings.append(revealing[card](then_up))
        else:
            guesses = guesses or _guesses(options.deck, known, table.penalties, table.discarded)
            ratings.append(fsum([odds * revealing[card](then_up) for card, odds in guesses]))
    return ratings


@lru_cache(maxsize=16)
def _raters(options: Options) -> list[dict[int, Callable[[int], float]]]:
    """Give a rater for each card, as one that is revealed and as one that is reused."""
    cards = set(options.deck)
    return [{card: _rater(card, reused, options) for card in cards} for reused in (False, True)]


def _rater(card: int, reused: bool, options: Options) -> Callable[[int], float]:
    """Make a function that rates a hop, given the face-up cards as bits from the bird's slot on."""
    size, caught = options.circle_size, -options.penalty_cost
    path, reach = clockwise(0, card, size), clockwise(card, options.deck[-1], size)
    on_path, in_reach = (bits_ahead(Slots(slots), 0, size) for slots in (path, reach))

    @lru_cache(maxsize=256)
    def points(up: int) -> int | None:
        down = Slots(slot for slot in range(size) if not up >> slot & 1)
        return hop_points(down, path, reused, options)

    def rating(up: int) -> float:
        won = points(up & on_path)
        return caught if won is None else won + _TRAP * (up & in_reach).bit_count()

    return rating


@lru_cache(maxsize=256)
def _guesses(
    deck: tuple[int, ...], known: Circle, penalties: rules.Hands, discarded: tuple[int, ...]
) -> tuple[tuple[int, float], ...]:
    """List the values that an unknown card may have, each with its odds."""
    unknown = cards_left(deck, known, discarded, *penalties)
    total = unknown.total()
    return tuple([(card, count / total) for card, count in unknown.items() if count > 0])
