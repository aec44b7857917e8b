"""The calculations behind the rules of Hamsters vs. Hippos, which the steps of `transitions` call.

The API page lists the public ones by rule id. They do not check that a move is legal.
"""

from collections.abc import Collection, Sequence
from typing import assert_never

from hippo_rules.core.results import Outcome, best_of
from hippo_rules.core.values import replaced
from hippo_rules.hamsters import board
from hippo_rules.hamsters.board import Grid, Pad, Pads
from hippo_rules.hamsters.options import Options
from hippo_rules.hamsters.pieces import Hamster, Phase, Status, Tile, changed_hamster

__all__ = [
    "all_are_out",
    "board_exit",
    "entry_pads",
    "flowers_gained",
    "harvest",
    "hippos_end_round",
    "hippos_in_round",
    "is_trapped",
    "moves_left_after",
    "open_neighbours",
    "peek",
    "pond_from",
    "scoring",
    "tie_break_seats",
    "turn_goes_on",
    "withdrawal",
]

Hamsters = tuple[Hamster, ...]

LOTUS_FLOWERS = {Tile.LOTUS: 1, Tile.DOUBLE_LOTUS: 2, Tile.STAR_LOTUS: 3}
FLOWER_TILES = {**LOTUS_FLOWERS, Tile.SPLASH: -1}
CHOICES = {
    Tile.SPRING: Phase.SPRING,
    Tile.STEAL: Phase.STEAL,
    Tile.SHIFT: Phase.SHIFT,
    Tile.LOOKOUT: Phase.LOOKOUT,
}
IN_THE_ROUND = frozenset({Status.SHORE, Status.POND})


def pond_from(shuffled: Sequence[Tile], size: int) -> Grid[Tile]:
    """Deal the pond row by row from the top of the shuffled deck. The rest is set aside."""
    return tuple([tuple(shuffled[top : top + size]) for top in range(0, size * size, size)])


def starting_flowers(size: int) -> Grid[int]:
    """Lay one flower on each of the nine centre pads."""
    return board.one_in_the_centre(size)


def line_up(hamsters: Hamsters, playing: Collection[int]) -> Hamsters:
    """Put the hamsters of a new round on the shore, with nothing but what they have banked."""
    return tuple([_ashore(hamster, seat in playing) for seat, hamster in enumerate(hamsters)])


def _ashore(hamster: Hamster, playing: bool) -> Hamster:
    status = Status.SHORE if playing else Status.SITTING_OUT
    return changed_hamster(hamster, pad=None, status=status, carried=0, peeked=())


def hippos_in_round(number: int, options: Options) -> int:
    """Count the hippos that join the deck in a round. Tie-breaks have as many as the last one."""
    return options.hippos_per_round[min(number, len(options.hippos_per_round)) - 1]


def rounds_left(number: int, options: Options) -> int:
    """Count the rounds that must still follow this one. The last has none, nor has a tie-break."""
    return max(len(options.hippos_per_round) - number, 0)


def extra_rounds(number: int, options: Options) -> int:
    """Count the tie-break rounds up to and including this one."""
    return max(number - len(options.hippos_per_round), 0)


def last_round(options: Options) -> int | None:
    """Give the highest number that a round can have, or `None` if tie-breaks have no limit."""
    limit = 0 if options.tie_break == "shared" else options.tie_break_limit
    return None if limit is None else len(options.hippos_per_round) + limit


def round_deck(number: int, options: Options) -> list[Tile]:
    """List a round's tiles before the shuffle: in the order of `Tile`, so the hippos last."""
    tiles = []
    for tile, count in options.deck.items():
        tiles += [tile] * count
    return tiles + [Tile.HIPPO] * hippos_in_round(number, options)


def starting_seat(number: int, hamsters: Hamsters, first_seat: int = 0) -> int:
    """Give the seat that starts a round: one further each time, or the next that plays in it."""
    return next_in_round(hamsters, first_seat + number - 1)


