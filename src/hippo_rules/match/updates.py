"""What a match tells a front end."""

from typing import Any, Generic

import attrs
from typing_extensions import TypeVar

from hippo_rules.core.game import Withdrawal

# With defaults, a bare `Update` is a complete type, as in `loads(text, Update)`.
A = TypeVar("A", default=Any)
V = TypeVar("V", default=Any)
E = TypeVar("E", default=Any)


@attrs.frozen
class Played(Generic[A]):
    """One step of a match, as anyone may read it.

    Attributes:
        step: The step that the action led to. The first action has step 1.
        seat: Who acted or withdrew.
        action: What they did. It names no tile of a peek, and no card of Hopp.
    """

    step: int
    seat: int
    action: A | Withdrawal


@attrs.frozen
class Update(Generic[A, V, E]):
    """The one message that a server sends to a seat, or to a spectator.

    Attributes:
        token: The match's token, which the client sends back with its next request.
        view: The table as that seat sees it now.
        scores: The scores by seat, as the game stands.
        places: The places by seat, where 1 is best.
        moves: The moves since the client's token, or all if it had no valid one.
        events: The events since the client's token, or none if it had no valid one.
    """

    token: str
    view: V
    scores: tuple[int, ...]
    places: tuple[int, ...]
    moves: tuple[Played[A], ...]
    events: tuple[E, ...]


@attrs.frozen
class Frame(Generic[V, E]):
    """One event with the table after it, to animate from.

    Attributes:
        step: The step that the event belongs to.
        event: What happened.
        view: The table as the seat saw it after the event.
    """

    step: int
    event: E
    view: V
