"""Resigning, for any game. It is a match's business, so no state knows of it."""

from typing import Any, TypeVar, cast

import attrs

from hippo_rules.core.notation import player
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Seat
from hippo_rules.core.values import Value

T = TypeVar("T")


@attrs.frozen
class Resigned(Value):
    """A seat resigned. A match lists this both as an action and as an event. `p2 resigns`

    Attributes:
        seat: Who can no longer win.
        rule: The id of the game's rule that says whose turn it is.
        outcome: The result, if only one seat is left.
    """

    reveals = False
    _since_format = 2

    seat: Seat
    rule: str
    outcome: Outcome | None = None

    def __str__(self) -> str:
        return f"{player(self.seat)} resigns"


def walkover(resigned: tuple[int, ...], scores: tuple[int, ...]) -> Outcome | None:
    """Give the win to the last seat that has not resigned, or `None` while several are left."""
    left = tuple([seat for seat in range(len(scores)) if seat not in resigned])
    return Outcome(scores, left) if len(left) < 2 else None


def without(resigned: tuple[int, ...], outcome: Outcome) -> Outcome:
    """Give the win to the best of the seats that have not resigned."""
    scores = {seat: score for seat, score in enumerate(outcome.scores) if seat not in resigned}
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    winners = [seat for seat in outcome.winners if seat in scores]
    return Outcome(outcome.scores, tuple(winners or best))


def judged(event: T, resigned: tuple[int, ...]) -> T:
    """Correct any outcome that an event tells."""
    told = attrs.asdict(cast(Any, event), recurse=False).items()
    changes = {name: without(resigned, it) for name, it in told if isinstance(it, Outcome)}
    return cast(T, attrs.evolve(cast(Any, event), **changes)) if changes else event


def shown(view: T, resigned: tuple[int, ...], outcome: Outcome | None) -> T:
    """Put resignations into a view, as far as it has fields for them."""
    changes: dict[str, object] = {"resigned": resigned, "outcome": outcome}
    if outcome:
        changes |= {"to_move": None, "legal_actions": ()}
        changes |= {"phase": "over"} if isinstance(view, Value) else {}
    fields = attrs.fields_dict(cast(Any, type(view)))
    return cast(T, attrs.evolve(cast(Any, view), **{k: changes[k] for k in changes if k in fields}))
