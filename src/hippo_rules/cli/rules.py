"""`hippo-rules rules`."""

from typing import Any

import click

from hippo_rules import GAMES, RULES, Basis, GameInfo, Rule, render
from hippo_rules.cli import parameters
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import meant, quote


@click.command(short_help="List the rules, or read some.")
@click.argument("name", metavar="[ID]", required=False)
@parameters.with_terminal
def rules(terminal: Terminal, name: str | None) -> None:
    """List the rules, or print one, such as hopp.flip-back.

    The name of a game prints how to play it, and all its rules. Each statement is marked as
    published or as a ruling of this library.
    """
    if name is None:
        _list_all(terminal)
        return
    wanted = name.strip().lower().replace("_", "-")
    if wanted in GAMES:
        teach(terminal, GAMES[wanted].INFO)
        terminal.show()
    for number, rule in enumerate(_find(wanted, name)):
        if number:
            terminal.show()
        _print(terminal, rule)


def teach(terminal: Terminal, info: GameInfo[Any, Any, Any, Any, Any]) -> None:
    """Print how to play a game."""
    title, story, *steps = render.describe(info, lang=terminal.lang).splitlines()
    terminal.say(title, bold=True)
    terminal.say(story)
    for number, step in enumerate(steps, 1):
        terminal.say(step, lead=f"  {number}. ")


def _print(terminal: Terminal, rule: Rule) -> None:
    title, *texts = render.describe(rule, lang=terminal.lang).splitlines()
    terminal.say(f"{rule.id}: {title}", bold=True)
    # Respelling can make a word longer, so it comes before the words are measured.
    published, ruling = (terminal.fitted(terminal.phrase(key)) for key in ("published", "ruling"))
    width = max(len(published), len(ruling))
    for statement, text in zip(rule.statements, texts, strict=True):
        basis = ruling if statement.basis is Basis.RULING else published
        terminal.say(text, lead=f"  {basis:<{width}}  ")


def _list_all(terminal: Terminal) -> None:
    width = max(map(len, RULES))
    for name, game in GAMES.items():
        terminal.say(f"{name}: {game.INFO.title}", bold=True)
        for rule in game.INFO.rules:
            title = render.describe(rule, lang=terminal.lang).partition("\n")[0]
            terminal.say(title, lead=f"  {rule.id:<{width}}  ")


def _find(name: str, typed: str) -> list[Rule]:
    if name in GAMES:
        return list(GAMES[name].INFO.rules)
    if found := [rule for rule in RULES.values() if name in (rule.id, rule.id.partition(".")[2])]:
        return found
    close = meant(name, [*GAMES, *RULES])
    advice = f"did you mean {close}?" if close else "hippo-rules rules lists them"
    raise Failure(f"there is no rule {quote(typed)}: {advice}")
