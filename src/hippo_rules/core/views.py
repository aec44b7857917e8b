"""What the views of both games share."""

from collections.abc import Callable, Collection
from typing import Any, ClassVar, cast

from hippo_rules.core.checks import require
from hippo_rules.core.game import ViewLike


class TableView:
    """A view that a notebook shows as a picture. The package's root says what draws it."""

    __slots__ = ()

    _repr_svg_: ClassVar[Callable[[Any], str]]

    def _check_offer(self, legal: Collection[object], *, whole: bool = False) -> None:
        """Hold the legal actions and the outcome to a table on which these actions are legal."""
        view = cast(ViewLike, self)
        offered = legal if view.seat == view.to_move else ()
        require(set(view.legal_actions) <= set(offered), "a view offers only what is legal")
        require(not whole or view.legal_actions == offered, "the seat to move needs its actions")
        require(bool(legal) == (view.outcome is None), "there is an outcome exactly at the end")
