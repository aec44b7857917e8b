"""The referee's knowledge of a game of Hamsters vs. Hippos."""

from collections import Counter
from itertools import chain
from typing import Annotated

import attrs

from hippo_rules.core.checks import conform, integer_in, require, require_withdrawn
from hippo_rules.core.errors import InvalidSetup, Place, mismatch
from hippo_rules.core.shapes import ANY_LENGTH, Seat, Seed
from hippo_rules.core.unchecked import builder
from hippo_rules.hamsters import board, rules
from hippo_rules.hamsters.board import Grid, HamstersValue, Pads
from hippo_rules.hamsters.options import PLAYERS, Options, check_deck, pond_size
from hippo_rules.hamsters.pieces import Hamster, Phase, Status, Tile

Ponds = Annotated[tuple[Grid[Tile], ...], ANY_LENGTH]


@attrs.frozen(weakref_slot=False)
class State(HamstersValue):
    """Everything on the table, hidden tiles included. Never send it to a player.

    To build a position of your own, call the class or `attrs.evolve`. Both refuse an impossible
    one with `InvalidSetup`.

    Attributes:
        options: The house rules.
        round: The round's number, from 1.
        pond: The tile under each pad, as `[row][column]`. In a physical game, a tile that nobody
            has named is `None`.
        face_down: The pads that nobody has flipped yet.
        flowers: How many flowers lie on each pad, as `[row][column]`.
        hamsters: The hamsters, by seat.
        phase: What kind of action the game waits for.
        to_move: The seat to act, or `None` once the game is over.
        moves_left: How many more moves the turn allows. Forced moves do not count.
        step: How many actions have been applied, withdrawals included.
        seed: The seed from which the later rounds are dealt. No `repr` shows it.
        next_ponds: Arranged ponds for the next rounds, which are used before the seed deals any.
        physical: Whether the tiles are on a real table, and are named as they are seen.
        withdrawn: The seats that have left the table for good, lowest first.
    """

    _error = InvalidSetup

    options: Options
    round: int
    pond: Grid[Tile | None]
    face_down: Pads
    flowers: Grid[int]
    hamsters: tuple[Hamster, ...]
    phase: Phase
    to_move: Seat | None
    moves_left: int
    step: int
    seed: Seed = attrs.field(repr=False)
    next_ponds: Ponds = ()
    physical: bool = False
    withdrawn: tuple[Seat, ...] = ()

    def _check(self) -> None:
        check_state(self)

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.hamsters)

    @property
    def pond_size(self) -> int:
        """The length of the pond's side."""
        return len(self.pond)

    @property
    def face_up(self) -> Grid[bool]:
        """Whether each pad has been flipped, as `[row][column]`."""
        return board.flags_outside(self.face_down, len(self.pond))


build_state = builder(State)


def check_state(state: State) -> None:
    """Raise `InvalidSetup` if a state breaks one of the game's invariants."""
    options, players = conform(state, State, "state").options, state.players
    require(players in PLAYERS, f"hamsters must list {PLAYERS[0]} to {PLAYERS[-1]} seats")
    require(state.round >= 1, "rounds count from 1")
    require_withdrawn(state.withdrawn, players)
    integer_in(options.first_seat, range(players), "first_seat")
    check_deck(options, players)
    check_pond(state.pond, state.round, players, options, "pond")
    for ahead, pond in enumerate(state.next_ponds):
        check_pond(pond, state.round + 1 + ahead, players, options, ("next_ponds", ahead))
    _check_table(state)
    _check_round(state)
    if state.to_move is None:
        _check_finished(state)
    else:
        _check_turn(state, state.to_move)


def check_pond(
    pond: Grid[Tile | None], number: int, players: int, options: Options, field: Place
) -> None:
    """Raise `InvalidSetup` unless the deck of round `number` could deal this pond."""
    size = pond_size(options, players)
    if not board.is_square(pond, size):
        rows = [len(row) for row in pond]
        raise InvalidSetup(mismatch(field, f"rows of the lengths {[size] * size}", rows))
    deck = rules.round_deck(number, options)
    for tile, count in Counter(chain.from_iterable(pond)).items():
        if tile and count > deck.count(tile):
            expected = f"at most {deck.count(tile)} of the tile {tile} in round {number}"
            raise InvalidSetup(mismatch(field, expected, count))


