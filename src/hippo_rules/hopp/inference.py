"""What a view of Hippo Hopp implies about the hidden cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, require
from hippo_rules.hopp import rules
from hippo_rules.hopp.actions import Action, Reveal
from hippo_rules.hopp.board import NO_SLOTS, Slots, including
from hippo_rules.hopp.events import BirdCaught, PointsScored
from hippo_rules.hopp.options import Options
from hippo_rules.hopp.state import State, build_state, check_state
from hippo_rules.hopp.transitions import apply
from hippo_rules.hopp.views import View, face_down_slots


class HopOdds(NamedTuple):
    """What to expect of an action.

    Attributes:
        catch: The chance that the bird is caught.
        points: The expected points of the hop. A catch counts as 0; its penalty is not taken off.
    """

    catch: Fraction
    points: Fraction


def sample_state(view: View, *, seed: int | None = None) -> State:
    """Draw a state that gives this view, uniformly over the cards that the view does not show.

    Raises:
        InvalidSetup: If no state gives this view, as with a view in mid-animation.
    """
    stream = chance.label("sample", "hopp", chance.seed_or_fresh(seed), 0)
    return _filled(view, chance.shuffled(_unknown_cards(view), stream))


def hop_odds(view: View, action: Action) -> HopOdds:
    """Give the exact odds of an action of the seat to move, from what the view shows.

    Raises:
        IllegalAction: If the action is not legal.
    """
    unknown = _unknown_cards(view)
    slots = _unknown_slots(view)
    if not (isinstance(action, Reveal) and action.slot in slots):
        return _played(_filled(view, unknown), action)
    # Of all the hidden cards, only the one turned up bears on the hop.
    catch = points = Fraction(0)
    for value, copies in Counter(unknown).items():
        order = list(unknown)
        order.remove(value)
        order.insert(slots.index(action.slot), value)
        result, weight = _played(_filled(view, order), action), Fraction(copies, len(unknown))
        catch += weight * result.catch
        points += weight * result.points
    return HopOdds(catch, points)


def hop_points(
    face_down: Slots, path: tuple[int, ...], reused: bool, options: Options
) -> int | None:
    """Tell what a hop would score without playing it, or `None` if the bird would be caught."""
    if not rules.bird_landing(face_down, path[-1]):
        return None
    return rules.points_won(rules.passing_points(face_down, path), reused, options)


def longest_game(options: Options) -> int:
    """Give a bound on the actions of a game."""
    # Each catch comes within one reveal of every slot, and yields one card to reuse.
    catches = len(options.deck) - options.circle_size + 1
    return 1 + catches * (options.circle_size + 1)


def _played(state: State, action: Action) -> HopOdds:
    events = apply(state, action).events
    caught = any(isinstance(event, BirdCaught) for event in events)
    points = sum(event.points for event in events if isinstance(event, PointsScored))
    return HopOdds(Fraction(caught), Fraction(points))


def cards_left(deck: Iterable[int], *known: Iterable[int | None]) -> Counter[int]:
    """Count the deck's cards that are in none of the places `known`."""
    cards = Counter(deck)
    cards.subtract([card for place in known for card in place if card is not None])
    return cards


def _unknown_cards(view: View) -> list[int]:
    deck = conform(view, View, "view").options.deck
    return list(cards_left(deck, view.circle, view.discarded, *view.penalties).elements())


def _unknown_slots(view: View) -> list[int]:
    return [slot for slot in face_down_slots(view) if view.circle[slot] is None]


def _filled(view: View, cards: Sequence[int]) -> State:
    """Put `cards` on the unknown slots in order, and the rest on the pile."""
    slots = _unknown_slots(view)
    require(len(cards) == len(slots) + view.pile_size, "the cards must add up to the deck")
    circle = list(view.circle)
    for slot, card in zip(slots, cards, strict=False):
        circle[slot] = card
    state = build_state(
        options=view.options,
        circle=tuple(circle),
        face_down=face_down_slots(view),
        unseen=including(NO_SLOTS, slots if view.recall else ()),
        pile=tuple(cards[len(slots) :]),
        bird=view.bird,
        points=view.points,
        penalties=view.penalties,
        discarded=view.discarded,
        to_move=view.to_move,
        step=view.step,
    )
    check_state(state)
    return state
