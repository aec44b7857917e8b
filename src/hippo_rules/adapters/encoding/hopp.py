"""Action ids and observations for Hippo Hopp."""

from collections import Counter
from collections.abc import MutableSequence
from math import inf

from hippo_rules import hopp
from hippo_rules.adapters.encoding.base import Encoding, Field, places


class HoppEncoding(Encoding):
    """Cards are counted by rank: the place of their value among the deck's different values."""

    game = "hopp"
    _view_class = hopp.View
    _phases = places(hopp.Phase)

    def __init__(self, players: int, options: hopp.Options) -> None:
        self._ranks = places(sorted(set(options.deck)))
        super().__init__(players, options)

    def _list_actions(self, others: list[int]) -> list[hopp.Action]:
        slots = range(self.options.circle_size)
        return [
            *map(hopp.PlaceBird, slots),
            *map(hopp.Reveal, slots),
            *(hopp.ReusePenalty(owner, value) for owner in others for value in self._ranks),
        ]

    def _list_fields(self) -> dict[str, Field]:
        deck, slots, ranks = self.options.deck, self.options.circle_size, len(self._ranks)
        copies = max(Counter(deck).values())
        return {
            "circle": Field((slots, ranks)),
            "face_up": Field((slots,)),
            "bird": Field((slots,)),
            "pile_size": Field((1,), len(deck)),
            "discarded": Field((ranks,), copies),
            "points": Field((self.players,), inf),
            "penalties": Field((self.players, ranks), copies),
        }

    def _write(self, view: hopp.View, own: int, cells: MutableSequence[float]) -> None:
        starts, ranks, width = self._starts, self._ranks, len(self._ranks)
        row = starts["circle"]
        for card in view.circle:
            if card:
                cells[row + ranks[card]] = 1.0
            row += width
        for cell, up in enumerate(view.face_up, starts["face_up"]):
            if up:
                cells[cell] = 1.0
        if view.bird is not None:
            cells[starts["bird"] + view.bird] = 1.0
        cells[starts["pile_size"]] = view.pile_size
        for card in view.discarded:
            cells[starts["discarded"] + ranks[card]] += 1.0
        for seat, held in enumerate(view.penalties):
            place = (seat - own) % self.players
            cells[starts["points"] + place] = view.points[seat]
            for card in held:
                cells[starts["penalties"] + place * width + ranks[card]] += 1.0
