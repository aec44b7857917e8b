"""House rules for Hamsters vs. Hippos."""

from collections.abc import Mapping
from typing import Annotated, Literal

import attrs

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.shapes import Between
from hippo_rules.core.values import FrozenMap
from hippo_rules.hamsters.board import POND_SIZES, HamstersValue
from hippo_rules.hamsters.pieces import Tile

PLAYERS = range(2, 7)

_MOST_TILES = 1000
_Count = Annotated[int, Between(0, _MOST_TILES)]
_Hippos = Annotated[int, Between(0, 100)]
_DECK = {
    Tile.BLANK: 11,
    Tile.LOTUS: 9,
    Tile.DOUBLE_LOTUS: 6,
    Tile.STAR_LOTUS: 2,
    Tile.SPLASH: 4,
    Tile.STEAL: 4,
    Tile.SPRING: 4,
    Tile.SHIFT: 4,
    Tile.LOOKOUT: 4,
}


def _ordered_deck(deck: Mapping[Tile, int] | Mapping[str, int]) -> Mapping[Tile, int]:
    """Put a deck in one order and drop its zeros, so that equal decks deal equal games."""
    counts = {
        conform(tile, Tile, "deck"): conform(count, _Count, ("deck", str(tile)))
        for tile, count in conform(deck, Mapping, "deck").items()
    }
    if counts.get(Tile.HIPPO):
        expected = "no hippos, which come from hippos_per_round"
        raise InvalidSetup(mismatch("deck", expected, counts[Tile.HIPPO]))
    if (total := sum(counts.values())) > _MOST_TILES:
        raise InvalidSetup(mismatch("deck", f"at most {_MOST_TILES} tiles", total))
    return FrozenMap((tile, counts[tile]) for tile in Tile if counts.get(tile))


@attrs.frozen(kw_only=True, cache_hash=True)
class Options(HamstersValue):
    """House rules. The defaults are the rules of the reference.

    Attributes:
        deck: How many there are of each tile, by `Tile` or its name. It replaces the whole deck,
            and must hold no hippos and at most 1,000 tiles. Together with each round's hippos, it
            must fill the pond.
        pond_size: How many pads lie along a side of the pond: 3, 5, 7 or 9. `None` gives 5 for up
            to four players, and 7 for more.
        hippos_per_round: How many hippos are in the deck in each round, from 0 to 100. Its length,
            from 1 to 100, is the number of rounds. Tie-break rounds use the last count.
        hippos_to_end_round: How many hippos must be flipped to end a round, from 1 to 100. An
            earlier hippo puts out only the hamster that finds it.
        peek_cost: The price of a peek in flowers, from 1 to 100. With `None`, only a lookout
            allows a peek.
        moves_per_turn: The most moves in a turn, from 1 to 10. Forced moves do not count.
        leaving_is_a_move: Whether a hamster needs a move to spare in order to leave.
        tie_break: What follows a tie for first place. With `"everyone"`, all play another round.
            With `"leaders"`, only those who are tied do. With `"shared"`, they share the win.
        tie_break_limit: The most tie-break rounds, from 1 to 10,000, after which the leaders share
            the win. `None` sets no limit.
        first_seat: The seat that starts the first round.
    """

    _error = InvalidSetup

    deck: Mapping[Tile, _Count] = attrs.field(default=_DECK, converter=_ordered_deck)
    pond_size: Annotated[int, Between(POND_SIZES[0], POND_SIZES[-1])] | None = None
    hippos_per_round: Annotated[tuple[_Hippos, ...], Between(1, 100)] = (1, 2, 3, 4)
    hippos_to_end_round: Annotated[int, Between(1, 100)] = 1
    peek_cost: Annotated[int, Between(1, 100)] | None = 2
    moves_per_turn: Annotated[int, Between(1, 10)] = 2
    leaving_is_a_move: bool = False
    tie_break: Literal["everyone", "leaders", "shared"] = "everyone"
    tie_break_limit: Annotated[int, Between(1, 10_000)] | None = None
    first_seat: Annotated[int, Between(0, PLAYERS[-1] - 1)] = 0

    def _check(self) -> None:
        if self.pond_size not in (None, *POND_SIZES):
            raise InvalidSetup(mismatch("pond_size", "3, 5, 7 or 9", self.pond_size))
        check_deck(self, PLAYERS[0])


def pond_size(options: Options, players: int) -> int:
    """Give the length of the pond's side."""
    return options.pond_size or (5 if players <= 4 else 7)


def check_deck(options: Options, players: int) -> None:
    """Raise `InvalidSetup` unless every round has a tile for each pad."""
    size = pond_size(options, players)
    tiles = sum(options.deck.values()) + min(options.hippos_per_round)
    if tiles < size * size:
        expected = f"{size * size} tiles with each round's hippos, to fill a {size} by {size} pond"
        raise InvalidSetup(mismatch("deck", expected, tiles, ("pond_size", "hippos_per_round")))


DEFAULT_OPTIONS = Options()
