"""How good each action of Hamsters vs. Hippos looks at a glance, in flowers."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, prod
from typing import NamedTuple

from hippo_rules.hamsters import Hamster, Options, Phase, State, Tile, View, rules
from hippo_rules.hamsters.actions import Action, EndTurn, Leave, Move, Peek, Steal
from hippo_rules.hamsters.board import Grid, Pad, Pads, all_pads, flowering
from hippo_rules.hamsters.queries import hippo_would_end_round

# The risk of a hippo follows from the table. These weights were tuned by self-play.
_EAGERNESS = 0.13  # What playing on is worth beyond the next tile.
_LURE = 0.26  # The worth of a flower next to the pad, where one on it is worth 1.
_ROOM = 0.09  # The worth of each face-down neighbour of the pad.
_PROSPECTS = 2.5  # What a hippo costs beyond the flowers carried.
_SPITE = 0.75  # How much of a rival's loss to a hippo counts as a gain.
_DEAD_END = 0.33  # The share of the flowers put at risk on a pad with no way toward the edge.
_BOTTLENECK = 0.05  # The same with one way, for each rival who may take it first.
_CAUTION = 0.2  # How much more the risk of a rival's hippo weighs with each further rival.
_LEAD = 1.0  # What it is worth to bank a lead that no rival's load can make up.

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
        options, ending = table.options, hippo_would_end_round(table)
        self.flipping = sum([rival.status in rules.IN_THE_ROUND for rival in self.rivals])
        # The chance that the rivals' flips end the round before this seat's next turn.
        self.turn_risk = 1 - prod([1 - odds] * (self.flipping * options.moves_per_turn))
        self.caution = 1 + _CAUTION * (self.flipping - 1)
        self.hippo_cost = self.me.carried + _PROSPECTS
        if not ending:  # It takes them a second hippo.
            self.turn_risk *= self.turn_risk / 2
        elif not rules.rounds_left(table.round, options) and self.me.banked > self._best_banked():
            self.hippo_cost = -_PROSPECTS  # It wins the game.
        else:
            self.hippo_cost -= _SPITE * sum([it.carried for it in self.rivals]) / len(self.rivals)
        self.usual_gain = _usual_gain(table.options)
        self.flowering = _flowering(table.flowers)
        self.peeks_cost = rules.peek_price(self.me, table.moves_left, table.options)
        if table.phase is not Phase.TURN:  # Only a shift and a free peek ask for these.
            self.near_me, self.near_rivals = self._beside([self.me]), self._beside(self.rivals)

    def _best_banked(self) -> int:
        return max([rival.banked for rival in self.rivals])

    def _beside(self, hamsters: Sequence[Hamster]) -> int:
        pads = 0
        for hamster in hamsters:
            if pad := hamster.pad:
                pads |= self.places[pad.row][pad.column].around
        return pads

    def ratings(self, actions: Sequence[Action]) -> list[float]:
        """Rate actions, taking it as 0 to go ashore with what is carried."""
        ratings, moves_left = [], self.table.moves_left - (self.table.phase is not Phase.SPRING)
        for action in actions:
            if isinstance(action, Move):
                ratings.append(self._move(action.pad, moves_left))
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

    def _move(self, pad: Pad, moves_left: int) -> float:
        """Rate a move after which the turn has `moves_left`."""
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
            narrow = _BOTTLENECK * self.flipping
            gain -= (carried + 1) * (
                0 if ways > 1 else narrow if ways else _DEAD_END if onward else 1
            )
        gain += (
            _EAGERNESS + _LURE * (onward & self.flowering).bit_count() + _ROOM * onward.bit_count()
        )
        options = self.table.options
        if (short := depth + options.leaving_is_a_move - moves_left) <= 0:
            return gain
        # The hamster cannot get ashore in this turn, and must sit out the rivals' flips.
        safe = prod([1 - self.turn_risk] * (turns := ceil(short / options.moves_per_turn)))
        later_gain = safe * turns * options.moves_per_turn * self.usual_gain / (self.flipping or 1)
        return gain - max(self.caution * (1 - safe) * (carried + gain) - later_gain, 0)

    def _wait(self, earlier: Sequence[float]) -> float:
        """Rate staying on the pond by the best move, made a turn later."""
        if not self.table.moves_left:
            pads = rules.destinations(self.me, self.face_down, len(self.known))
            earlier = [self._move(pad, self.table.options.moves_per_turn - 1) for pad in pads]
        best = max(earlier, default=0.0)
        # The small extra makes a move now better than the same move later.
        return best - self.caution * self.turn_risk * (self.me.carried + max(best, 0)) - 0.01

    def _leave(self) -> float:
        """In the last round, try for the lead, bank it, and never gamble with a sure win."""
        if rules.rounds_left(self.table.round, self.table.options):
            return 0.0
        score, best = self.me.banked + self.me.carried, self._best_banked()
        if score <= best:
            return -_DECISIVE if score < best else -_PROSPECTS
        if not self.flipping:
            return _DECISIVE
        clear = score > max([rival.banked + rival.carried for rival in self.rivals])
        return _LEAD if clear and self.me.banked <= best else 0.0

    def _free_peek(self, pad: Pad) -> float:
        """Look under the likeliest next pad."""
        if self.known[pad.row][pad.column] or not self.near_me & pad._bit:
            return -_DECISIVE
        return self._move(pad, self.table.options.moves_per_turn)

    def _nearness(self, pad: Pad) -> float:
        """Rate a pad as the place for a flower: next to this hamster, and not to a rival."""
        return bool(self.near_me & pad._bit) - 0.5 * bool(self.near_rivals & pad._bit)


@lru_cache(maxsize=16)
def _usual_gain(options: Options) -> float:
    tiles = rules.round_deck(1, options)
    return sum([rules.flowers_gained(tile, 1) for tile in tiles]) / len(tiles)


@lru_cache(maxsize=1024)
def _flowering(flowers: Grid[int]) -> int:
    return Pads(flowering(flowers))._bits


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
