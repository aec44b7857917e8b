"""Saved games: a match's record, with comments that say who plays each seat."""

import os
import re
import shlex
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import click

from hippo_rules.cli.errors import Failure, reason
from hippo_rules.cli.secrecy import is_opening_look
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import HippoRulesError, printable
from hippo_rules.core.notation import player
from hippo_rules.match import AnyMatch
from hippo_rules.storage.files import read_bytes, write_atomically

Lineup = tuple[str | None, ...]
"""Each seat's bot, or `None` for a person."""

PERSON = "person"
LOOK_IS_OVER = "# the opening look is over"

_PLAYED_BY = re.compile(r"#\s*(p\d+)\s+is\s+played\s+by\s*:([^#\r\n]*)", re.IGNORECASE)


def noted_lineup(match: AnyMatch) -> dict[str, str]:
    """Read what a record's comments say of each seat, as in `{"p1": "person", "p2": "greedy"}`."""
    found = _PLAYED_BY.findall(match.to_record())
    return {seat.lower(): who.strip().lower() for seat, who in found}


class Saver:
    """Keeps one game on disk. It replaces or removes a file only if that holds just this game."""

    def __init__(self, terminal: Terminal, lineup: Lineup) -> None:
        self._terminal, self._lineup = terminal, lineup
        self._path: Path | None = None
        self._asked_for = False  # A file that a player named or asked for outlasts the game.
        self._own: dict[Path, tuple[bytes, ...]] = {}
        self._unchanged: AnyMatch | None = None
        self._faults: set[str] = set()

    def adopt(self, match: AnyMatch, path: Path) -> None:
        """Go on saving to the file that a game came from, if it is one of ours, or to a new one."""
        content, self._asked_for = _content(path), True
        if _PLAYED_BY.match(content.decode("utf-8-sig", "replace")):
            self._path, self._own[path] = path, (content,)
        else:
            self._path, self._unchanged = _unused_path(match), match
            self._terminal.tell("goes-elsewhere", file=printable(str(path)), path=self._path)

    def save_as(self, match: AnyMatch, path: Path | None) -> str:
        """Make a file the game's own from now on, and say so. Raise `Failure` if that fails."""
        before, path = self._path, path or self._path or _unused_path(match)
        if fault := self._write(match, path):
            raise Failure(fault)
        if before and not self._asked_for and os.path.realpath(before) != os.path.realpath(path):
            self._remove(before)
        self._asked_for, self._unchanged = True, None
        return self._terminal.phrase("saved", path=printable(str(path)))

    def keep(self, match: AnyMatch) -> bool:
        """Save after a move, to a new file if need be. Tell whether the game is safe."""
        if match.outcome and not (self._asked_for or match.physical):
            self._remove(self._path)
            self._path = None
            return True
        begun = match.step and (None in self._lineup or match.physical)
        if match is self._unchanged or not (self._path or begun):
            return True
        fault = None
        if self._path and not (fault := self._write(match, self._path)):
            return True
        # Both tries come before any message, since the output may be what broke.
        new_fault = self._write(match, _unused_path(match))
        for text in fault, new_fault:
            if text and text not in self._faults:
                self._faults.add(text)
                self._terminal.warn(text)
        if not new_fault:
            lasts = self._asked_for or match.physical
            self._terminal.tell("saving" if lasts else "saving-until-over", path=self._path)
        return not new_fault

    def close(self, match: AnyMatch) -> None:
        """Say where the game is, or print its record if it could not be saved."""
        if not self.keep(match):
            click.echo(self._record(match))
            raise Failure(self._terminal.phrase("printed-instead"))
        if self._path and match is not self._unchanged:
            self._terminal.tell("saved", path=(shown := printable(str(self._path))))
            if match.outcome is None:
                self._terminal.show(self._terminal.phrase("resume", path=_quoted(shown)))

    def _record(self, match: AnyMatch) -> bytes:
        seats = (
            f"# {player(seat)} is played by: {' '.join((bot or PERSON).split())}\n"
            for seat, bot in enumerate(self._lineup)
        )
        look = [f"{LOOK_IS_OVER}\n"] if is_opening_look(match.view(None)) else []
        lines = match.to_record().splitlines(keepends=True)
        rest = [it for it in lines if not _PLAYED_BY.fullmatch(it[:-1]) and it[:-1] != LOOK_IS_OVER]
        return "".join([*seats, *look, *rest]).encode()

    def _write(self, match: AnyMatch, path: Path) -> str | None:
        """Replace the file in one step, or leave it as it was and say why."""
        before, found, record = self._path, _content(path), self._record(match)
        if path.suffix.lower() == ".json":
            why = self._terminal.phrase("not-json")
        elif os.path.lexists(path) and found not in (record, *self._own.get(path, ())):
            why = self._terminal.phrase("file-exists")
        else:
            # Ctrl-C may come just before or after the file is replaced, so claim both contents.
            self._path, self._own[path] = path, (found, record)
            try:
                if found != record:
                    write_atomically(path, record)
                return None
            except (OSError, HippoRulesError) as error:
                self._path, why = before, reason(error)
        return printable(self._terminal.phrase("not-saved", path=path, reason=why))

    def _remove(self, path: Path | None) -> None:
        if path and _content(path) in self._own[path]:
            with suppress(OSError):
                path.unlink()


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return read_bytes(path) if path.is_file() else b""
    return b""


def _unused_path(match: AnyMatch) -> Path:
    paths = (Path(f"{match.game.INFO.name}-{number}.txt") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _quoted(path: str) -> str:
    """Write a path as one argument for the system's shell, and so that it is no option."""
    path = re.sub(r"\A-", "./-", path)
    if sys.platform == "win32":  # Both cmd and PowerShell take double quotes.
        return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'
    return shlex.quote(path)
