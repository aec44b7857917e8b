"""What the views of both games share."""

from collections.abc import Callable, Collection
from typing import Any, ClassVar, cast

import attrs

from hippo_rules.core.checks import require, require_withdrawn
from hippo_rules.core.errors import InvalidFormat, mismatch
from hippo_rules.core.game import V, ViewLike


class TableView:
    """A view that a notebook shows as a picture. The package's root says what draws it."""

    # Set only on views that the engine made, which need no check that their position is possible.
    __slots__ = ("_by_engine",)

    _repr_svg_: ClassVar[Callable[[Any], str]]

    def _is_trusted(self) -> bool:
        return getattr(self, "_by_engine", False)

    def _check_seats(self: Any) -> None:
        players, last = self.players, max(self.seat or 0, self.to_move or 0)
        require(last < players, "a seat must be at the table")
        require_withdrawn(self.withdrawn, players)
        require(not self.outcome or len(self.outcome.scores) == players, "each seat needs a score")

    def _check_offer(self, legal: Collection[object], *, settled: bool = False) -> None:
        """Refuse a view whose offered actions or outcome contradict what is `legal` on its table.

        A view from `advance` offers no actions, which is fine unless it must be `settled`.
        """
        view = cast(ViewLike, self)
        offered = legal if view.seat == view.to_move else ()
        require(set(view.legal_actions) <= set(offered), "a view offers only what is legal")
        animated = offered and not view.legal_actions
        require(not (settled and animated), "a view in mid-animation offers no actions")
        require(bool(legal) == (view.outcome is None), "there is an outcome exactly at the end")


def advanced(view: V, event: Any, kinds: Any, changes: Callable[[V, Any], dict[str, Any]]) -> V:
    """Apply the fields that `changes` gives, and refuse an event that cannot happen on this table.

    Nobody can act on a table in mid-animation, so it offers no legal actions.
    """
    table: Any = view
    if not isinstance(event, kinds):
        raise InvalidFormat(mismatch("event", f"an event of {table.game}", event))
    try:
        fits(not table.outcome)
        return cast(V, attrs.evolve(table, legal_actions=(), **changes(view, event)))
    except (LookupError, ValueError) as error:
        raise InvalidFormat(f"event: {type(event).__name__} does not fit this view") from error


def fits(condition: object) -> None:
    """Refuse the event that is being `advanced`, unless the condition holds."""
    require(condition, "this event cannot happen here")
