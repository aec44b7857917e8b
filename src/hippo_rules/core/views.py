"""What the views of both games share."""

from collections.abc import Callable, Collection
from typing import Any, ClassVar, TypeVar, cast

import attrs

from hippo_rules.core import resigning
from hippo_rules.core.checks import require, require_withdrawn
from hippo_rules.core.errors import InvalidFormat, InvalidSetup
from hippo_rules.core.game import ViewLike
from hippo_rules.core.resigning import Resigned


class TableView:
    """A view that a notebook shows as a picture. The package's root says what draws it."""

    # Set only on views that the engine made, which need no check that their position is possible.
    __slots__ = ("_by_engine",)

    _repr_svg_: ClassVar[Callable[[Any], str]]

    def _is_trusted(self) -> bool:
        return getattr(self, "_by_engine", False)

    def _check_seats(self: Any) -> None:
        players, last = self.players, max(self.seat or 0, self.to_move or 0, *self.resigned)
        require(last < players, "a seat must be at the table")
        require_withdrawn(self.withdrawn, players)
        require(not self.outcome or len(self.outcome.scores) == players, "each seat needs a score")

    def _check_not_given_up(self) -> None:
        view = cast(Any, self)
        if len({*view.resigned, *view.withdrawn}) >= view.players - 1 > len(view.withdrawn):
            raise InvalidSetup("view: a resignation has ended the match, and no state shows that")

    def _check_offer(self, legal: Collection[object], *, settled: bool = False) -> None:
        """Hold the legal actions and the outcome to a table on which these actions are legal."""
        view = cast(ViewLike, self)
        offered = legal if view.seat == view.to_move else ()
        require(set(view.legal_actions) <= set(offered), "a view offers only what is legal")
        animated = offered and not view.legal_actions
        require(not (settled and animated), "a view in mid-animation offers no actions")
        require(bool(legal) == (view.outcome is None), "there is an outcome exactly at the end")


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
        resigned, out = table.resigned, (*table.resigned, *table.withdrawn)
        if isinstance(event, Resigned):
            resigned, told = tuple(sorted((*resigned, event.seat))), event.outcome
            ruled = event.seat not in out
            ruled &= told == resigning.walkover((*out, event.seat), table.scores)
        elif fits(view, event) and not table.outcome:
            return cast(V, attrs.evolve(table, legal_actions=(), **changes(view, event)))
        else:  # A match ends a game early once all seats but one have resigned or withdrawn.
            told = getattr(event, "outcome", None)
            ruled = bool(resigned and told) and told == resigning.walkover(out, table.scores)
        if ruled and not table.outcome:
            return cast(V, resigning.shown(attrs.evolve(table, legal_actions=()), resigned, told))
    except (LookupError, ValueError, InvalidSetup) as error:
        raise misfit from error
    raise misfit
