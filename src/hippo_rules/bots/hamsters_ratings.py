"""How good each action of Hamsters vs. Hippos looks at a glance, in flowers."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from hippo_rules.hamsters import rules
from hippo_rules.hamsters.actions import Action, EndTurn, Leave, Move, Peek, Steal
from hippo_rules.hamsters.board import Grid, Pad, Pads, all_pads
from hippo_rules.hamsters.options import Options
from hippo_rules.hamsters.pieces import Hamster, Tile
from hippo_rules.hamsters.queries import hippo_would_end_round
from hippo_rules.hamsters.state import State
from hippo_rules.hamsters.views import View

# The weights were tuned by two-player self-play.
_EAGERNESS = 0.13  # What playing on is worth beyond the next tile.
_LURE = 0.26  # The worth of a flower next to the pad, where one on it is worth 1.
_ROOM = 0.09  # The worth of each face-down neighbour of the pad.
_PROSPECTS = 2.5  # What a hippo costs beyond the flowers carried.
_SPITE = 0.75  # How much of a rival's loss to a hippo counts as a gain.
_WAY_BACK = 0.4  # The risk of each move back to the edge, as against that of this move.
_DEAD_END = 0.33  # The share of the flowers put at risk on a pad with no way toward the edge.
_BOTTLENECK = 0.05  # The same with one way, which a rival may take first.
_WAITING = 3.3  # The risk of waiting through a rival's turn, as against that of one move.

_DECISIVE = 1000.0
_NEVER = -2 * _DECISIVE


class Glance:
    """Rates the actions of the seat to move. For speed, it keeps sets of pads as their bits.

    Args:
        table: A view, or a playout's state. Only what is public is read from it.
        face_down: The pads not flipped yet.
        known: The tiles that the seat knows to lie under face-down pads.
        odds: The chance that any other face-down pad hides a hippo.
    """

    def __init__(
        self, table: View | State, face_down: Pads, known: Grid[Tile | None], odds: float
    ) -> None:
        seat = table.to_move
        assert seat is not None
        self.table, self.face_down, self.known, self.odds = table, face_down, known, odds
        self.places = _places(len(known))
        self.me = table.hamsters[seat]
        no_rivals = (seat, *table.withdrawn)
        self.rivals = tuple([h for at, h in enumerate(table.hamsters) if at not in no_rivals])
        self.hippo_cost = self.me.carried + _PROSPECTS
        rivals_loss = sum([rival.carried for rival in self.rivals]) / len(self.rivals)
        if rivals_loss and hippo_would_end_round(table):
            self.hippo_cost -= _SPITE * rivals_loss
        self.usual_gain = _usual_gain(table.options)
        self.flowering = _flowering(table.flowers)
        self.peeks_cost = rules.peek_price(self.me, table.moves_left, table.options)

    @cached_property
    def near_me(self) -> int:
        return self._beside([self.me])

    @cached_property
    def near_rivals(self) -> int:
        return self._beside(self.rivals)

    def _beside(self, hamsters: Sequence[Hamster]) -> int:
        pads = 0
        for hamster in hamsters:
            if pad := hamster.pad:
                pads |= self.places[pad.row][pad.column].around
        return pads

    def ratings(self, actions: Sequence[Action]) -> list[float]:
        """Rate actions, taking it as 0 to go ashore with what is carried."""
        ratings = []
        for action in actions:
            if isinstance(action, Move):
                ratings.append(self._move(action.pad))
            elif isinstance(action, Peek):
                ratings.append(_NEVER if self.peeks_cost else self._free_peek(action.pad))
            elif isinstance(action, EndTurn):
                ratings.append(self._wait(ratings))
            elif isinstance(action, Leave):
                ratings.append(self._leave())
            elif isinstance(action, Steal):
                victim = self.table.hamsters[action.victim]
                ratings.append(victim.banked + victim.carried)
            else:
                ratings.append(self._nearness(action.target) - self._nearness(action.source))
        return ratings

    def _move(self, pad: Pad) -> float:
        row, column, carried = pad.row, pad.column, self.me.carried
        gain: float = self.table.flowers[row][column]
        if (tile := self.known[row][column]) is None:
            gain += self.usual_gain - self.odds * self.hippo_cost
        elif tile is Tile.HIPPO:
            return -self.hippo_cost
        else:
            gain += rules.flowers_gained(tile, carried)
        around, depth, outward = self.places[row][column]
        onward = self.face_down._bits & around
        if depth:
            ways = (onward & outward).bit_count()
            stuck = 0.0 if ways > 1 else _BOTTLENECK if ways else _DEAD_END if onward else 1.0
            gain -= (carried + 1) * (stuck + _WAY_BACK * depth * self.odds)
        lures = (onward & self.flowering).bit_count()
        return gain + _EAGERNESS + _LURE * lures + _ROOM * onward.bit_count()

    def _wait(self, earlier: Sequence[float]) -> float:
        """Rate staying on the pond by the best move, made a turn later."""
        if not self.table.moves_left:
            pads = rules.destinations(self.me, self.face_down, len(self.known))
            earlier = [self._move(pad) for pad in pads]
        flipping = sum([rival.status in rules.IN_THE_ROUND for rival in self.rivals])
        risk = _WAITING * flipping * self.odds * self.me.carried
        # The small extra makes a move now better than the same move later.
        return max(earlier, default=0.0) - risk - 0.01

    def _leave(self) -> float:
        """In the last round, try for the lead, and never gamble with a sure win."""
        if rules.rounds_left(self.table.round, self.table.options):
            return 0.0
        lead = self.me.banked + self.me.carried - max([rival.banked for rival in self.rivals])
        if lead <= 0:
            return -_DECISIVE if lead else -_PROSPECTS
        return _DECISIVE if rules.all_are_out(self.rivals) else 0.0

    def _free_peek(self, pad: Pad) -> float:
        """Look under the likeliest next pad."""
        if self.known[pad.row][pad.column] or not self.near_me & pad._bit:
            return -_DECISIVE
        return self._move(pad)

    def _nearness(self, pad: Pad) -> float:
        """Rate a pad as the place for a flower: next to this hamster, and not to a rival."""
        return bool(self.near_me & pad._bit) - 0.5 * bool(self.near_rivals & pad._bit)


@lru_cache(maxsize=16)
def _usual_gain(options: Options) -> float:
    tiles = rules.round_deck(1, options)
    return sum([rules.flowers_gained(tile, 1) for tile in tiles]) / len(tiles)


@lru_cache(maxsize=1024)
def _flowering(flowers: Grid[int]) -> int:
    return Pads(rules.flowering(flowers))._bits


class _Place(NamedTuple):
    """The pads around one, the moves from it to the edge, and the pads nearer to the edge."""

    around: int
    depth: int
    outward: int


@lru_cache(maxsize=4)
def _places(size: int) -> Grid[_Place]:
    pads = all_pads(size)

    def depth(pad: Pad) -> int:
        return min(pad.row, pad.column, size - 1 - pad.row, size - 1 - pad.column)

    def place(pad: Pad) -> _Place:
        outward = Pads(other for other in pads if depth(other) < depth(pad))
        return _Place(rules.open_neighbours(pads, pad)._bits, depth(pad), outward._bits)

    return tuple(tuple(place(Pad(row, column)) for column in range(size)) for row in range(size))
