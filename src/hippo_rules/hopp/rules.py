"""The calculations behind the rules of Hippo Hopp, which the steps of `transitions` call.

The API page lists the public ones by rule id. They do not check that a move is legal.
"""

from collections.abc import Sequence

from hippo_rules.core.results import Outcome, best_of
from hippo_rules.core.values import replaced
from hippo_rules.hopp import board
from hippo_rules.hopp.board import NO_SLOTS, Circle, Slots
from hippo_rules.hopp.options import Options
from hippo_rules.hopp.state import State, build_state

__all__ = [
    "catch_ends_game",
    "hidden_after_look",
    "is_safe",
    "penalty_reuse",
    "refill",
    "reveal",
    "scoring",
    "setup",
    "slots_passed",
    "slots_turned_back",
    "withdrawal",
]

Hands = tuple[tuple[int, ...], ...]
Pile = tuple[int | None, ...]


def setup(players: int, cards: Sequence[int], options: Options) -> State:
    """Lay the first cards face up in a circle and pile up the rest. The first seat starts."""
    return build_state(
        options=options,
        circle=tuple(cards[: options.circle_size]),
        face_down=NO_SLOTS,
        unseen=NO_SLOTS,
        pile=tuple(cards[options.circle_size :]),
        bird=None,
        points=(0,) * players,
        penalties=((),) * players,
        discarded=(),
        to_move=options.first_seat,
        step=0,
        physical=False,
        withdrawn=(),
    )


def next_seat(seat: int, players: int, withdrawn: tuple[int, ...] = ()) -> int:
    """Pass play to the next higher seat that has not withdrawn."""
    seat = (seat + 1) % players
    while seat in withdrawn:
        seat = (seat + 1) % players
    return seat


def hidden_after_look(circle: Circle) -> Slots:
    """End the opening look. Return the slots that now lie face down: all of them."""
    return board.all_slots(len(circle))


def reveal(circle: Circle, face_down: Slots, slot: int) -> tuple[int, Slots]:
    """Turn a card up. Return its value, which is the hop's length, and what stays face down.

    The card is face up at once, so the hop that it starts may pass it or be caught on it.
    """
    return card_on(circle, slot), board.without(face_down, slot)


def penalty_reuse(
    penalties: Hands, discarded: tuple[int, ...], owner: int, value: int
) -> tuple[Hands, tuple[int, ...]]:
    """Rid `owner` of one penalty card, which leaves the game. Return penalties and discards."""
    held = list(penalties[owner])
    held.remove(value)
    return replaced(penalties, owner, tuple(held)), tuple(sorted((*discarded, value)))


def slots_passed(face_down: Slots, path: tuple[int, ...]) -> tuple[int, ...]:
    """List the slots that score a point each on a safe hop: the face-up ones before the landing."""
    return board.lacking(face_down, path[:-1])


def points_won(passed: tuple[int, ...], reused: bool, options: Options) -> int:
    """Count a point for each card passed, or with a reused card as many as the cap allows."""
    return min(len(passed), options.reuse_cap) if reused else len(passed)


def is_safe(face_down: Slots, slot: int) -> bool:
    """Tell whether the bird is safe on a slot. On a face-up card it is caught."""
    return board.holds(face_down, slot)


def take_penalty(circle: Circle, penalties: Hands, seat: int, slot: int) -> tuple[Circle, Hands]:
    """Give `seat` the card that caught the bird. Return the circle, with a gap, and penalties."""
    held = tuple(sorted((*penalties[seat], card_on(circle, slot))))
    return replaced(circle, slot, None), replaced(penalties, seat, held)


def slots_turned_back(circle: Circle, face_down: Slots, taken: int) -> tuple[int, ...]:
    """List the slots that turn face down after a catch: face up, and at most the value taken."""
    face_up = board.lacking(face_down, range(len(circle)))
    return tuple([slot for slot in face_up if (card := circle[slot]) and card <= taken])


def refill(circle: Circle, pile: Pile, gap: int) -> tuple[Circle, Pile]:
    """Fill the gap with the pile's top card, which nobody sees. Return circle and pile."""
    return replaced(circle, gap, pile[0]), pile[1:]


def catch_ends_game(pile: Pile) -> bool:
    """Tell whether a catch ends the game: it does when no card is left to fill the gap."""
    return not pile


def scoring(
    points: tuple[int, ...], penalties: Hands, options: Options, withdrawn: tuple[int, ...] = ()
) -> Outcome:
    """Take the cost of each penalty card off its holder's points. The best seats that stay win."""
    costs = [options.penalty_cost * len(held) for held in penalties]
    return best_of(tuple([won - costs[seat] for seat, won in enumerate(points)]), withdrawn)


def withdrawal(withdrawn: tuple[int, ...], seat: int) -> tuple[int, ...]:
    """Add a seat to those that have withdrawn. Its points and penalty cards stay on the table."""
    return tuple(sorted((*withdrawn, seat)))


def one_seat_left(players: int, withdrawn: tuple[int, ...]) -> bool:
    """Tell whether all seats but one have withdrawn, which ends the game."""
    return len(withdrawn) == players - 1


def card_on(circle: Circle, slot: int) -> int:
    """Read the card on a slot of a running game."""
    card = circle[slot]
    assert card is not None, "only a finished game has a gap"
    return card
