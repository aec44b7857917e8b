"""`hippo-rules rules`."""

from difflib import get_close_matches

import click

from hippo_rules import GAMES, RULES, Basis, Rule
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import quote


@click.command(short_help="List the rules, or read some.")
@click.argument("name", metavar="[ID]", required=False)
def rules(name: str | None) -> None:
    """List the rules, or print one, such as hopp.flip-back, or all those of a game.

    Each statement is marked as published or as a ruling of this library.
    """
    terminal = Terminal()
    if name is None:
        _list_all(terminal)
        return
    for number, rule in enumerate(_find(name)):
        if number:
            terminal.show()
        terminal.say(f"{rule.id}: {rule.title}", bold=True)
        for statement in rule.statements:
            basis = "ruling" if statement.basis is Basis.RULING else "published"
            terminal.say(statement.text, lead=f"  {basis:<11}")


def _list_all(terminal: Terminal) -> None:
    width = max(map(len, RULES))
    for name, game in GAMES.items():
        terminal.say(f"{name}: {game.INFO.title}", bold=True)
        for rule in game.INFO.rules:
            terminal.say(rule.title, lead=f"  {rule.id:<{width}}  ")


def _find(typed: str) -> list[Rule]:
    name = typed.strip().lower().replace("_", "-")
    if name in GAMES:
        return list(GAMES[name].INFO.rules)
    if found := [rule for rule in RULES.values() if name in (rule.id, rule.id.partition(".")[2])]:
        return found
    close = get_close_matches(name, [*GAMES, *RULES], n=1)
    advice = f"did you mean {close[0]}?" if close else "hippo-rules rules lists them"
    raise Failure(f"there is no rule {quote(typed)}: {advice}")
