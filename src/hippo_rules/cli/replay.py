"""`hippo-rules replay`."""

from pathlib import Path
from typing import Any

import click

from hippo_rules import Match, load, render
from hippo_rules.cli import narration, parameters
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.secrecy import after_the_look
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import printable
from hippo_rules.match import AnyMatch
from hippo_rules.storage.files import write_atomically


@click.command(short_help="Tell a saved game again, in words or pictures.")
@click.argument("file", type=parameters.FILE)
@click.option("--boards", is_flag=True, help="Print the board after every action.")
@click.option(
    "--svg",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Instead, write a picture of each step into this new or empty folder.",
)
@parameters.with_terminal
def replay(terminal: Terminal, file: Path, boards: bool, folder: Path | None) -> None:
    """Tell a saved game as a spectator saw it. FILE is a record or a match saved as JSON."""
    moments = [match := load(file, Match)]
    while moments[0].step:
        moments.insert(0, moments[0].undo(keep_secrets=False))
    views = [moment.view(None) for moment in moments]
    if not match.outcome:  # Its players may still resume it, and get no second opening look.
        views = list(map(after_the_look, views))
    if folder:
        _draw(terminal, match, views, folder)
        return
    narration.announce(terminal, match)
    for step, view in enumerate(views):
        if step:
            narration.narrate(terminal, moments[step])
        if (boards or step in (0, match.step)) and not view.outcome:
            terminal.show(terminal.board(view, match.names))


def _draw(terminal: Terminal, match: AnyMatch, views: list[Any], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise Failure(f"{folder}: expected a new or empty folder, but it holds files")
    digits = max(3, len(str(match.step)))
    for step, view in enumerate(views):
        picture = render.svg(view, match.names, terminal.lang, last=match.events_at(step))
        write_atomically(folder / f"step-{step:0{digits}}.svg", picture.encode())
    terminal.tell("pictures", count=len(views), path=printable(str(folder)))
