"""Who sits where: people by name, and bots."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import click

from hippo_rules.cli.terminal import Terminal

Lineup = tuple[str | None, ...]
"""Each seat's bot, or `None` for a person."""

# With a perfect memory, a bot would leave a newcomer to Hippo Hopp no chance.
_OPPONENTS = {"hopp": "greedy:memory=0.5"}


class Seat(NamedTuple):
    """A place at the table. Without a name, it gets one from `name_seats`."""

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


def fill_table(game: str, seats: Sequence[Seat], physical: bool) -> list[Seat]:
    """Make a person and a bot out of fewer than two seats, or at a real table two people."""
    if len(seats) >= 2:
        return list(seats)
    person = next((seat for seat in seats if seat.bot is None), Seat())
    bot = next((seat for seat in seats if seat.bot is not None), None)
    return [person, bot or Seat(bot=None if physical else _OPPONENTS.get(game, "greedy"))]


def name_seats(terminal: Terminal, seats: Sequence[Seat]) -> list[str]:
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
