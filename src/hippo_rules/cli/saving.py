"""Saved games: a match's record, with comments that say who plays each seat."""

import os
import re
import shlex
import sys
import warnings
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

import click

import hippo_rules
from hippo_rules.cli.errors import Failure, blaming, reason
from hippo_rules.cli.narration import is_opening_look
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import InvalidFormat, printable
from hippo_rules.core.notation import player
from hippo_rules.formats.files import read_bytes, write_atomically
from hippo_rules.match import AnyMatch, Match
from hippo_rules.serialisation.decoding import decoded

Lineup = tuple[str | None, ...]
"""Each seat's bot, or `None` for a person."""

PERSON = "person"
LOOK_IS_OVER = "# the opening look is over"

_PLAYED_BY = re.compile(r"#\s*(p\d+)\s+is\s+played\s+by\s*:([^#\r\n]*)", re.IGNORECASE)


def load_match(path: Path) -> AnyMatch:
    """Read a record, or a match as JSON."""
    with blaming(path):
        return hippo_rules.load(path, expect=Match)


def noted_lineup(match: AnyMatch) -> dict[str, str]:
    """Read what a record's comments say of each seat, as in `{"p1": "person", "p2": "greedy"}`."""
    found = _PLAYED_BY.findall(match.to_record())
    return {seat.lower(): who.strip().lower() for seat, who in found}


def _content(path: Path) -> str | None:
    # Loading it has already warned of a guess at the encoding.
    with suppress(OSError, InvalidFormat), warnings.catch_warnings(action="ignore"):
        if path.is_file():
            return decoded(read_bytes(path))
    return None


def _unused_path(match: AnyMatch) -> Path:
    paths = (Path(f"{match.game.INFO.name}-{number}.txt") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _quoted(path: str) -> str:
    """Write a path as one argument for the system's shell, and so that it is no option."""
    path = re.sub(r"\A-", "./-", path)
    if sys.platform == "win32":  # Both cmd and PowerShell take double quotes.
        return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'
    return shlex.quote(path)


class Saver:
    """Keeps one game on disk. It overwrites a file only if that holds just this game."""

    def __init__(self, terminal: Terminal, lineup: Lineup) -> None:
        self._terminal, self._lineup = terminal, lineup
        self._path: Path | None = None
        self._written: dict[str, str] = {}
        self._resumed: AnyMatch | None = None

    def start(self, match: AnyMatch, path: Path) -> None:
        """Save to `path` now and after every move, or fail before the game begins."""
        if fault := self._write(match, path):
            raise Failure(fault)

    def adopt(self, match: AnyMatch, path: Path) -> None:
        """Go on saving to the file that a game came from, or to a new one if it is not our own."""
        self._resumed = match
        content = _content(path) or ""
        ours = self._record(match)
        if content.split() in (ours.split(), ours.replace(LOOK_IS_OVER, "").split()):
            self._path, self._written = path, {os.path.realpath(path): content}
        else:
            self._path = _unused_path(match)
            self._terminal.tell("goes-elsewhere", file=printable(str(path)), path=self._path)

    def update(self, match: AnyMatch) -> None:
        """Bring the game's file up to date, if it has one."""
        if self._path:
            self._try(match, self._path)

    def save_as(self, match: AnyMatch, name: str) -> None:
        """Obey a player's `save`. From then on, that file is the game's."""
        typed = os.path.expanduser(name)  # noqa: PTH111 - pathlib raises for an unknown user.
        path = Path(typed) if name else self._path or _unused_path(match)
        if self._try(match, path):
            self._terminal.tell("saved", path=printable(str(path)))

    def close(self, match: AnyMatch) -> None:
        """Save a game that has a file or is unfinished. If that fails, print its record."""
        unfinished = match.outcome is None and None in self._lineup
        under_way = match.step and (unfinished or match.physical)  # A score sheet is always kept.
        if not (self._path or under_way) or (match is self._resumed and not self._written):
            return
        # Both tries come before any message, since the output may be what broke.
        paths = [path for path in (self._path, _unused_path(match)) if path]
        faults = list(takewhile(bool, (self._write(match, path) for path in paths)))
        for fault in faults:
            self._terminal.warn(str(fault))
        if len(faults) == len(paths):
            click.echo(self._record(match).encode())
            raise Failure(self._terminal.phrase("printed-instead"))
        shown = printable(str(self._path))
        self._terminal.tell("saved", path=shown)
        if match.outcome is None:
            self._terminal.show(self._terminal.phrase("resume", path=_quoted(shown)))

    def _record(self, match: AnyMatch) -> str:
        seats = (
            f"# {player(seat)} is played by: {' '.join((bot or PERSON).split())}\n"
            for seat, bot in enumerate(self._lineup)
        )
        look = [f"{LOOK_IS_OVER}\n"] if is_opening_look(match.view(None)) else []
        lines = match.to_record().splitlines(keepends=True)
        rest = [it for it in lines if not _PLAYED_BY.fullmatch(it[:-1]) and it[:-1] != LOOK_IS_OVER]
        return "".join([*seats, *look, *rest])

    def _try(self, match: AnyMatch, path: Path) -> bool:
        if fault := self._write(match, path):
            self._terminal.warn(fault)
        return not fault

    def _write(self, match: AnyMatch, path: Path) -> str | None:
        """Replace the file in one step, or leave it as it was and say why."""

        def fault(why: str) -> str:
            return printable(self._terminal.phrase("not-saved", path=path, reason=why))

        if path.suffix.lower() == ".json":
            return fault(self._terminal.phrase("not-json"))
        record = self._record(match)
        try:
            place = os.path.realpath(path)
            if os.path.lexists(path) and _content(path) != self._written.get(place, record):
                return fault(self._terminal.phrase("file-exists"))
            write_atomically(path, record.encode())
        except (OSError, ValueError) as error:  # A NUL in the name is a ValueError.
            return fault(reason(error))
        self._path, self._written[place] = path, record
        return None
