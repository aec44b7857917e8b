"""What follows from a view of Hamsters vs. Hippos: refusals, odds and states that fit it."""

from collections import Counter
from fractions import Fraction

import attrs

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, require
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.notation import no_action
from hippo_rules.core.refusals import Violation
from hippo_rules.hamsters import legality, refusals, rules
from hippo_rules.hamsters.actions import Action, Move, Peek
from hippo_rules.hamsters.board import Pad, all_pads, unmarked
from hippo_rules.hamsters.options import Options, pond_size
from hippo_rules.hamsters.pieces import Hamster, Status, Tile
from hippo_rules.hamsters.state import State, build_state, check_state
from hippo_rules.hamsters.unchecked import changed
from hippo_rules.hamsters.views import View


def explain(state: State | View, action: Action) -> Violation | None:
    """Say why an action of the seat to move is refused, or return `None` if it is legal.

    It takes a state or that seat's view, and both give the same answer.

    Raises:
        InvalidFormat: If `action` is not an action of this game.
        InvalidSetup: If `state` is no state or view of this game, or shows an impossible position.
    """
    if not isinstance(state, View):
        return legality.why_refused(state, action)
    if not isinstance(action, Action):
        raise no_action("hamsters", action)
    if state.outcome:
        return refusals.GAME_OVER()
    return legality.why_refused(changed(position(state), physical=state.physical), action)


def possible_names(view: View, action: Action) -> tuple[Tile, ...]:
    """List the tiles that an action may turn up in a physical game, as far as the view knows.

    A move needs one of these names, and a peek may have one. The tuple is empty if the view
    shows the tile, or if the action turns up none. The errors are those of `explain`.
    """
    explain(conform(view, View, "view"), action)
    if not isinstance(action, Move | Peek) or action.tile:
        return ()
    tiles = tuple(tile for tile in Tile if not explain(view, attrs.evolve(action, tile=tile)))
    return () if tiles and view.tiles[action.pad.row][action.pad.column] else tiles


def position(view: View) -> State:
    """Give the table that a view shows, as a physical game in which all else is unknown.

    Raises:
        InvalidSetup: If the view is that of no table, or offers an action that is not legal there.
    """
    state = build_state(
        options=conform(view, View, "view").options,
        round=view.round,
        pond=view.tiles,
        face_down=unmarked(view.face_up),
        flowers=view.flowers,
        hamsters=view.hamsters,
        phase=view.phase,
        to_move=view.to_move,
        moves_left=view.moves_left,
        step=view.step,
        seed=0,
        next_ponds=(),
        physical=True,
        withdrawn=view.withdrawn,
    )
    if not view._is_trusted():
        check_state(state)
        view._check_offer(legality.legal_actions(state))
    return state


_EATEN = Hamster(status=Status.EATEN)


def sample_state(view: View, *, seed: int | None = None) -> State:
    """Make a state that fits this view, by drawing its hidden tiles uniformly at random.

    Its later rounds are dealt from a seed of its own.

    Raises:
        InvalidSetup: If no state gives this view, as with one from `advance` for the seat to move.
    """
    unknown, table, seed = unknown_tiles(view), position(view), chance.seed_or_fresh(seed)
    view._check_offer(legality.legal_actions(table), settled=True)
    needed = sum(row.count(None) for row in view.tiles)
    drawn = iter(chance.shuffled(unknown, chance.label("sample", "hamsters", seed, 0), needed))
    pond = tuple([tuple([tile or next(drawn) for tile in row]) for row in view.tiles])
    own_seed = chance.derived_seed(chance.label("sample", "hamsters", seed, 1))
    return changed(table, pond=pond, seed=own_seed, physical=False)


def hippo_odds(view: View, pad: Pad) -> Fraction:
    """Give the exact chance that a pad hides a hippo, from what the view shows.

    It uses the seat's own peeks, and allows for hippos among the tiles that were set aside.

    Raises:
        InvalidSetup: If the pad is not on the pond, or the deck could not deal the view's tiles.
    """
    unknown = unknown_tiles(view)
    if conform(pad, Pad, "pad") not in all_pads(view.pond_size):
        raise InvalidSetup(mismatch("pad", "a pad of the pond", str(pad)))
    if tile := view.tiles[pad.row][pad.column]:
        return Fraction(tile is Tile.HIPPO)
    return Fraction(unknown.count(Tile.HIPPO), len(unknown))


def hippo_would_end_round(table: View | State) -> bool:
    """Tell whether the next hippo, which eats one more hamster, would end the round."""
    return rules.hippos_end_round((*table.hamsters, _EATEN), table.options)


def longest_round(options: Options, players: int) -> int:
    """Give a bound on the actions of a round."""
    # A pad is entered once, which may be followed by its tile's choice and the turn's end.
    # Each hamster leaves once, and each paid peek uses up flowers.
    size = pond_size(options, players)
    flowers = sum(map(sum, rules.starting_flowers(size)))
    flowers += size**2 * max(rules.LOTUS_FLOWERS.values())
    return 3 * size**2 + players + (flowers // options.peek_cost if options.peek_cost else 0)


def count_unknown(view: View) -> tuple[int, int]:
    """Count the hippos among `unknown_tiles`, and all of those, without listing them."""
    shown, hippos = sum(view.tiles, ()), view.hippos
    tiles = sum(view.options.deck.values()) + hippos
    return hippos - shown.count(Tile.HIPPO), tiles - len(shown) + shown.count(None)


def unknown_tiles(view: View) -> list[Tile]:
    """List the round's tiles that the view does not show: face down, or set aside."""
    tiles = Counter(rules.round_deck(conform(view, View, "view").round, view.options))
    require(tiles.total() >= view.pond_size**2, "the deck must fill the pond")
    tiles.subtract([tile for row in view.tiles for tile in row if tile])
    require(min(tiles.values()) >= 0, "the tiles must come from the deck")
    return list(tiles.elements())
