"""The text that the browser keeps and downloads: a record, with comments on what a match lacks."""

import re

import hippo_rules
from hippo_rules import AnyMatch

BOTS = ("random", "greedy:memory=0.5", "greedy", "search:seconds=0.2")
_SEAT = re.compile(r"^# p(\d) is played by: (\S+)\s*\n", re.MULTILINE)  # as the command's
_EARLIER_RULES = re.compile(r"^# before the deck was adjusted: (.*)\n", re.MULTILINE)


def write(match: AnyMatch, lineup: list[str | None], earlier_rules: list) -> str:
    seats = [f"# p{n} is played by: {bot or 'person'}\n" for n, bot in enumerate(lineup, 1)]
    rules = [f"# before the deck was adjusted: {hippo_rules.dumps(it)}\n" for it in earlier_rules]
    return "".join([*seats, *rules, _EARLIER_RULES.sub("", _SEAT.sub("", match.to_record()))])


def read(match: AnyMatch) -> tuple[list[str | None], list]:
    """Give each seat's bot, and the house rules from before each change of the deck."""
    record = match.to_record()
    noted = {int(seat) - 1: by for seat, by in _SEAT.findall(record)}
    kinds = [noted.get(seat, "person") for seat in range(len(match.names))]
    # A file could name a bot that thinks for an hour, so only the form's bots take a seat.
    lineup = [None if by == "person" else by if by in BOTS else "greedy" for by in kinds]
    rules = _EARLIER_RULES.findall(record)
    return lineup, [hippo_rules.loads(it, match.game.INFO.options) for it in rules]
