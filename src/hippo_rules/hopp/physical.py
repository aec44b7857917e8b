"""A physical game of Hippo Hopp: the library deals nothing, and is told each card that turns up."""

from collections import Counter
from collections.abc import Iterable

from hippo_rules.core.notation import letter
from hippo_rules.core.refusals import Violation
from hippo_rules.core.values import replaced
from hippo_rules.hopp import refusals
from hippo_rules.hopp.actions import Reveal
from hippo_rules.hopp.state import State
from hippo_rules.hopp.unchecked import changed


def explain_name(state: State, action: Reveal) -> Violation | None:
    """Say what is wrong with the name, or the lack of one, in a reveal that the rules allow.

    It is asked in a physical game, and about any reveal that names a card.
    """
    slot, value = action.slot, action.value
    if not state.physical:
        return refusals.NOT_PHYSICAL()
    if value is None:
        return refusals.NAME_NEEDED(slot=letter(slot)) if slot in state.unseen else None
    if state.circle[slot] is not None:
        return None if value == state.circle[slot] else refusals.NAME_DIFFERS(slot=letter(slot))
    count = state.options.deck.count(value)
    known = state.circle, state.discarded, *state.penalties
    if sum([place.count(value) for place in known]) < count:
        return None
    return refusals.NONE_LEFT(value=value, count=count)


def named(state: State, action: Reveal) -> State:
    """Write down the card that a reveal names. From there on, the rules are as in any game."""
    return changed(state, circle=replaced(state.circle, action.slot, action.value))


def cards_left(deck: Iterable[int], *known: Iterable[int | None]) -> Counter[int]:
    """Count the deck's cards that are in none of the places `known`."""
    cards = Counter(deck)
    for place in known:
        for card in filter(None, place):
            cards[card] -= 1
    return cards
