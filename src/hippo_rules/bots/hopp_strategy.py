"""Rules of thumb for Hippo Hopp."""

from collections import Counter
from collections.abc import Callable, Sequence

import attrs

from hippo_rules.hopp import Action, ReusePenalty, Slots, State, View, rules
from hippo_rules.hopp.board import NO_SLOTS, Circle, clockwise

CATCH = 1.0
RELIEF = 1.0


def rate(view: View) -> list[float]:
    """Rate each legal action by the points that it is expected to gain on the others."""
    face_down = NO_SLOTS.including([slot for slot, up in enumerate(view.face_up) if not up])
    return _ratings(view, view.circle, face_down, view.legal_actions)


def forget(view: View, remembers: Callable[[], bool]) -> View:
    """Hide the face-down cards that do not come to mind."""
    cards = zip(view.circle, view.face_up, strict=True)
    return attrs.evolve(view, circle=[card if up or remembers() else None for card, up in cards])


def _ratings(
    table: View | State, known: Circle, face_down: Slots, actions: Sequence[Action]
) -> list[float]:
    bird, options = table.bird, table.options
    if bird is None:
        return [0.0] * len(actions)
    unknown = Counter(options.deck)
    unknown.subtract(
        [card for held in (known, table.discarded, *table.penalties) for card in held if card]
    )

    def hop(distance: int, down: Slots, reused: bool = False) -> float:
        path = clockwise(bird, distance, len(known))
        if not rules.bird_landing(down, path[-1]):
            return -CATCH * options.penalty_cost
        points = len(rules.passing_points(down, path))
        return rules.capped_points(points, options) if reused else points

    ratings = []
    for action in actions:
        if isinstance(action, ReusePenalty):
            relief = RELIEF * options.penalty_cost / (table.players - 1)
            ratings.append(hop(action.value, face_down, True) - relief)
        elif card := known[action.slot]:
            ratings.append(hop(card, face_down.without(action.slot)))
        else:
            down = face_down.without(action.slot)
            ratings.append(sum(n * hop(c, down) for c, n in unknown.items()) / unknown.total())
    return ratings
