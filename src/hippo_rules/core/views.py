"""What the views of both games share."""

from collections.abc import Callable, Collection
from typing import Any, ClassVar, cast

from hippo_rules.core.checks import require
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.game import ViewLike


class TableView:
    """A view that a notebook shows as a picture. The package's root says what draws it."""

    # Set on the engine's own views. They are possible ones, which spares the bots a costly check.
    __slots__ = ("_by_engine",)

    _repr_svg_: ClassVar[Callable[[Any], str]]

    def _is_trusted(self) -> bool:
        return hasattr(self, "_by_engine")

    def _check_not_given_up(self) -> None:
        view = cast(Any, self)
        if len(view.resigned) >= view.players - 1:
            raise InvalidSetup("view: a resignation has ended the match, and no state shows that")

    def _check_offer(self, legal: Collection[object], *, settled: bool = False) -> None:
        """Hold the legal actions and the outcome to a table on which these actions are legal."""
        view = cast(ViewLike, self)
        offered = legal if view.seat == view.to_move else ()
        require(set(view.legal_actions) <= set(offered), "a view offers only what is legal")
        animated = offered and not view.legal_actions
        require(not (settled and animated), "a view in mid-animation offers no actions")
        require(bool(legal) == (view.outcome is None), "there is an outcome exactly at the end")
