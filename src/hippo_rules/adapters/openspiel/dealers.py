"""Each game's shuffle as a run of chance outcomes, and who gets to see which of them.

A card is the id of a chance outcome. A round deals one to each of its places in turn.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from hippo_rules import hamsters, hopp
from hippo_rules.adapters.encoding import Encoding
from hippo_rules.core.notation import player
from hippo_rules.hamsters.options import pond_size
from hippo_rules.hamsters.queries import longest_round
from hippo_rules.hopp.queries import longest_game


class Dealer(ABC):
    """What OpenSpiel must know of a game beyond its encoding.

    Attributes:
        faces: The engine's value for each card.
        places: How many cards a round deals.
        most_rounds: A bound on the rounds of a game.
        most_actions: A bound on the actions of a round.
        showing: The classes of the events that tell `seen` which cards were shown.
        redeal: The class of the event that starts another round, if there is one.
    """

    faces: tuple[Any, ...]
    places: int
    most_rounds: int
    most_actions: int
    showing: ClassVar[frozenset[type]]
    redeal: ClassVar[type | None] = None

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding

    @cached_property
    def move_lines(self) -> list[list[str]]:
        """A line such as `p1 reveal e`, by seat and action id."""
        encoding, ids = self.encoding, range(self.encoding.action_count)
        return [
            [f"{player(seat)} {encoding.action(action_id, seat)}" for action_id in ids]
            for seat in range(encoding.players)
        ]

    def __reduce__(self) -> tuple[type[Self], tuple[Encoding]]:
        return type(self), (self.encoding,)

    @abstractmethod
    def deck(self, number: int) -> list[int]:
        """Count the copies of each card in the deck of a round, counted from 1."""

    @abstractmethod
    def lay_out(self, table: Any, faces: list[Any]) -> Any:
        """Give the engine's state with these cards dealt. `table` is `None` in the first round."""

    @abstractmethod
    def seen(self, events: Sequence[Any], seat: int | None) -> set[int]:
        """Give the places whose cards a seat, or a spectator, has seen after a round's events."""


class HoppDealer(Dealer):
    """Deals the whole deck once: the circle, then the pile from its top."""

    showing = frozenset({hopp.CardRevealed, hopp.GapRefilled})

    def __init__(self, encoding: Encoding) -> None:
        super().__init__(encoding)
        deck = encoding.options.deck
        self.faces, self.places = tuple(sorted(set(deck))), len(deck)
        self.most_rounds, self.most_actions = 1, longest_game(encoding.options)

    def deck(self, number: int) -> list[int]:
        return [self.encoding.options.deck.count(value) for value in self.faces]

    def lay_out(self, table: None, faces: list[int]) -> hopp.State:
        encoding = self.encoding
        return hopp.new_game(encoding.players, seed=0, options=encoding.options, cards=faces)

    def seen(self, events: Sequence[hopp.Event], seat: int | None) -> set[int]:
        # Lay out the places' numbers instead of cards, and let the rules move them.
        table = hopp.rules.setup(self.encoding.players, range(self.places), self.encoding.options)
        circle, pile = table.circle, table.pile
        seen = set(range(len(circle)))
        for event in events:
            if isinstance(event, hopp.CardRevealed):
                seen.add(hopp.rules.card_on(circle, event.slot))
            elif isinstance(event, hopp.GapRefilled):
                circle, pile = hopp.rules.refill(circle, pile, event.slot)
        return seen


class HamstersDealer(Dealer):
    """Deals each round's pond row by row. The tiles set aside are never drawn."""

    faces = tuple(hamsters.Tile)
    showing = frozenset({hamsters.PadFlipped, hamsters.PadPeeked})
    redeal = hamsters.RoundDealt

    def __init__(self, encoding: Encoding) -> None:
        super().__init__(encoding)
        self._size = pond_size(encoding.options, encoding.players)
        self.places = self._size**2
        self.most_rounds = hamsters.rules.last_round(encoding.options) or 0
        self.most_actions = longest_round(encoding.options, encoding.players)

    def deck(self, number: int) -> list[int]:
        tiles = hamsters.rules.round_deck(number, self.encoding.options)
        return [tiles.count(tile) for tile in self.faces]

    def lay_out(self, table: hamsters.State | None, faces: list[hamsters.Tile]) -> hamsters.State:
        encoding, pond = self.encoding, hamsters.rules.pond_from(faces, self._size)
        if table is None:
            players, options = encoding.players, encoding.options
            return hamsters.new_game(players, seed=0, options=options, ponds=[pond])
        # The engine dealt this round from its seed. Nobody has seen that pond, or ever will.
        return hamsters.with_pond(table, pond)

    def seen(
        self, events: Sequence[hamsters.PadFlipped | hamsters.PadPeeked], seat: int | None
    ) -> set[int]:
        return {
            event.pad.row * self._size + event.pad.column
            for event in events
            if isinstance(event, hamsters.PadFlipped) or event.seat == seat
        }
