"""Rules of thumb for Hamsters vs. Hippos."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import sqrt

import attrs

from hippo_rules import hamsters
from hippo_rules.bots.dice import Dice
from hippo_rules.bots.hamsters_ratings import Glance
from hippo_rules.bots.strategy import prospect
from hippo_rules.hamsters import Action, Move, Peek, State, Tile, View
from hippo_rules.hamsters.board import uniform, unmarked, with_cell
from hippo_rules.hamsters.queries import count_unknown, hippo_would_end_round, unknown_tiles
from hippo_rules.hamsters.unchecked import changed

_MOST_OF_A_KIND = 4  # How many moves, shifts or steals are worth playouts.
_SWING = 5.0  # How far the lead tends to move in one round.
# No playout pays for a peek, so none needs them listed and rated.
_without_paid_peeks = lru_cache(maxsize=16)(partial(attrs.evolve, peek_cost=None))


def rate(view: View) -> list[float]:
    """Rate each legal action by the flowers that it may gain, less those that it risks."""
    hippos, unknown = count_unknown(view)
    odds = hippos / unknown if unknown else 0.0
    return Glance(view, unmarked(view.face_up), view.tiles, odds).ratings(view.legal_actions)


def forget(view: View, remembers: Callable[[], bool]) -> View:
    """Hide the peeked tiles that the bot does not remember."""
    tiles = [
        [tile if up or (tile and remembers()) else None for tile, up in zip(*rows, strict=True)]
        for rows in zip(view.tiles, view.face_up, strict=True)
    ]
    return attrs.evolve(view, tiles=tuple(map(tuple, tiles)))


def shortlist(ranked: Sequence[tuple[Action, float]]) -> Sequence[tuple[Action, float]]:
    """Keep the best few of each kind. Playouts learn nothing from a peek, so they try none."""
    if isinstance(ranked[0][0], Peek):
        return ranked[:1]
    seen: Counter[type] = Counter()
    kept = []
    for action, rating in ranked:
        seen[type(action)] += 1
        if seen[type(action)] <= _MOST_OF_A_KIND and not isinstance(action, Peek):
            kept.append((action, rating))
    return kept


def worlds(view: View, dice: Dice) -> Iterator[Callable[[Action], float]]:
    """Yield playouts, each on one shuffle of the tiles that the view does not show."""
    state, unknown = hamsters.sample_state(view, seed=dice.seed()), unknown_tiles(view)
    # No playout goes on into the next round, so a fixed pond saves the time of its shuffle.
    blanks = uniform(view.pond_size, Tile.BLANK)
    state = changed(state, next_ponds=(blanks,), options=_without_paid_peeks(view.options))
    while True:
        yield partial(_play_out, view, state, dice.shuffled(unknown), dice.seed())


def _play_out(view: View, state: State, shuffled: list[Tile], seed: int, action: Action) -> float:
    """Play `action`, and go on greedily to the end of the round, so that no tie-break can loop.

    Luck would drown the small differences between actions, so it is evened out in two ways that
    leave the average as it is. Unknown tiles are dealt in the order of flipping, the searcher's
    from the top of the deck and the others' from the bottom, so every path meets the same ones.
    And a hippo that would end the round is never dealt, but counted by its odds at each flip.
    """
    searcher, deck, no_peeks = view.to_move, list(shuffled), uniform(view.pond_size, None)
    assert searcher is not None
    value, unharmed, odds, dice = 0.0, 1.0, _odds(deck), Dice("hamsters", seed)
    while True:
        seat = state.to_move
        assert seat is not None
        if isinstance(action, Move) and not view.tiles[action.pad.row][action.pad.column]:
            place, step = (0, 1) if seat == searcher else (-1, -1)
            if odds and hippo_would_end_round(state):
                value += unharmed * odds * _prospect(state, searcher, view.round)
                unharmed *= 1 - odds
                if not unharmed:
                    return value
                while deck[place] is Tile.HIPPO:
                    place += step
            # Only this pad gets its tile now. The others get theirs when they are entered.
            state = changed(state, pond=with_cell(state.pond, action.pad, deck.pop(place)))
            odds = _odds(deck)
        state = hamsters.apply(state, action).state
        if state.to_move is None or state.round != view.round:
            return value + unharmed * _prospect(state, searcher, view.round)
        actions = hamsters.legal_actions(state)
        known = view.tiles if state.to_move == searcher else no_peeks
        ratings = Glance(state, state.face_down, known, odds).ratings(actions)
        action = dice.pick_best(actions, ratings)


def _prospect(state: State, seat: int, rounds_played: int) -> float:
    rounds_left = hamsters.rules.rounds_left(rounds_played, state.options)
    scores = [hamster.banked for hamster in state.hamsters]
    return prospect(scores, seat, _SWING * sqrt(rounds_left), state.withdrawn)


def _odds(unknown: list[Tile]) -> float:
    return unknown.count(Tile.HIPPO) / len(unknown) if unknown else 0.0
