"""Leaving a match, for any game. Resigning is a match's business, so no state knows of it."""

from typing import Any, TypeVar, cast

import attrs

from hippo_rules.core.notation import player
from hippo_rules.core.results import Outcome, best_of
from hippo_rules.core.shapes import Seat
from hippo_rules.core.values import Value

T = TypeVar("T")


@attrs.frozen
class Resigned(Value):
    """A seat resigned. A match lists this both as an action and as an event. `p2 resigns`

    Attributes:
        seat: Who can no longer win.
        rule: The id of the game's rule that says whose turn it is.
        outcome: The result, if only one seat is left that can win.
    """

    reveals = False
    _since_format = 2

    seat: Seat
    rule: str
    outcome: Outcome | None = None

    def __str__(self) -> str:
        return f"{player(self.seat)} resigns"


@attrs.frozen
class Withdrawal(Value):
    """A withdrawal among a match's actions. Its event is the game's `Withdrew`. `p2 withdraws`

    Attributes:
        seat: Who left the table.
    """

    _since_format = 3

    seat: Seat

    def __str__(self) -> str:
        return f"{player(self.seat)} withdraws"


def walkover(out: tuple[int, ...], scores: tuple[int, ...]) -> Outcome | None:
    """Give the win to the last seat that is not out, or `None` while several are left."""
    left = tuple([seat for seat in range(len(scores)) if seat not in out])
    return Outcome(scores, left) if len(left) < 2 else None


def without(out: tuple[int, ...], outcome: Outcome) -> Outcome:
    """Give the win to the best of the seats that are not out."""
    winners = tuple([seat for seat in outcome.winners if seat not in out])
    return Outcome(outcome.scores, winners) if winners else best_of(outcome.scores, out)


def judged(events: tuple[Any, ...], out: tuple[int, ...]) -> tuple[Any, ...]:
    """Correct any outcome that these events tell."""

    def corrected(event: Any) -> Any:
        told = attrs.asdict(event, recurse=False).items()
        changes = {name: without(out, it) for name, it in told if isinstance(it, Outcome)}
        return attrs.evolve(event, **changes) if changes else event

    return tuple(map(corrected, events))


def shown(view: T, resigned: tuple[int, ...], outcome: Outcome | None) -> T:
    """Put resignations into a view, as far as it has fields for them."""
    changes: dict[str, object] = {"resigned": resigned, "outcome": outcome}
    if outcome:
        changes |= {"to_move": None, "legal_actions": ()}
        changes |= {"phase": "over"} if isinstance(view, Value) else {}
    fields = attrs.fields_dict(cast(Any, type(view)))
    return cast(T, attrs.evolve(cast(Any, view), **{k: changes[k] for k in changes if k in fields}))
