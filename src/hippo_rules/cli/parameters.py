"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from hippo_rules import GAMES, InvalidSetup, bots, render
from hippo_rules.cli.terminal import Terminal

FILE = click.Path(dir_okay=False, path_type=Path)
BOT_HELP = f"A bot: {', '.join(bots.NAMES)}, or one with settings such as greedy:memory=0.5."
_LANG_HELP = f"The language: {', '.join(render.LANGUAGES)}, or a tag such as de-DE."

game = click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
options = click.option("--options", "options_file", type=FILE, help="House rules, in TOML or JSON.")


def with_terminal(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--lang` and `--ascii` to a command, and pass it the `Terminal` that they describe."""

    @click.option("--lang", metavar="LANG", default="en", show_default=True, help=_LANG_HELP)
    @click.option("--ascii", "ascii_only", is_flag=True, help="Print only ASCII.")
    @wraps(command)
    def run(lang: str, ascii_only: bool, **others: Any) -> None:
        try:
            terminal = Terminal(lang, ascii_only=ascii_only)
        except InvalidSetup as error:
            raise click.UsageError(f"--{error}") from error
        command(terminal, **others)

    return run
