"""Action ids and observations for Hippo Hopp."""

from collections import Counter
from math import ceil
from struct import Struct

from hippo_rules import hopp
from hippo_rules.adapters.encoding.base import Encoding, Field, cells, counts, one_hot
from hippo_rules.hopp import PlaceBird, ReusePenalty, Reveal
from hippo_rules.hopp.queries import longest_game


class HoppEncoding(Encoding):
    """Cards are counted by rank: the place of their value among the deck's different values."""

    game = "hopp"
    _engine = hopp

    def __init__(self, players: int, options: hopp.Options) -> None:
        self._values = tuple(sorted(set(options.deck)))
        self._card_cells = one_hot(self._values)
        self._slot_cells = one_hot(range(options.circle_size))
        self._pack_slots = Struct(f"{options.circle_size}f").pack
        super().__init__(players, options)

    def _list_actions(self, others: list[int]) -> list[hopp.Action]:
        slots = range(self.options.circle_size)
        return [
            *map(PlaceBird, slots),
            *map(Reveal, slots),
            *(ReusePenalty(owner, value) for owner in others for value in self._values),
        ]

    def _list_fields(self) -> dict[str, Field]:
        deck, slots, ranks = self.options.deck, self.options.circle_size, len(self._values)
        copies = max(Counter(deck).values())
        hops = ceil((longest_game(self.options) - 1) / self.players)  # Placing the bird is no hop.
        return {
            "circle": Field((slots, ranks)),
            "face_up": Field((slots,)),
            "bird": Field((slots,)),
            "pile_size": Field((1,), len(deck)),
            "discarded": Field((ranks,), copies),
            "points": Field((self.players,), max(1, hops * (self._values[-1] - 1))),
            "penalties": Field((self.players, ranks), copies),
        }

    def _cells(self, view: hopp.View, own: int) -> list[bytes]:
        cards, values, penalties = self._card_cells, self._values, view.penalties
        return [
            *[cards[card] for card in view.circle],
            self._pack_slots(*view.face_up),
            self._slot_cells[view.bird],
            cells(view.pile_size),
            counts(view.discarded, values),
            *map(cells, view.points[own:] + view.points[:own]),
            *[counts(held, values) for held in penalties[own:] + penalties[:own]],
        ]
