"""What one screen may show when everybody at the table can read it."""

from collections.abc import Sequence
from typing import Any

import attrs

from hippo_rules import hamsters, hopp
from hippo_rules.cli.terminal import Terminal
from hippo_rules.match import AnyMatch


def is_opening_look(view: Any) -> bool:
    """Tell whether a view shows the cards that the players are about to memorise."""
    return view.phase is hopp.Phase.MEMORISE and any(view.face_up)


def after_the_look(view: Any) -> Any:
    """Turn the cards face down that a view still shows until the bird is placed."""
    return hopp.advance(view, hopp.CircleHidden()) if is_opening_look(view) else view


@attrs.frozen
class Screen:
    """A terminal and the people at it. One who has withdrawn still reads it, and may come back."""

    terminal: Terminal
    people: Sequence[int]

    def show_board(self, match: AnyMatch) -> None:
        """Show one person their own view, and several only what all of them may see."""
        view = match.view(self.people[0] if len(self.people) == 1 else None)
        self.terminal.show(self.terminal.board(after_the_look(view), match.names))

    def show_peeks(self, match: AnyMatch, seats: Sequence[int]) -> bool:
        """Show each of these seats its own board, if it has peeked. Tell whether any has."""
        for seat in (peekers := [seat for seat in seats if _has_peeks(match, seat)]):
            self.confide(match, seat, self.terminal.board(match.view(seat), match.names))
        return bool(peekers)

    def confide(self, match: AnyMatch, seat: int, text: str) -> None:
        """Show a text that may rest on a seat's peeks to that seat alone."""
        if len(self.people) > 1 and _has_peeks(match, seat):
            self.terminal.flash(text, only_for=match.names[seat])
        else:
            self.terminal.show(text)


def _has_peeks(match: AnyMatch, seat: int) -> bool:
    own, public = match.view(seat), match.view(None)
    return isinstance(own, hamsters.View) and own.tiles != public.tiles
