"""`hippo-rules play` and `hippo-rules resume`."""

from pathlib import Path

import attrs
import click

from hippo_rules import GAMES, bots
from hippo_rules.cli import parameters
from hippo_rules.cli.errors import Failure, blaming
from hippo_rules.cli.saving import LOOK_IS_OVER, PERSON, load_match, noted_lineup
from hippo_rules.cli.seats import Seat, SeatingCommand, fill_table, name_seats
from hippo_rules.cli.session import Session
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import HippoRulesError
from hippo_rules.core.notation import player
from hippo_rules.match import AnyMatch, Match


@click.command(cls=SeatingCommand, short_help="Play a game with people, bots or both.")
@parameters.game
@click.option("--player", "people", multiple=True, metavar="NAME", help="Seat a person.")
@click.option("--bot", "bots", multiple=True, metavar="BOT", help=parameters.BOT_HELP)
@click.option("--seed", type=int, help="Fix the deal and the bots' choices.")
@parameters.options
@click.option(
    "--first-seat", type=parameters.seat, metavar="SEAT", help="Who starts, such as p2 (seat 1)."
)
@click.option("--physical", is_flag=True, help="Keep score for cards on a real table.")
@click.option("--save", type=parameters.FILE, help="Save to this new file after every move.")
@parameters.lang
@parameters.ascii_only
def play(
    game: str,
    seats: list[Seat],
    seed: int | None,
    options_file: Path | None,
    first_seat: int | None,
    physical: bool,
    save: Path | None,
    lang: str,
    ascii_only: bool,
) -> None:
    """Play a game at this terminal.

    Each --player and --bot takes the next seat. If you give fewer than two, a person plays against
    a bot. If you leave early, the game is saved for `resume`.
    """
    terminal = Terminal(lang, ascii_only=ascii_only)
    seats = fill_table(game, seats, physical)
    options = parameters.house_rules(game, options_file)
    if first_seat is not None:
        if first_seat >= len(seats):
            raise Failure(f"--first-seat: there is no {player(first_seat)} in this game")
        options = attrs.evolve(options or GAMES[game].INFO.options(), first_seat=first_seat)
    names = name_seats(terminal, seats)
    match: AnyMatch = Match.start(game, names, seed=seed, options=options, physical=physical)
    session = Session(terminal, match, tuple(seat.bot for seat in seats), seed)
    if save:
        session.saver.start(match, save)
    session.run()


@click.command(short_help="Go on with a saved game.")
@click.argument("file", type=parameters.FILE)
@parameters.lang
@parameters.ascii_only
def resume(file: Path, lang: str, ascii_only: bool) -> None:
    """Go on with the game in FILE, which is a record or a match saved as JSON.

    If the file does not say which seats are bots, you are asked.
    """
    terminal = Terminal(lang, ascii_only=ascii_only)
    match = load_match(file)
    if match.outcome:
        raise Failure(f"{file}: this game is over; see it again with hippo-rules replay")
    noted = noted_lineup(match)
    answers = [
        noted.get(player(seat)) or _ask_who_plays(terminal, match, name)
        for seat, name in enumerate(match.names)
    ]
    with blaming(file):
        session = Session(terminal, match, tuple(None if who == PERSON else who for who in answers))
    session.saver.adopt(match, file)
    session.run(look=LOOK_IS_OVER not in match.to_record().splitlines())


def _ask_who_plays(terminal: Terminal, match: AnyMatch, name: str) -> str:
    question = terminal.phrase("who-plays", name=name, choices=", ".join(bots.NAMES))
    while True:
        try:
            who = terminal.ask(question + " ").lower() or PERSON
            if who != PERSON:
                bots.create(who, match.game)
        except HippoRulesError as error:
            terminal.warn(str(error))
        except EOFError:
            raise Failure(f"the input ended before it said who plays {name}") from None
        else:
            return who
