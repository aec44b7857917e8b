"""Action ids and observations for Hamsters vs. Hippos."""

from collections.abc import MutableSequence
from itertools import chain
from math import inf

from hippo_rules import hamsters
from hippo_rules.adapters.encoding.base import Encoding, Field, places
from hippo_rules.hamsters.board import all_pads
from hippo_rules.hamsters.options import pond_size

_TILES = places(hamsters.Tile)
_STATUSES = places(hamsters.Status)


class HamstersEncoding(Encoding):
    """The pond is a run of square planes, which a convolution can take as they are."""

    game = "hamsters"
    _view_class = hamsters.View
    _phases = places(hamsters.Phase)

    def _list_actions(self, others: list[int]) -> list[hamsters.Action]:
        pads = all_pads(pond_size(self.options, self.players))
        return [
            *map(hamsters.Move, pads),
            *map(hamsters.Peek, pads),
            hamsters.Leave(),
            hamsters.EndTurn(),
            *map(hamsters.Steal, others),
            *(hamsters.Shift(pad, to) for pad in pads for to in hamsters.rules.move(pads, pad)),
        ]

    def _list_fields(self) -> dict[str, Field]:
        options, players = self.options, self.players
        size = pond_size(options, players)
        return {
            "tiles": Field((len(_TILES), size, size)),
            "face_up": Field((size, size)),
            "flowers": Field((size, size), sum(map(sum, hamsters.rules.starting_flowers(size)))),
            "pad": Field((players, size, size)),
            "peeked": Field((players, size, size)),
            "status": Field((players, len(_STATUSES))),
            "carried": Field((players,), inf),
            "banked": Field((players,), inf),
            "moves_left": Field((1,), options.moves_per_turn),
            "round": Field((1,), inf),
            "hippos": Field((1,), max(1, *options.hippos_per_round)),
        }

    def _write(self, view: hamsters.View, own: int, cells: MutableSequence[float]) -> None:
        starts, size = self._starts, view.pond_size
        plane = size * size
        for at, tile in enumerate(chain(*view.tiles)):
            if tile:
                cells[starts["tiles"] + _TILES[tile] * plane + at] = 1.0
                cells[starts["face_up"] + at] = view.face_up[at // size][at % size]
        for cell, count in enumerate(chain(*view.flowers), starts["flowers"]):
            if count:
                cells[cell] = count
        for place, hamster in enumerate(view.hamsters[own:] + view.hamsters[:own]):
            if pad := hamster.pad:
                cells[starts["pad"] + place * plane + pad.row * size + pad.column] = 1.0
            for pad in hamster.peeked:
                cells[starts["peeked"] + place * plane + pad.row * size + pad.column] = 1.0
            cells[starts["status"] + place * len(_STATUSES) + _STATUSES[hamster.status]] = 1.0
            cells[starts["carried"] + place] = hamster.carried
            cells[starts["banked"] + place] = hamster.banked
        cells[starts["moves_left"]] = view.moves_left
        cells[starts["round"]] = view.round
        cells[starts["hippos"]] = view.hippos
