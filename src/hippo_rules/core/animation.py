"""The part of `advance` that the games share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import attrs

from hippo_rules.core.errors import InvalidFormat, InvalidSetup

V = TypeVar("V")
E = TypeVar("E")


def advanced(view: V, event: E, changes: Callable[[V, E], dict[str, Any]]) -> V:
    """Apply the fields that `changes` gives, and refuse an event that belongs to another table.

    Nobody can act on a table in mid-animation, so it offers no legal actions.
    """
    try:
        return cast(V, attrs.evolve(cast(Any, view), legal_actions=(), **changes(view, event)))
    except (LookupError, ValueError, InvalidSetup) as error:
        raise InvalidFormat(f"event: {type(event).__name__} does not fit this view") from error
