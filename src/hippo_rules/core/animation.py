"""The part of `advance` that the games share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import attrs

from hippo_rules.core import resigning
from hippo_rules.core.errors import InvalidFormat, InvalidSetup
from hippo_rules.core.resigning import Resigned

V = TypeVar("V")


def advanced(
    view: V,
    event: Any,
    fits: Callable[[V, Any], object],
    changes: Callable[[V, Any], dict[str, Any]],
) -> V:
    """Apply the fields that `changes` gives, and refuse an event that cannot happen on this table.

    Nobody can act on a table in mid-animation, so it offers no legal actions.
    """
    table: Any = view
    misfit = InvalidFormat(f"event: {type(event).__name__} does not fit this view")
    try:
        if isinstance(event, Resigned):
            seats = tuple(sorted((*table.resigned, event.seat)))
            may_resign = not table.outcome and event.seat not in table.resigned
            if may_resign and event.outcome == resigning.walkover(seats, table.scores):
                idle: V = attrs.evolve(table, legal_actions=())
                return resigning.shown(idle, seats, event.outcome)
        elif fits(view, event) and not table.outcome:
            return cast(V, attrs.evolve(table, legal_actions=(), **changes(view, event)))
    except (LookupError, ValueError, InvalidSetup) as error:
        raise misfit from error
    raise misfit
