"""What one seat may see of a game of Hippo Hopp."""

from itertools import chain

import attrs

from hippo_rules.core.bitsets import each
from hippo_rules.core.checks import conform, integer_in, require
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Seat
from hippo_rules.core.unchecked import builder
from hippo_rules.core.views import TableView
from hippo_rules.hopp import rules
from hippo_rules.hopp.actions import Action
from hippo_rules.hopp.board import NO_SLOTS, Card, Circle, HoppValue, Slot, Slots
from hippo_rules.hopp.legality import legal_actions
from hippo_rules.hopp.options import PLAYERS, Options
from hippo_rules.hopp.state import Phase, State
from hippo_rules.hopp.transitions import outcome


@attrs.frozen
class View(HoppValue, TableView):
    """The table as one seat sees it. It is safe to send to that player.

    Attributes:
        seat: Whose view it is, or `None` for a spectator.
        recall: Whether `circle` also holds the face-down cards that were once shown.
        options: The house rules.
        phase: What kind of action the game waits for.
        to_move: The seat to act, or `None` once the game is over.
        step: How many actions have been applied, withdrawals included.
        circle: The value on each slot, or `None` where it is unknown or the slot is empty.
        face_up: Whether a card lies face up, by slot.
        bird: The bird's slot, or `None` until it is placed. After the last catch it marks the gap.
        pile_size: How many spare cards are left.
        discarded: The penalty cards that were reused, lowest first.
        points: The points won, by seat.
        penalties: The penalty cards held, by seat, lowest first.
        legal_actions: What this seat may do. Empty unless it is to move.
        outcome: The scores and winners, once the game is over.
        unseen: The face-down slots whose cards nobody has seen yet, or at a real table named.
        physical: Whether the cards are on a real table.
        withdrawn: The seats that have left the table for good, lowest first.
    """

    _error = InvalidSetup

    seat: Seat | None
    recall: bool
    options: Options
    phase: Phase
    to_move: Seat | None
    step: int
    circle: Circle
    face_up: tuple[bool, ...]
    bird: Slot | None
    pile_size: int
    discarded: tuple[Card, ...]
    points: tuple[int, ...]
    penalties: tuple[tuple[Card, ...], ...]
    legal_actions: tuple[Action, ...]
    outcome: Outcome | None
    unseen: Slots = NO_SLOTS
    physical: bool = False
    withdrawn: tuple[Seat, ...] = ()

    def _check(self) -> None:
        # Only the shape: between two events of one action, the table breaks a state's invariants.
        size, players = self.options.circle_size, self.players
        require(players in PLAYERS, f"points must list {PLAYERS[0]} to {PLAYERS[-1]} seats")
        require(len(self.penalties) == players, "penalties must list the same seats as points")
        self._check_seats()
        require(len(self.circle) == len(self.face_up) == size, f"the circle needs {size} slots")
        require((self.bird or 0) < size, "the bird must be on the circle")
        shown = [card for card, up in zip(self.circle, self.face_up, strict=True) if up]
        require(None not in shown, "a face-up card must show its value")
        cards = filter(None, chain(self.circle, self.discarded, *self.penalties))
        require(set(cards) <= set(self.options.deck), "the cards must come from the deck")

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.points)

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores by seat, as the outcome would count them now."""
        return rules.scoring(self.points, self.penalties, self.options).scores

    @property
    def gap(self) -> int | None:
        """The slot without a card, after a catch and until it is refilled. Otherwise `None`."""
        elsewhere = self.pile_size + len(self.discarded) + sum(map(len, self.penalties))
        return self.bird if len(self.options.deck) - elsewhere < len(self.circle) else None


_build_view = builder(View, _by_engine=True)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """Show the table to a seat, or for `None` to a spectator.

    Args:
        state: The referee's state.
        seat: Who looks. A seat that is not at the table raises `InvalidSetup`.
        recall: Also show the face-down cards that everyone once saw. It is meant for bots: for
            people, remembering is the game.
    """
    conform(state, State, "state")
    if seat is not None:
        seat = integer_in(seat, range(len(state.points)), "seat")
    hidden = state.unseen if conform(recall, bool, "recall") else state.face_down
    circle = list(state.circle)
    for slot in each(int, hidden):
        circle[slot] = None
    to_move = state.to_move
    return _build_view(
        seat,
        recall,
        state.options,
        state.phase,
        to_move,
        state.step,
        tuple(circle),
        state.face_up,
        state.bird,
        len(state.pile),
        state.discarded,
        state.points,
        state.penalties,
        legal_actions(state) if seat == to_move else (),
        outcome(state) if to_move is None else None,
        state.unseen,
        state.physical,
        state.withdrawn,
    )


def open_view(state: State) -> View:
    """Give a spectator's view with every card of the circle shown, for a review after the game.

    In a physical game, a card that nobody named stays unknown.
    """
    return attrs.evolve(view(state, None, recall=True), circle=state.circle)


def in_hindsight(view: View, state: State) -> View:
    """Turn an earlier view of the opening look face down, once the bird has been placed."""
    if state.bird is None or view.phase is not Phase.MEMORISE:
        return view
    size = len(view.circle)
    return attrs.evolve(view, circle=(None,) * size, face_up=(False,) * size)
