"""What follows from a view of Hippo Hopp: refusals, odds and states that fit it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, require
from hippo_rules.core.notation import no_action
from hippo_rules.core.refusals import IllegalAction, Violation
from hippo_rules.hopp import legality, refusals, rules
from hippo_rules.hopp.actions import Action, Reveal
from hippo_rules.hopp.board import NO_SLOTS, Slots, including, without
from hippo_rules.hopp.events import BirdCaught, PointsScored
from hippo_rules.hopp.options import Options
from hippo_rules.hopp.physical import cards_left, named
from hippo_rules.hopp.state import State, build_state, check_state
from hippo_rules.hopp.transitions import apply
from hippo_rules.hopp.unchecked import changed
from hippo_rules.hopp.views import View, face_down_slots


def explain(state: State | View, action: Action) -> Violation | None:
    """Say why an action of the seat to move is refused, or return `None` if it is legal.

    It takes a state or a view, and both give the same answer. The one exception is in a physical
    game: a view cannot refuse a name that contradicts a card which it does not show.

    Raises:
        InvalidFormat: If `action` is not an action of this game.
        InvalidSetup: If `state` is no state or view of this game, or shows an impossible position.
    """
    if not isinstance(state, View):
        return legality.why_refused(state, action)
    if not isinstance(action, Action):
        raise no_action("hopp", action)
    if state.outcome:
        return refusals.GAME_OVER()
    table = changed(position(state), physical=state.physical, unseen=state.unseen)
    return legality.why_refused(table, action)


def possible_names(view: View, action: Action) -> tuple[int, ...]:
    """List the values that the card of an action may have, if a physical game needs its name.

    The tuple is empty if no name is needed. A view with `recall` gives the exact list. The errors
    are those of `explain`.
    """
    violation = explain(conform(view, View, "view"), action)
    if not (isinstance(action, Reveal) and violation and violation.code == "name-needed"):
        return ()
    values = dict.fromkeys(view.options.deck)
    return tuple(value for value in values if not explain(view, Reveal(action.slot, value)))


def position(view: View) -> State:
    """Give the table that a view shows, as a physical game in which all else is unknown.

    Raises:
        InvalidSetup: If the view is that of no table, or offers an action that is not legal there.
    """
    face_down = face_down_slots(conform(view, View, "view"))
    require(view.pile_size <= len(view.options.deck), "the cards must add up to the deck")
    state = build_state(
        options=view.options,
        circle=view.circle,
        face_down=face_down,
        unseen=including(NO_SLOTS, [slot for slot in face_down if view.circle[slot] is None]),
        pile=(None,) * view.pile_size,
        bird=view.bird,
        points=view.points,
        penalties=view.penalties,
        discarded=view.discarded,
        to_move=view.to_move,
        step=view.step,
        physical=True,
        withdrawn=view.withdrawn,
    )
    if not view._is_trusted():
        check_state(state)
        require(not view.unseen - face_down, "an unseen card must lie face down")
        require(view.phase is state.phase, "the phase must follow from the bird and the turn")
        view._check_offer(legality.legal_actions(state))
    return state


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
    view._check_offer(legality.legal_actions(table), settled=True)
    state = _filled(table, chance.shuffled(_unknown_cards(table), stream))
    return changed(state, unseen=view.unseen)


def hop_odds(view: View, action: Action) -> HopOdds:
    """Give the exact odds of an action of the seat to move, from what the view shows.

    Raises:
        IllegalAction: If the action is not legal.
        InvalidFormat: If `action` is not an action of this game.
        InvalidSetup: If no state gives this view.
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
    if not rules.is_safe(face_down, path[-1]):
        return None
    return rules.points_won(rules.slots_passed(face_down, path), reused, options)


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
