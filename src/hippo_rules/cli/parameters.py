"""The arguments and options that several commands share."""

import re
from pathlib import Path
from typing import Any

import click

import hippo_rules
from hippo_rules import bots, render
from hippo_rules.cli.errors import blaming
from hippo_rules.render.wording import language

FILE = click.Path(dir_okay=False, path_type=Path)
BOT_HELP = f"A bot: {', '.join(bots.NAMES)}, or one with settings such as greedy:memory=0.5."


def _language(_context: click.Context, _option: click.Parameter, tag: str) -> str:
    try:
        return language(tag)
    except hippo_rules.InvalidSetup as error:
        raise click.UsageError(f"--{error}") from error


game = click.argument("game", type=click.Choice(list(hippo_rules.GAMES), case_sensitive=False))
options = click.option(
    "--options", "options_file", type=FILE, help="House rules, from a TOML or JSON file."
)
lang = click.option(
    "--lang",
    metavar="LANG",
    callback=_language,
    default="en",
    show_default=True,
    help=f"The language: {', '.join(render.LANGUAGES)}, or a tag such as de-DE.",
)
ascii_only = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Print only ASCII, whatever the terminal claims."
)


def seat(typed: str) -> int:
    """Read a seat as the board shows it. A bare number could count from 0 or from 1."""
    if not re.fullmatch(r"[pP][1-9]", typed):
        raise ValueError("expected p1 for the first player, p2 for the second, and so on")
    return int(typed[1]) - 1


def house_rules(game_name: str, path: Path | None) -> Any:
    """Read the file of `--options`, if there is one."""
    if path is None:
        return None
    with blaming(path):
        return hippo_rules.load_options(game_name, path)
