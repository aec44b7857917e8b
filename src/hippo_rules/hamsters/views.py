"""What one seat may see of a game of Hamsters vs. Hippos."""

from functools import lru_cache

import attrs

from hippo_rules.core.checks import conform, integer_in, require
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Seat
from hippo_rules.core.unchecked import builder
from hippo_rules.core.views import TableView
from hippo_rules.hamsters import board, rules
from hippo_rules.hamsters.actions import Action
from hippo_rules.hamsters.board import Grid, HamstersValue
from hippo_rules.hamsters.legality import legal_actions
from hippo_rules.hamsters.options import PLAYERS, Options, pond_size
from hippo_rules.hamsters.pieces import Hamster, Phase, Tile
from hippo_rules.hamsters.state import State
from hippo_rules.hamsters.transitions import outcome


@attrs.frozen
class View(HamstersValue, TableView):
    """The table as one seat sees it. It is safe to send to that player.

    Attributes:
        seat: Whose view it is, or `None` for a spectator.
        options: The house rules.
        phase: What kind of action the game waits for.
        to_move: The seat to act, or `None` once the game is over.
        step: How many actions have been applied, withdrawals included.
        round: The round's number, from 1.
        pond_size: The length of the pond's side.
        tiles: The tile under each pad, as `[row][column]`. It is `None` unless the pad was flipped
            or this seat peeked at it.
        face_up: Whether each pad has been flipped, as `[row][column]`.
        flowers: How many flowers lie on each pad, as `[row][column]`.
        moves_left: How many more moves the turn allows. Forced moves do not count.
        hamsters: The hamsters, by seat.
        legal_actions: What this seat may do. Empty unless it is to move.
        outcome: The scores and winners, once the game is over.
        physical: Whether the tiles are on a real table.
        withdrawn: The seats that have left the table for good, lowest first.
    """

    _error = InvalidSetup

    seat: Seat | None
    options: Options
    phase: Phase
    to_move: Seat | None
    step: int
    round: int
    pond_size: int
    tiles: Grid[Tile | None]
    face_up: Grid[bool]
    flowers: Grid[int]
    moves_left: int
    hamsters: tuple[Hamster, ...]
    legal_actions: tuple[Action, ...]
    outcome: Outcome | None
    physical: bool = False
    withdrawn: tuple[Seat, ...] = ()

    def _check(self) -> None:
        # Only the shape: between two events of one action, the table breaks a state's invariants.
        size, players = self.pond_size, self.players
        require(players in PLAYERS, f"hamsters must list {PLAYERS[0]} to {PLAYERS[-1]} seats")
        self._check_seats()
        require(self.round >= 1, "rounds count from 1")
        require(size == pond_size(self.options, players), "pond_size must follow the options")
        for grid in (self.tiles, self.face_up, self.flowers):
            require(board.is_square(grid, size), f"the pond must be {size} by {size}")
        pads = board.all_pads(size)
        named = [pad for h in self.hamsters for pad in (h.pad, *h.peeked) if pad]
        require(all(pad in pads for pad in named), "a hamster's pads must be on the pond")
        shown = [self.tiles[p.row][p.column] for p in pads if self.face_up[p.row][p.column]]
        require(None not in shown, "a flipped pad must show its tile")

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.hamsters)

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores by seat, as the outcome would count them now."""
        return rules.scoring(self.hamsters).scores

    @property
    def hippos(self) -> int:
        """How many hippos were shuffled into this round's deck. Some may have been set aside."""
        return rules.hippos_in_round(self.round, self.options)


_build_view = builder(View, _by_engine=True)


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    """Show the table to a seat, or for `None` to a spectator.

    Args:
        state: The referee's state.
        seat: Who looks. A seat that is not at the table raises `InvalidSetup`.
        recall: It makes no difference in this game, where a view always shows the seat's own peeks.
    """
    conform(state, State, "state")
    conform(recall, bool, "recall")
    face_up, to_move = state.face_up, state.to_move
    tiles = tuple(map(flipped_tiles, state.pond, face_up))
    if seat is not None:
        seat = integer_in(seat, range(state.players), "seat")
        for pad in state.hamsters[seat].peeked:
            tiles = board.with_cell(tiles, pad, state.pond[pad.row][pad.column])
    return _build_view(
        seat,
        state.options,
        state.phase,
        to_move,
        state.step,
        state.round,
        len(tiles),
        tiles,
        face_up,
        state.flowers,
        state.moves_left,
        state.hamsters,
        legal_actions(state) if seat == to_move else (),
        outcome(state) if to_move is None else None,
        state.physical,
        state.withdrawn,
    )


def open_view(state: State) -> View:
    """Give a spectator's view with every tile of the pond shown, for a review after the game.

    In a physical game, a tile that nobody named stays unknown.
    """
    return attrs.evolve(view(state, None), tiles=state.pond)


@lru_cache(maxsize=256)
def flipped_tiles(
    row: tuple[Tile | None, ...], face_up: tuple[bool, ...]
) -> tuple[Tile | None, ...]:
    """Give a row of the pond as a spectator sees it."""
    return tuple([tile if up else None for tile, up in zip(row, face_up, strict=True)])
