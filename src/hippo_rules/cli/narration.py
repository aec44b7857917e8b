"""Tell a match in boards and sentences that everyone may see."""

from collections.abc import Iterable
from typing import Any

from hippo_rules import Resigned, hamsters, hopp, render
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.notation import player
from hippo_rules.match import AnyMatch

_NOTATION_WIDTH = len("shift b2 b1")
_TURNS = (hopp.TurnStarted, hamsters.TurnStarted)
_HEADLINES = (hopp.GameEnded, hamsters.GameEnded, hamsters.RoundDealt, Resigned)


def is_opening_look(view: Any) -> bool:
    """Tell whether a view shows the cards that the players are about to memorise."""
    return view.phase is hopp.Phase.MEMORISE and any(view.face_up)


def covered(view: Any) -> Any:
    """Turn the cards of the opening look face down, and leave any other view as it is."""
    return hopp.advance(view, hopp.CircleHidden()) if is_opening_look(view) else view


def view_at(match: AnyMatch, step: int) -> Any:
    """Give a spectator's view of an earlier step."""
    return match.undo(match.step - step).view(None)


def in_public(action: object) -> str:
    """Write an action as all may read it: without the tile that a peek names."""
    return str(hamsters.Peek(action.pad) if isinstance(action, hamsters.Peek) else action)


def announce(terminal: Terminal, match: AnyMatch) -> None:
    """Name the game and its players."""
    seats = ", ".join(f"{name} ({player(seat)})" for seat, name in enumerate(match.names))
    terminal.say(f"{match.game.INFO.title}: {seats}", bold=True)


def board(terminal: Terminal, match: AnyMatch, view: Any) -> str:
    """Draw a view, set off by blank lines."""
    drawn = terminal.drawn(view, match.names)
    return f"\n{drawn.rstrip()}\n"


def narrate(terminal: Terminal, match: AnyMatch, step: int, action: object) -> None:
    """Tell the action that led to `step`. A new round and the game's end stand out."""

    def sentences(events: Iterable[Any]) -> str:
        return " ".join(render.describe(event, match.names, terminal.lang) for event in events)

    events = match.events_at(step)
    # Whose turn it is shows in the next sentence or prompt, so it is told only on its own.
    events = tuple(event for event in events if not isinstance(event, _TURNS)) or events
    lead = f"{step:>3}  {in_public(action):<{_NOTATION_WIDTH}}  "
    terminal.say(sentences(event for event in events if not isinstance(event, _HEADLINES)), lead)
    if headlines := [event for event in events if isinstance(event, _HEADLINES)]:
        view = view_at(match, step)
        terminal.show(board(terminal, match, view) if view.outcome else "")
        terminal.say(sentences(headlines), bold=True)
