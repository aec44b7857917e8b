"""What a view of Hippo Hopp implies about the hidden cards."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from hippo_rules.core import chance
from hippo_rules.core.checks import conform
from hippo_rules.core.errors import IllegalAction
from hippo_rules.hopp import refusals, rules
from hippo_rules.hopp.actions import Action, Reveal
from hippo_rules.hopp.board import NO_SLOTS, Slots, without
from hippo_rules.hopp.building import changed
from hippo_rules.hopp.clients import explain, position
from hippo_rules.hopp.events import BirdCaught, PointsScored
from hippo_rules.hopp.legality import legal_actions
from hippo_rules.hopp.naming import cards_left, named
from hippo_rules.hopp.options import Options
from hippo_rules.hopp.state import State
from hippo_rules.hopp.transitions import apply
from hippo_rules.hopp.views import View


class HopOdds(NamedTuple):
    """What to expect of an action.

    Attributes:
        catch: The chance that the bird is caught.
        points: The expected points of the hop. A catch counts as 0; its penalty is not taken off.
    """

    catch: Fraction
    points: Fraction


def sample_state(view: View, *, seed: int | None = None) -> State:
    """Make a state that fits this view, by drawing its hidden cards uniformly at random.

    Raises:
        InvalidSetup: If no state gives this view, as with one from `advance` for the seat to move.
    """
    stream, table = chance.label("sample", "hopp", chance.seed_or_fresh(seed), 0), position(view)
    view._check_offer(legal_actions(table), settled=True)
    state = _filled(table, chance.shuffled(_unknown_cards(table), stream))
    return state if view.recall or view.bird is None else changed(state, unseen=NO_SLOTS)


def hop_odds(view: View, action: Action) -> HopOdds:
    """Give the exact odds of an action of the seat to move, from what the view shows.

    Raises:
        IllegalAction: If the action is not legal.
    """
    violation = explain(conform(view, View, "view"), action)
    if violation and violation.code != refusals.NAME_NEEDED.code:
        raise IllegalAction(violation)
    table = position(view)
    if isinstance(action, Reveal) and action.value:
        table = changed(named(table, action), unseen=without(table.unseen, action.slot))
        action = Reveal(action.slot)
    unknown, slots = _unknown_cards(table), list(table.unseen)
    if not (isinstance(action, Reveal) and action.slot in slots):
        return _played(_filled(table, unknown), action)
    # Of all the hidden cards, only the one turned up bears on the hop.
    catch = points = Fraction(0)
    for value, copies in Counter(unknown).items():
        order = list(unknown)
        order.remove(value)
        order.insert(slots.index(action.slot), value)
        result, weight = _played(_filled(table, order), action), Fraction(copies, len(unknown))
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


def _unknown_cards(table: State) -> list[int]:
    cards = cards_left(table.options.deck, table.circle, table.discarded, *table.penalties)
    return list(cards.elements())


def _filled(table: State, cards: Sequence[int]) -> State:
    """Put `cards` on the unknown slots in order, and the rest on the pile."""
    circle = list(table.circle)
    for slot, card in zip(table.unseen, cards, strict=False):
        circle[slot] = card
    pile = tuple(cards[len(table.unseen) :])
    return changed(table, circle=tuple(circle), pile=pile, physical=False)
