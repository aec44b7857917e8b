"""What a view of Hamsters vs. Hippos implies about the hidden tiles."""

from collections import Counter
from fractions import Fraction

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, require
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.hamsters import rules
from hippo_rules.hamsters.board import Pad, Pads, all_pads
from hippo_rules.hamsters.pieces import Tile
from hippo_rules.hamsters.state import State, build_state, check_state
from hippo_rules.hamsters.views import View


def sample_state(view: View, *, seed: int | None = None) -> State:
    """Draw a state that gives this view, uniformly over the tiles that the view does not show.

    Its later rounds are dealt from a seed of its own.

    Raises:
        InvalidSetup: If no state gives this view, as with a view in mid-animation.
    """
    unknown, seed = unknown_tiles(view), chance.seed_or_fresh(seed)
    needed = sum(row.count(None) for row in view.tiles)
    drawn = iter(chance.shuffled(unknown, chance.label("sample", "hamsters", seed, 0), needed))
    state = build_state(
        options=view.options,
        round=view.round,
        pond=tuple([tuple([tile or next(drawn) for tile in row]) for row in view.tiles]),
        face_down=face_down_pads(view),
        flowers=view.flowers,
        hamsters=view.hamsters,
        phase=view.phase,
        to_move=view.to_move,
        moves_left=view.moves_left,
        step=view.step,
        seed=chance.derived_seed(chance.label("sample", "hamsters", seed, 1)),
        next_ponds=(),
    )
    check_state(state)
    return state


def hippo_odds(view: View, pad: Pad) -> Fraction:
    """Give the exact chance that a pad hides a hippo, counting set-aside tiles and own peeks.

    Raises:
        InvalidSetup: If the pad is not on the pond.
    """
    unknown = unknown_tiles(view)
    if conform(pad, Pad, "pad") not in all_pads(view.pond_size):
        raise InvalidSetup(mismatch("pad", "a pad of the pond", str(pad)))
    if tile := view.tiles[pad.row][pad.column]:
        return Fraction(tile is Tile.HIPPO)
    return Fraction(unknown.count(Tile.HIPPO), len(unknown))


def face_down_pads(view: View) -> Pads:
    """Give the pads that nobody has flipped yet."""
    pads = all_pads(view.pond_size)
    return pads - [pad for pad in pads if view.face_up[pad.row][pad.column]]


def unknown_tiles(view: View) -> list[Tile]:
    """List the round's tiles that the view does not show: face down, or set aside."""
    tiles = Counter(rules.round_deck(conform(view, View, "view").round, view.options))
    require(tiles.total() >= view.pond_size**2, "the deck must fill the pond")
    tiles.subtract([tile for row in view.tiles for tile in row if tile])
    require(min(tiles.values()) >= 0, "the tiles must come from the deck")
    return list(tiles.elements())
