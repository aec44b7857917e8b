"""`hippo-rules replay`."""

from pathlib import Path
from typing import Any

import click

from hippo_rules import render
from hippo_rules.cli import narration, parameters, saving
from hippo_rules.cli.errors import Failure, blaming
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import printable
from hippo_rules.formats.files import write_atomically
from hippo_rules.match import AnyMatch


@click.command(short_help="Tell a saved game again, in words or pictures.")
@click.argument("file", type=parameters.FILE)
@click.option("--boards", is_flag=True, help="Print the board after every action.")
@click.option(
    "--svg",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Instead, write a picture of each step into this new or empty folder.",
)
@parameters.lang
@parameters.ascii_only
def replay(file: Path, boards: bool, folder: Path | None, lang: str, ascii_only: bool) -> None:
    """Tell a saved game as a spectator saw it. FILE is a record or a match saved as JSON."""
    terminal = Terminal(lang, ascii_only=ascii_only)
    match = saving.load_match(file)
    if folder:
        _draw(terminal, match, folder)
        return
    narration.announce(terminal, match)
    terminal.show(narration.board(terminal, match, _shown_at(match, 0)))
    for step, action in enumerate(match.actions, 1):
        narration.narrate(terminal, match, step, action)
        if (boards or step == match.step) and (view := _shown_at(match, step)).outcome is None:
            terminal.show(narration.board(terminal, match, view))


def _shown_at(match: AnyMatch, step: int) -> Any:
    # A game that can still be resumed must not give its players a second opening look.
    view = narration.view_at(match, step)
    return view if match.outcome else narration.covered(view)


def _draw(terminal: Terminal, match: AnyMatch, folder: Path) -> None:
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise Failure(f"{folder}: expected a new or empty folder, but it holds files")
        digits = max(3, len(str(match.step)))
        for step in range(match.step + 1):
            last = match.events_at(step)
            picture = render.svg(_shown_at(match, step), match.names, terminal.lang, last=last)
            write_atomically(folder / f"step-{step:0{digits}}.svg", picture.encode())
    terminal.tell("pictures", count=match.step + 1, path=printable(str(folder)))
