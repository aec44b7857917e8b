"""Tell a match in boards and sentences that everyone may see."""

from collections.abc import Iterable
from typing import Any

from hippo_rules import hamsters, hopp, render
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.notation import player
from hippo_rules.match import AnyMatch

_NOTATION_WIDTH = len("shift b2 b1")
_TURNS = (hopp.TurnStarted, hamsters.TurnStarted)
_ENDINGS = (hopp.GameEnded, hamsters.GameEnded, hamsters.RoundEnded)
_HEADLINES = (hopp.GameEnded, hamsters.GameEnded, hamsters.TieBreakStarted, hamsters.RoundDealt)


def announce(terminal: Terminal, match: AnyMatch) -> None:
    """Name the game and its players."""
    seats = ", ".join(f"{name} ({player(seat)})" for seat, name in enumerate(match.names))
    terminal.say(f"{match.game.INFO.title}: {seats}", bold=True)


def narrate(terminal: Terminal, match: AnyMatch) -> Any:
    """Tell the last move, and return it. At the end of a round, show the table as it was left."""

    def sentences(events: Iterable[Any]) -> str:
        return " ".join(render.describe(event, match.names, terminal.lang) for event in events)

    update = match.update(None, since=(since := match.undo(keep_secrets=False).token))
    # Whose turn it is shows in the next sentence or prompt, so it is told only on its own.
    events = [event for event in update.events if not isinstance(event, _TURNS)] or update.events
    lead = f"{match.step:>3}  {update.moves[0].action!s:<{_NOTATION_WIDTH}}  "
    terminal.say(sentences(event for event in events if not isinstance(event, _HEADLINES)), lead)
    if headlines := [event for event in events if isinstance(event, _HEADLINES)]:
        ends = [it.view for it in match.frames(None, since=since) if isinstance(it.event, _ENDINGS)]
        terminal.show(terminal.board(ends[-1], match.names))
        if match.outcome and len(match.names) > 2:
            ranks = sorted(zip(match.places, match.names, strict=True))
            terminal.say("   ".join(f"{place}. {name}" for place, name in ranks))
        terminal.say(sentences(headlines), bold=True)
    return update.moves[0]
