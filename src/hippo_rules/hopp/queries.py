"""What follows from a view of Hippo Hopp: refusals, odds and states that fit it."""

from fractions import Fraction
from typing import NamedTuple

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, require
from hippo_rules.core.notation import no_action
from hippo_rules.core.refusals import IllegalAction, Violation
from hippo_rules.hopp import legality, refusals, rules
from hippo_rules.hopp.actions import Action, PlaceBird, ReusePenalty, Reveal
from hippo_rules.hopp.board import NO_SLOTS, Slots, clockwise, including, unmarked, without
from hippo_rules.hopp.options import Options
from hippo_rules.hopp.physical import cards_left
from hippo_rules.hopp.state import State, build_state, check_state
from hippo_rules.hopp.unchecked import changed
from hippo_rules.hopp.views import View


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
    face_down = unmarked(conform(view, View, "view").face_up)
    face_down = face_down if (gap := view.gap) is None else without(face_down, gap)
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
    drawn = iter(chance.shuffled(_unknown_cards(table), stream))
    circle = list(table.circle)
    for slot in table.unseen:
        circle[slot] = next(drawn)
    dealt = changed(table, circle=tuple(circle), pile=tuple(drawn), physical=False)
    return changed(dealt, unseen=view.unseen)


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
    if table.bird is None or isinstance(action, PlaceBird):
        return HopOdds(Fraction(0), Fraction(0))
    face_down, card, reused = table.face_down, action.value, isinstance(action, ReusePenalty)
    if isinstance(action, Reveal):
        face_down, card = without(face_down, action.slot), card or table.circle[action.slot]
    cards = [card] if card else _unknown_cards(table)
    paths = [clockwise(table.bird, distance, len(table.circle)) for distance in cards]
    won = [hop_points(face_down, path, reused, table.options) for path in paths]
    return HopOdds(Fraction(won.count(None), len(won)), Fraction(sum(filter(None, won)), len(won)))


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


def _unknown_cards(table: State) -> list[int]:
    cards = cards_left(table.options.deck, table.circle, table.discarded, *table.penalties)
    return list(cards.elements())
