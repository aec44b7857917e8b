"""Deal the ponds of Hamsters vs. Hippos, from a seed or as arranged."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.values import after_first
from hippo_rules.hamsters import rules
from hippo_rules.hamsters.board import Grid, HamstersValue, all_pads, uniform
from hippo_rules.hamsters.options import DEFAULT_OPTIONS, PLAYERS, Options, check_deck, pond_size
from hippo_rules.hamsters.pieces import Hamster, Phase, Tile
from hippo_rules.hamsters.state import Ponds, State, build_state, check_pond
from hippo_rules.hamsters.unchecked import changed

Rows = Sequence[Sequence[Tile | str]]

_NEWCOMER = Hamster()
_round_deck = lru_cache(maxsize=16)(rules.round_deck)


@attrs.frozen
class Deal(HamstersValue):
    """An arranged deal, or that the tiles are on a real table, as a match stores it."""

    _error = InvalidSetup

    ponds: Ponds | None = None
    physical: bool = False


def new_game(
    players: int,
    *,
    seed: int | None = None,
    options: Options | None = None,
    ponds: Sequence[Rows] | None = None,
    physical: bool = False,
) -> State:
    """Set up a game and deal its first round.

    Args:
        players: 2 to 6.
        seed: An integer from 0 to `2**256 - 1`. Without one, 128 fresh bits are drawn.
        options: House rules.
        ponds: The ponds of the first rounds, instead of a shuffle. Each is rows of tiles or their
            names, and must be one that its round's deck could deal. Later rounds come from the
            seed.
        physical: Deal nothing, as the tiles are on a real table. Each is named as it is seen.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
    """
    players = integer_in(players, PLAYERS, "players")
    options = DEFAULT_OPTIONS if options is None else conform(options, Options, "options")
    integer_in(options.first_seat, range(players), "first_seat")
    check_deck(options, players)
    seed = chance.seed_or_fresh(seed)
    arranged = () if ponds is None else conform(ponds, Ponds, "ponds")
    if conform(physical, bool, "physical") and arranged:
        raise InvalidSetup(mismatch("ponds", "none in a physical game", len(arranged)))
    for index, pond in enumerate(arranged):
        check_pond(pond, index + 1, players, options, ("ponds", index))
    size, hamsters = pond_size(options, players), (_NEWCOMER,) * players
    dealt, next_ponds = (
        (uniform(size, None), ()) if physical else deal(1, size, options, seed, arranged)
    )
    return build_state(
        options=options,
        round=1,
        pond=dealt,
        face_down=all_pads(size),
        flowers=rules.starting_flowers(size),
        hamsters=hamsters,
        phase=Phase.TURN,
        to_move=rules.starting_seat(1, hamsters, options.first_seat),
        moves_left=options.moves_per_turn,
        step=0,
        seed=0 if physical else seed,
        next_ponds=next_ponds,
        physical=physical,
        withdrawn=(),
    )


def deal(
    number: int, size: int, options: Options, seed: int, arranged: tuple[Grid[Tile], ...]
) -> tuple[Grid[Tile], tuple[Grid[Tile], ...]]:
    """Give the pond of round `number`, and the arranged ponds that are left after it."""
    if arranged:
        return arranged[0], after_first(arranged)
    stream = chance.label("deal", "hamsters", seed, number)
    return rules.pond_from(chance.shuffled(_round_deck(number, options), stream, size**2), size), ()


def deals_alike(state: State, options: Options) -> bool:
    """Tell whether other options deal the same ponds, up to that of the current round."""
    return pond_size(options, state.players) == state.pond_size and all(
        _round_deck(number, options) == _round_deck(number, state.options)
        for number in range(1, state.round + 1)
    )


def with_pond(state: State, rows: Rows) -> State:
    """Replace the pond of a round in which nobody has acted yet.

    Raises:
        InvalidSetup: If the round has begun, or its deck could not deal these rows.
    """
    if conform(state, State, "state").face_down != all_pads(state.pond_size):
        raise InvalidSetup(f"state: round {state.round} has begun, so its pond must stay")
    if state.physical:
        raise InvalidSetup("state: a physical game is told its tiles one by one")
    pond = conform(rows, Grid[Tile], "rows")
    check_pond(pond, state.round, state.players, state.options, "rows")
    # No other invariant looks at a face-down tile.
    return changed(state, pond=pond)
