"""The referee's knowledge of a game of Hippo Hopp."""

from collections import Counter
from enum import StrEnum

import attrs

from hippo_rules.core.checks import conform, integer_in, require, require_withdrawn
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.shapes import Seat
from hippo_rules.core.unchecked import builder
from hippo_rules.core.values import replaced
from hippo_rules.hopp import board
from hippo_rules.hopp.board import NO_SLOTS, Card, Circle, HoppValue, Slot, Slots
from hippo_rules.hopp.options import PLAYERS, Options


class Phase(StrEnum):
    """What kind of action the game waits for.

    Attributes:
        MEMORISE: The circle lies open until the first seat places the bird.
        TURN: The seat to move reveals a card or reuses a penalty card.
        OVER: The game has ended.
    """

    MEMORISE = "memorise"
    TURN = "turn"
    OVER = "over"


@attrs.frozen(weakref_slot=False)
class State(HoppValue):
    """Everything on the table, hidden cards included. Never send it to a player.

    To build a position of your own, call the class or `attrs.evolve`. Both refuse an impossible
    one with `InvalidSetup`.

    Attributes:
        options: The house rules.
        circle: The card on each slot. `None` is the gap that ends the game, or in a physical game
            a card that nobody has named.
        face_down: The slots whose cards lie face down.
        unseen: The face-down slots whose cards nobody has seen yet.
        pile: The spare cards, from the top. In a physical game each is `None`.
        bird: The bird's slot, or `None` until it is placed.
        points: The points won, by seat.
        penalties: The penalty cards held, by seat, lowest first.
        discarded: The penalty cards that were reused, lowest first.
        to_move: The seat to act, or `None` once the game is over.
        step: How many actions have been applied, withdrawals included.
        physical: Whether the cards are on a real table, and are named as they turn up.
        withdrawn: The seats that have left the table for good, lowest first.
    """

    _error = InvalidSetup

    options: Options
    circle: Circle
    face_down: Slots
    unseen: Slots
    pile: tuple[Card | None, ...]
    bird: Slot | None
    points: tuple[int, ...]
    penalties: tuple[tuple[Card, ...], ...]
    discarded: tuple[Card, ...]
    to_move: Seat | None
    step: int
    physical: bool = False
    withdrawn: tuple[Seat, ...] = ()

    def _normalise(self) -> None:
        # The order of loose cards means nothing, so equal tables must be equal values.
        object.__setattr__(self, "penalties", tuple(tuple(sorted(h)) for h in self.penalties))
        object.__setattr__(self, "discarded", tuple(sorted(self.discarded)))

    def _check(self) -> None:
        check_state(self)

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.points)

    @property
    def phase(self) -> Phase:
        """What kind of action the game waits for."""
        if self.to_move is None:
            return Phase.OVER
        return Phase.MEMORISE if self.bird is None else Phase.TURN

    @property
    def face_up(self) -> tuple[bool, ...]:
        """Whether a card lies face up, by slot."""
        up = board.flags_outside(self.face_down, len(self.circle))
        ended_on = self.bird if self.to_move is None else None  # That slot may be a gap.
        return up if ended_on is None else replaced(up, ended_on, False)


build_state = builder(State)


def check_state(state: State) -> None:
    """Raise `InvalidSetup` if a state breaks one of the game's invariants."""
    conform(state, State, "state")
    size, players = state.options.circle_size, state.players
    require(players in PLAYERS, f"points must list {PLAYERS[0]} to {PLAYERS[-1]} seats")
    require(len(state.penalties) == players, "penalties must list the same seats as points")
    require(state.to_move is None or state.to_move < players, "to_move must be one of the seats")
    require_withdrawn(state.withdrawn, players)
    require(state.to_move not in state.withdrawn, "a seat that has withdrawn cannot be to move")
    integer_in(state.options.first_seat, range(players), "first_seat")
    require(len(state.circle) == size, f"the circle must have {size} slots")
    require(not state.face_down - board.all_slots(size), "face_down must be slots of the circle")
    require(not state.unseen - state.face_down, "an unseen card must lie face down")

    taken = [card for held in (*state.penalties, state.discarded) for card in held]
    unnamed = state.unseen if state.physical else NO_SLOTS
    gaps = [slot for slot, card in enumerate(state.circle) if card is None and slot not in unnamed]
    cards = [*state.circle, *state.pile, *taken]
    known = tuple(sorted(filter(None, cards)))
    in_deck = known == state.options.deck or not Counter(known) - Counter(state.options.deck)
    whole = len(cards) - len(gaps) == len(state.options.deck)
    require(in_deck and whole, "the cards must add up to the deck")
    hidden = [*state.pile, *(state.circle[slot] for slot in unnamed)]
    as_due = hidden.count(None) == (len(hidden) if state.physical else 0)
    require(as_due, "only a physical game has unknown cards: its pile, and those that are unseen")

    if len(state.withdrawn) == players - 1:
        require(state.to_move is None, "the game is over when one seat is left")
    elif state.to_move is None:
        require(gaps == [state.bird] and not state.pile, "a game ends on a gap, with no pile left")
        require(gaps[0] not in state.face_down, "a gap cannot lie face down")
        return
    require(not gaps, "only a finished game has a gap")
    if state.bird is None:
        # A physical game has no look for the library, so its circle starts face down.
        alike = not state.face_down or state.unseen == board.all_slots(size)
        order = [(state.options.first_seat + ahead) % players for ahead in range(players)]
        starter = next(seat for seat in order if seat not in state.withdrawn)
        untouched = alike and not taken and state.to_move in (starter, None)
        require(untouched, "nothing happens before the first seat places the bird")
    else:
        require(state.bird in state.face_down, "the bird must sit on a face-down card")
