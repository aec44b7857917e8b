"""`hippo-rules play` and `hippo-rules resume`: seat people and bots, and let them play."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import attrs
import click

from hippo_rules import GAMES, HippoRulesError, IllegalAction, bots, load, load_options
from hippo_rules.cli import parameters, saving, score_sheet
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.session import Session
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import located, mismatch
from hippo_rules.core.notation import player
from hippo_rules.match import AnyMatch, Match
from hippo_rules.storage.files import read_bytes
from hippo_rules.storage.options_files import changed_options

# With a perfect memory, a bot would leave a newcomer to Hippo Hopp no chance.
_OPPONENTS = {"hopp": "greedy:memory=0.5"}


class Seat(NamedTuple):
    """A place at the table. Without a name, it gets one from `_name_seats`."""

    name: str | None = None
    bot: str | None = None


class SeatingCommand(click.Command):
    """Merges `--player` and `--bot` into the parameter `seats`, in the order they were typed."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, typed = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        waiting = {
            "people": (Seat(name=name) for name in ctx.params.pop("people", None) or ()),
            "bots": (Seat(bot=bot) for bot in ctx.params.pop("bots", None) or ()),
        }
        ctx.params["seats"] = [next(waiting[p.name]) for p in typed if p.name in waiting]
        return rest


@click.command(cls=SeatingCommand, short_help="Play a game with people, bots or both.")
@parameters.game
@click.option("--player", "people", multiple=True, metavar="NAME", help="Seat a person.")
@click.option("--bot", "bots", multiple=True, metavar="BOT", help=parameters.BOT_HELP)
@click.option("--seed", type=int, help="Fix the deal and the bots' choices.")
@parameters.options
@click.option("--first-seat", metavar="SEAT", help="Who starts: p1, p2 and so on.")
@click.option("--physical", is_flag=True, help="Keep score for cards on a real table.")
@click.option("--save", type=parameters.FILE, help="Save to this new file, and keep it at the end.")
@parameters.with_terminal
def play(
    terminal: Terminal,
    game: str,
    seats: list[Seat],
    seed: int | None,
    options_file: Path | None,
    first_seat: str | None,
    physical: bool,
    save: Path | None,
) -> None:
    """Play a game at this terminal.

    Each --player and --bot takes the next seat. If you give fewer than two, a person plays against
    a bot. A game with a person in it is saved after every move, for `resume`.
    """
    seats = _fill_table(game, seats, physical)
    options = load_options(game, options_file) if options_file else GAMES[game].INFO.options()
    if first_seat is not None:
        labels = [player(seat) for seat in range(len(seats))]
        if (first := first_seat.lower()) not in labels:
            raise click.UsageError(mismatch("--first-seat", " or ".join(labels), first_seat))
        options = attrs.evolve(options, first_seat=labels.index(first))
    names = _name_seats(terminal, seats)
    match: AnyMatch = Match.start(game, names, seed=seed, options=options, physical=physical)
    session = Session(terminal, match, tuple(seat.bot for seat in seats), seed)
    if save:
        session.saver.save_as(match, save)
    session.run()


@click.command(short_help="Go on with a saved game.")
@click.argument("file", type=parameters.FILE)
@parameters.options
@parameters.with_terminal
def resume(terminal: Terminal, file: Path, options_file: Path | None) -> None:
    """Go on with the game in FILE, which is a record or a match saved as JSON.

    If the file does not say which seats are bots, you are asked. --options changes only the house
    rules that it names, and the moves so far must fit them.
    """
    match = stored = load(file, Match)
    if options_file:
        with located(str(options_file)):
            options = changed_options(match.game, match.options, read_bytes(options_file))
            try:
                match = stored.with_options(options)
            except IllegalAction as error:
                why = score_sheet.misfit(terminal, stored, error.step or 0, error)
                raise HippoRulesError(f"{why} {terminal.phrase('unchanged')}") from error
    if match.outcome and stored.outcome and not match.physical:
        raise Failure(f"{file}: this game is over; see it again with hippo-rules replay")
    noted = saving.noted_lineup(match)
    seats = enumerate(match.names)
    answers = [noted.get(player(seat)) or _who_plays(terminal, match, name) for seat, name in seats]
    lineup = tuple(None if who == saving.PERSON else who for who in answers)
    with located(str(file)):
        session = Session(terminal, match, lineup)
    session.saver.adopt(stored, file)
    session.run(look=saving.LOOK_IS_OVER not in match.to_record().splitlines())


def _who_plays(terminal: Terminal, match: AnyMatch, name: str) -> str:
    question = terminal.phrase("who-plays", name=name, choices=", ".join(bots.NAMES))
    while True:
        try:
            who = terminal.ask(question + " ").lower() or saving.PERSON
            if who != saving.PERSON:
                bots.create(who, match.game)
            return who
        except HippoRulesError as error:
            terminal.warn(str(error))
        except EOFError:
            raise Failure(f"the input ended before it said who plays {name}") from None


def _fill_table(game: str, seats: Sequence[Seat], physical: bool) -> list[Seat]:
    """Make a person and a bot out of fewer than two seats, or at a real table two people."""
    if len(seats) >= 2:
        return list(seats)
    person = next((seat for seat in seats if seat.bot is None), Seat())
    bot = next((seat for seat in seats if seat.bot is not None), None)
    return [person, bot or Seat(bot=None if physical else _OPPONENTS.get(game, "greedy"))]


def _name_seats(terminal: Terminal, seats: Sequence[Seat]) -> list[str]:
    """Call a bot after its kind, with its seat's number if that name is not its alone."""

    def plain_name(number: int, seat: Seat) -> str:
        if seat.bot is not None:
            return seat.bot.partition(":")[0].strip().capitalize()
        return terminal.phrase("player", number=number) if seat.name is None else seat.name

    names = [plain_name(number, seat) for number, seat in enumerate(seats, 1)]
    uses = Counter(name.casefold() for name in names)
    return [
        f"{name} {number}" if seat.name is None and uses[name.casefold()] > 1 else name
        for number, (seat, name) in enumerate(zip(seats, names, strict=True), 1)
    ]