def _check_table(state: State) -> None:
    size, hamsters = state.pond_size, state.hamsters
    pads = board.all_pads(size)
    require(board.is_square(state.flowers, size), "flowers must have the shape of the pond")
    require(not state.face_down - pads, "face_down must be pads of the pond")
    require(all(p in pads for h in hamsters for p in h.peeked), "a peek must be on the pond")
    flipped = {pad: state.pond[pad.row][pad.column] for pad in pads - state.face_down}
    known = flipped.values() if state.physical else chain.from_iterable(state.pond)
    require(all(known), "only a face-down tile of a physical game can be unknown")
    require(not (state.physical and state.next_ponds), "a physical game has no arranged ponds")

    standing = [hamster.pad for hamster in hamsters if hamster.pad]
    require(len(set(standing)) == len(standing), "two hamsters cannot share a pad")
    safe = [pad for pad, tile in flipped.items() if tile is not Tile.HIPPO]
    require(set(standing) <= set(safe), "a hamster must stand on a flipped pad without a hippo")
    eaten = sum(hamster.status is Status.EATEN for hamster in hamsters)
    require(eaten == len(flipped) - len(safe), "each flipped hippo must have eaten one hamster")
    require(eaten <= state.options.hippos_to_end_round, "an earlier hippo ended the round")

    lying, laid = sum(map(sum, state.flowers)), sum(map(sum, rules.starting_flowers(size)))
    found = sum(rules.LOTUS_FLOWERS.get(tile, 0) for tile in flipped.values() if tile)
    carried = sum(hamster.carried for hamster in hamsters)
    require(not any(state.flowers[p.row][p.column] for p in flipped), "a flipped pad is bare")
    require(lying <= laid, f"at most {laid} flowers can lie on the pond")
    require(lying + carried <= laid + found, "more flowers are carried than the round has given")
    require(all(h.pad or not h.carried for h in hamsters), "only a hamster on the pond can carry")


def _check_round(state: State) -> None:
    options = state.options
    extra, last = rules.extra_rounds(state.round, options), rules.last_round(options)
    require(last is None or state.round <= last, "the options allow no round with this number")
    for seat, hamster in enumerate(state.hamsters):
        if seat in state.withdrawn:
            require(hamster.status not in rules.IN_THE_ROUND, "a seat that has withdrawn is out")
        elif hamster.status is Status.SITTING_OUT:
            require(extra > 0 and options.tie_break == "leaders", "nobody sits out in this round")


def _check_finished(state: State) -> None:
    hamsters, options = state.hamsters, state.options
    extra = rules.extra_rounds(state.round, options)
    require(state.phase is Phase.OVER, "a running game needs a seat to move")
    require(not state.moves_left, "a finished game has no moves left")
    if rules.one_seat_left(state.players, state.withdrawn):
        return  # The table stays as it stood.
    require(not any(hamster.carried for hamster in hamsters), "nobody carries flowers at the end")
    ended = rules.all_are_out(hamsters) or rules.hippos_end_round(hamsters, options)
    last = not rules.rounds_left(state.round, options)
    require(ended and last, "the game goes on until its last round has ended")
    tied = rules.tie_break_seats(hamsters, extra, options, state.withdrawn)
    require(not tied, "a tie calls for another round")


def _check_turn(state: State, seat: int) -> None:
    options, size, moves_left = state.options, state.pond_size, state.moves_left
    require(state.phase is not Phase.OVER, "a finished game has no seat to move")
    require(not rules.one_seat_left(state.players, state.withdrawn), "one seat left ends the game")
    require(not rules.hippos_end_round(state.hamsters, options), "a hippo has ended the round")
    require(seat < state.players, "to_move must be one of the seats")
    hamster = state.hamsters[seat]
    require(hamster.status in rules.IN_THE_ROUND, "the seat to move must be in the round")
    require(moves_left <= options.moves_per_turn, "moves_left cannot exceed moves_per_turn")
    if not rules.has_moved(moves_left, options):
        require(state.phase is Phase.TURN, "a tile's choice comes only after a move")
        require(not rules.is_trapped(hamster, state.face_down, size), "the seat to move is trapped")
        return
    require(hamster.pad, "a hamster that has moved is on the pond")
    if state.phase is Phase.TURN:
        goes_on = rules.turn_goes_on(hamster, moves_left, size, options)
        require(goes_on, "this turn has already ended")
        return
    assert hamster.pad is not None
    tile = state.pond[hamster.pad.row][hamster.pad.column]
    asked = tile and rules.CHOICES.get(tile)
    require(asked is state.phase, "the phase must match the hamster's tile")
    possible = rules.has_target(state.phase, state.hamsters, seat, state.flowers, state.face_down)
    require(possible, "a tile without a target asks for no choice")
