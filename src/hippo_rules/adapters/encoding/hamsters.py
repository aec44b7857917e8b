"""Action ids and observations for Hamsters vs. Hippos."""

from array import array
from itertools import starmap
from math import inf
from struct import Struct

from hippo_rules import hamsters
from hippo_rules.adapters.encoding.base import Encoding, Field, cells, one_hot
from hippo_rules.hamsters import EndTurn, Leave, Move, Peek, Shift, Steal
from hippo_rules.hamsters.board import all_pads
from hippo_rules.hamsters.options import pond_size

_TILE_CELLS = one_hot(hamsters.Tile)
_STATUS_CELLS = one_hot(hamsters.Status)


class HamstersEncoding(Encoding):
    """Pads come row by row, so the pond's fields are planes that a convolution can take."""

    game = "hamsters"
    _engine = hamsters

    def __init__(self, players: int, options: hamsters.Options) -> None:
        self._size = pond_size(options, players)
        self._pad_cells = one_hot(range(self._size**2))
        self._pack_counts = Struct(f"{2 * players + 3}f").pack
        super().__init__(players, options)

    def _list_actions(self, others: list[int]) -> list[hamsters.Action]:
        pads = all_pads(self._size)
        return [
            *map(Move, pads),
            *map(Peek, pads),
            Leave(),
            EndTurn(),
            *map(Steal, others),
            *(Shift(pad, to) for pad in pads for to in hamsters.rules.open_neighbours(pads, pad)),
        ]

    def _list_fields(self) -> dict[str, Field]:
        options, players, size = self.options, self.players, self._size
        lying = sum(map(sum, hamsters.rules.starting_flowers(size)))
        deck = hamsters.rules.round_deck(1, options)
        gains = sorted((hamsters.rules.flowers_gained(tile, 0) for tile in deck), reverse=True)
        flowers = lying + sum(gains[: size * size])
        rounds = hamsters.rules.last_round(options) or inf
        return {
            "tiles": Field((size, size, len(hamsters.Tile))),
            "face_up": Field((size, size)),
            "flowers": Field((size, size), lying),
            "pad": Field((players, size, size)),
            "peeked": Field((players, size, size)),
            "status": Field((players, len(hamsters.Status))),
            "carried": Field((players,), flowers),
            "banked": Field((players,), rounds * flowers),
            "moves_left": Field((1,), options.moves_per_turn),
            "round": Field((1,), rounds),
            "hippos": Field((1,), max(1, *options.hippos_per_round)),
        }

    def _cells(self, view: hamsters.View, own: int) -> list[bytes]:
        size, planes, blank = self._size, self._pad_cells, self._pad_cells[None]
        pads, peeks, statuses, carried, banked = [], [], [], [], []
        for hamster in view.hamsters[own:] + view.hamsters[:own]:
            pad = hamster.pad
            pads.append(planes[pad.row * size + pad.column] if pad else blank)
            peeks.append(self._marked(hamster.peeked) if hamster.peeked else blank)
            statuses.append(_STATUS_CELLS[hamster.status])
            carried.append(hamster.carried)
            banked.append(hamster.banked)
        return [
            *[_TILE_CELLS[tile] for row in view.tiles for tile in row],
            *starmap(cells, view.face_up + view.flowers),
            *pads,
            *peeks,
            *statuses,
            self._pack_counts(*carried, *banked, view.moves_left, view.round, view.hippos),
        ]

    def _marked(self, pads: tuple[hamsters.Pad, ...]) -> bytes:
        plane = array("f", self._pad_cells[None])
        for pad in pads:
            plane[pad.row * self._size + pad.column] = 1
        return plane.tobytes()
