"""Deal the ponds of Hamsters vs. Hippos, from a seed or as arranged."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.hamsters import rules
from hippo_rules.hamsters.board import Grid, HamstersValue, all_pads
from hippo_rules.hamsters.building import changed
from hippo_rules.hamsters.options import (
    DEFAULT_OPTIONS,
    PLAYERS,
    Options,
    check_deck_fills_pond,
    pond_size,
)
from hippo_rules.hamsters.pieces import Hamster, Phase, Tile
from hippo_rules.hamsters.state import State, build_state, check_pond

Rows = Sequence[Sequence[Tile | str]]

_NEWCOMER = Hamster()
_round_deck = lru_cache(maxsize=16)(rules.round_deck)


@attrs.frozen
class Deal(HamstersValue):
    """An arranged deal, as a match stores it."""

    _error = InvalidSetup

    ponds: tuple[Grid[Tile], ...]


def new_game(
    players: int,
    *,
    seed: int | None = None,
    options: Options | None = None,
    ponds: Sequence[Rows] | None = None,
) -> State:
    """Set up a game and deal its first round.

    Args:
        players: 2 to 6.
        seed: An integer from 0 to `2**256 - 1`. Without one, 128 fresh bits are drawn.
        options: House rules.
        ponds: The first rounds' ponds, each as rows of tiles or their names that this round's
            deck could deal. Later rounds come from the seed.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
    """
    players = integer_in(players, PLAYERS, "players")
    options = DEFAULT_OPTIONS if options is None else conform(options, Options, "options")
    integer_in(options.first_seat, range(players), "first_seat")
    check_deck_fills_pond(options, players)
    seed = chance.seed_or_fresh(seed)
    arranged = () if ponds is None else conform(ponds, tuple[Grid[Tile], ...], "ponds")
    for index, pond in enumerate(arranged):
        check_pond(pond, index + 1, players, options, ("ponds", index))
    size, hamsters = pond_size(options, players), (_NEWCOMER,) * players
    pond, next_ponds = deal(1, size, options, seed, arranged)
    return build_state(
        options=options,
        round=1,
        pond=pond,
        face_down=all_pads(size),
        flowers=rules.starting_flowers(size),
        hamsters=hamsters,
        phase=Phase.TURN,
        to_move=rules.starting_seat(1, hamsters, options.first_seat),
        moves_left=options.moves_per_turn,
        step=0,
        seed=seed,
        next_ponds=next_ponds,
    )


def deal(
    number: int, size: int, options: Options, seed: int, arranged: tuple[Grid[Tile], ...]
) -> tuple[Grid[Tile], tuple[Grid[Tile], ...]]:
    """Give the pond of round `number`, and the arranged ponds that are left after it."""
    if arranged:
        return arranged[0], arranged[1:]
    stream = chance.label("deal", "hamsters", seed, number)
    return rules.setup(chance.shuffled(_round_deck(number, options), stream, size**2), size), ()


def with_pond(state: State, rows: Rows) -> State:
    """Replace the pond of a round in which nobody has acted yet.

    Raises:
        InvalidSetup: If the round has begun, or its deck could not deal these rows.
    """
    if conform(state, State, "state").face_down != all_pads(state.pond_size):
        raise InvalidSetup(f"state: round {state.round} has begun, so its pond must stay")
    pond = conform(rows, Grid[Tile], "rows")
    check_pond(pond, state.round, state.players, state.options, "rows")
    # No other invariant looks at a face-down tile.
    return changed(state, pond=pond)