def next_in_round(hamsters: Hamsters, seat: int) -> int:
    """Find the first hamster still in the round, from `seat` on round the table."""
    players = len(hamsters)
    while hamsters[seat % players].status not in IN_THE_ROUND:
        seat += 1
    return seat % players


def turn_goes_on(hamster: Hamster, moves_left: int, size: int, options: Options) -> bool:
    """Tell whether a turn goes on after a move: while a move is left, or leaving is possible."""
    return moves_left > 0 or may_leave(hamster, moves_left, size, options)


def has_moved(moves_left: int, options: Options) -> bool:
    """Tell whether the player has moved in this turn, and so may stop but may not pay to peek."""
    return moves_left < options.moves_per_turn


def entry_pads(face_down: Pads, size: int) -> Pads:
    """Give the pads that a hamster on the shore can enter by: the face-down ones on the edge."""
    return board.along_edge(face_down, size)


def open_neighbours(face_down: Pads, pad: Pad) -> Pads:
    """Give the pads that can be reached from a pad: the face-down ones of its eight neighbours."""
    return board.next_to(face_down, pad)


def destinations(hamster: Hamster, face_down: Pads, size: int) -> Pads:
    """Give the pads that a hamster can go to next, from the shore or on the pond."""
    if hamster.pad is None:
        return entry_pads(face_down, size)
    return open_neighbours(face_down, hamster.pad)


def moves_left_after(phase: Phase, moves_left: int) -> int:
    """Count a move against the turn's allowance, unless a spring forced it."""
    return moves_left if phase == Phase.SPRING else moves_left - 1


def harvest(flowers: Grid[int], face_down: Pads, pad: Pad) -> tuple[int, Grid[int], Pads]:
    """Take the flowers that lie on a pad, and flip it.

    Return how many were taken, the flowers left on the pond, and the pads still face down.
    """
    taken = flowers[pad.row][pad.column]
    left = board.with_cell(flowers, pad, 0) if taken else flowers
    return taken, left, board.without(face_down, pad)


def flowers_gained(tile: Tile, carried: int) -> int:
    """Give the flowers gained: 1 to 3 for a lotus, and -1 for a splash unless none are carried.

    A tile in `CHOICES` adds none. It asks for a choice instead, if `has_target` finds one.
    """
    gain = FLOWER_TILES.get(tile, 0)
    return gain if carried + gain >= 0 else 0


def has_target(
    choice: Phase, hamsters: Hamsters, seat: int, flowers: Grid[int], face_down: Pads
) -> bool:
    """Tell whether the tile that `seat` stands on leaves it anything to choose."""
    match choice:
        case Phase.SPRING:
            return bool(destinations(hamsters[seat], face_down, len(flowers)))
        case Phase.STEAL:
            return bool(victims(hamsters, seat))
        case Phase.SHIFT:
            return any(open_neighbours(face_down, source) for source in board.flowering(flowers))
        case Phase.LOOKOUT:
            return bool(face_down)
        case Phase.TURN | Phase.OVER:
            return False
        case _:
            assert_never(choice)


def victims(hamsters: Hamsters, thief: int) -> list[int]:
    """List the seats that can be stolen from: the others that carry a flower."""
    return [seat for seat, hamster in enumerate(hamsters) if hamster.carried and seat != thief]


def steal(hamsters: Hamsters, thief: int, victim: int) -> Hamsters:
    """Hand one carried flower from the victim to the thief."""
    hamsters = replaced(hamsters, victim, carrying(hamsters[victim], -1))
    return replaced(hamsters, thief, carrying(hamsters[thief], +1))


def shift(flowers: Grid[int], source: Pad, target: Pad) -> Grid[int]:
    """Move one flower from one pad to another."""
    flowers = board.with_cell(flowers, source, flowers[source.row][source.column] - 1)
    return board.with_cell(flowers, target, flowers[target.row][target.column] + 1)


