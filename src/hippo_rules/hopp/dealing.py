"""Start a game of Hippo Hopp, from a seed or from arranged cards."""

from collections import Counter
from collections.abc import Sequence

import attrs

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.hopp import rules
from hippo_rules.hopp.board import Card, HoppValue, all_slots
from hippo_rules.hopp.options import DEFAULT_OPTIONS, PLAYERS, Options
from hippo_rules.hopp.state import State
from hippo_rules.hopp.unchecked import changed


@attrs.frozen
class Deal(HoppValue):
    """An arranged deal, or that the cards are on a real table, as a match stores it."""

    _error = InvalidSetup

    cards: tuple[Card, ...] | None = None
    physical: bool = False


def new_game(
    players: int,
    *,
    seed: int | None = None,
    options: Options | None = None,
    cards: Sequence[int] | None = None,
    physical: bool = False,
) -> State:
    """Set up a game, with the circle face up for all to memorise.

    Args:
        players: 2 to 4.
        seed: An integer from 0 to `2**256 - 1`. Without one, 128 fresh bits are drawn.
        options: House rules.
        cards: The whole deck in order, instead of a shuffle: first the circle, then the pile
            from its top.
        physical: Deal nothing, as the cards are on a real table. Each is named as it turns up.

    Raises:
        InvalidSetup: Naming the argument that cannot be used.
    """
    players = integer_in(players, PLAYERS, "players")
    options = DEFAULT_OPTIONS if options is None else conform(options, Options, "options")
    integer_in(options.first_seat, range(players), "first_seat")
    seed = chance.seed_or_fresh(seed)
    if conform(physical, bool, "physical"):
        if cards is not None:
            raise InvalidSetup(mismatch("cards", "none in a physical game", cards))
        return _unknown(rules.setup(players, options.deck, options))
    if cards is None:
        order = chance.shuffled(options.deck, chance.label("deal", "hopp", seed, 1))
        return rules.setup(players, order, options)
    return rules.setup(players, _whole_deck(cards, options), options)


def deals_alike(state: State, options: Options) -> bool:
    """Tell whether other options deal the same circle and pile."""
    return (options.deck, options.circle_size) == (state.options.deck, state.options.circle_size)


def _unknown(state: State) -> State:
    size = len(state.circle)
    circle, pile, down = (None,) * size, (None,) * len(state.pile), all_slots(size)
    return changed(state, circle=circle, pile=pile, face_down=down, unseen=down, physical=True)


def _whole_deck(cards: Sequence[int], options: Options) -> tuple[int, ...]:
    order: tuple[int, ...] = conform(cards, tuple[Card, ...], "cards")
    given, needed = Counter(order), Counter(options.deck)
    for value in sorted(given | needed):
        if given[value] != needed[value]:
            deck = f"the {len(options.deck)} cards of options.deck"
            expected = f"{deck}, with {needed[value]} of value {value}"
            raise InvalidSetup(mismatch("cards", expected, given[value]))
    return order