def peek_price(hamster: Hamster, moves_left: int, options: Options) -> int | None:
    """Give the price of a peek instead of moving, or `None` if the player cannot have one."""
    cost = options.peek_cost
    if cost is None or hamster.carried < cost or has_moved(moves_left, options):
        return None
    return cost


def peek(hamster: Hamster, pad: Pad, cost: int) -> Hamster:
    """Pay from the carried flowers, and know a pad's tile for the rest of the round."""
    peeked = board.with_pad(hamster.peeked, pad)
    return changed_hamster(hamster, carried=hamster.carried - cost, peeked=peeked)


def may_leave(hamster: Hamster, moves_left: int, size: int, options: Options) -> bool:
    """Tell whether a hamster can go ashore: from an edge pad, with a move to spare if need be."""
    if hamster.pad is None or not board.on_edge(hamster.pad, size):
        return False
    return moves_left > 0 or not options.leaving_is_a_move


def board_exit(hamster: Hamster) -> Hamster:
    """Take a hamster out of the round, and bank what it carries for good."""
    banked = hamster.banked + hamster.carried
    return changed_hamster(hamster, pad=None, status=Status.LEFT, carried=0, banked=banked)


def is_trapped(hamster: Hamster, face_down: Pads, size: int) -> bool:
    """Tell whether a hamster is stuck as its turn begins, because it can neither move nor leave."""
    if hamster.pad is not None and board.on_edge(hamster.pad, size):
        return False
    return not destinations(hamster, face_down, size)


def put_out(hamster: Hamster, status: Status) -> Hamster:
    """Take a hamster out of the round, without what it carried."""
    return changed_hamster(hamster, pad=None, status=status, carried=0)


def hippos_end_round(hamsters: Hamsters, options: Options) -> bool:
    """Tell whether the hippos found so far, one for each eaten hamster, end the round.

    If they do, every hamster loses what it carries.
    """
    eaten = [hamster.status for hamster in hamsters].count(Status.EATEN)
    return eaten >= options.hippos_to_end_round


def all_are_out(hamsters: Hamsters) -> bool:
    """Tell whether the round is over because the last hamster is out."""
    return not [hamster for hamster in hamsters if hamster.status in IN_THE_ROUND]


def scoring(hamsters: Hamsters, withdrawn: tuple[int, ...] = ()) -> Outcome:
    """Count the banked flowers. Of the seats that stay, those with the most win."""
    return best_of(tuple([hamster.banked for hamster in hamsters]), withdrawn)


def tie_break_seats(
    hamsters: Hamsters, extra_rounds: int, options: Options, withdrawn: tuple[int, ...] = ()
) -> tuple[int, ...]:
    """Give the seats that play another tie-break round, or none if the game is over.

    `extra_rounds` is the number of tie-break rounds played so far.
    """
    leaders = scoring(hamsters, withdrawn).winners
    out_of_rounds = options.tie_break_limit is not None and extra_rounds >= options.tie_break_limit
    if len(leaders) == 1 or options.tie_break == "shared" or out_of_rounds:
        return ()
    return leaders if options.tie_break == "leaders" else staying(len(hamsters), withdrawn)


def withdrawal(hamster: Hamster) -> Hamster:
    """Put a leaving player's hamster out, without what it carries, unless it is out already."""
    return put_out(hamster, Status.SITTING_OUT) if hamster.status in IN_THE_ROUND else hamster


def staying(players: int, withdrawn: tuple[int, ...]) -> tuple[int, ...]:
    """List the seats that have not withdrawn."""
    return tuple([seat for seat in range(players) if seat not in withdrawn])


def one_seat_left(players: int, withdrawn: tuple[int, ...]) -> bool:
    """Tell whether all seats but one have withdrawn, which ends the game."""
    return len(withdrawn) == players - 1


def carrying(hamster: Hamster, change: int) -> Hamster:
    """Add to, or take from, the flowers that a hamster carries."""
    return changed_hamster(hamster, carried=hamster.carried + change)
