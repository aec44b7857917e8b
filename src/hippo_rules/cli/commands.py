"""What a person can type on their turn: a move or a command."""

import os
import re
from itertools import groupby
from pathlib import Path
from typing import Any

import attrs

from hippo_rules import IllegalAction, InvalidFormat, Withdrawal, hamsters, render
from hippo_rules.cli import score_sheet
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.rules import teach
from hippo_rules.cli.saving import Saver
from hippo_rules.cli.seats import Seats
from hippo_rules.cli.secrecy import Screen
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.errors import quote
from hippo_rules.match import AnyMatch

NAMED_MOVE = {"hopp": "reveal e = 4", "hamsters": "move b1 = lotus"}
_COMMANDS = "help", "board", "look", "hint", "history", "undo", "amend", "withdraw", "save", "quit"


@attrs.frozen
class Turn:
    """One seat's turn. Each call gives the match that follows, which may be the same one."""

    terminal: Terminal
    screen: Screen
    seats: Seats
    saver: Saver
    match: AnyMatch
    seat: int

    def obey(self, line: str, example: object = None) -> AnyMatch:
        """Carry out a typed line, or say why not. `quit` raises `EOFError`."""
        terminal, match = self.terminal, self.match
        try:
            return self._carry_out(line) or match
        except Failure as error:
            terminal.warn(error.message)
        except InvalidFormat:
            key = "who-leaves" if re.search("(?i)withdraw|resign", line) else "typo"
            example = example or next(iter(match.view(self.seat).legal_actions), "history")
            terminal.warn(terminal.phrase(key, text=quote(line), example=example))
        except IllegalAction as error:
            terminal.warn(render.describe(error.violation, match.names, terminal.lang))
            if error.violation.code in ("name-differs", "none-left", "undo-reveals"):
                terminal.tell(f"after-{error.violation.code}")
        return match

    def play(self, action: Any) -> AnyMatch:
        """Play an action. At a real table, first ask for the card that it shows."""
        terminal, match, seat = self.terminal, self.match, self.seat
        peeks, by_bot = isinstance(action, hamsters.Peek), seat not in self.seats.people
        # A person need not name a peek, and is asked only where the answer can be kept secret.
        if score_sheet.lacks_card(match, seat, action) and (by_bot or terminal.live or not peeks):
            notes = ["keep-peek"] * peeks + ["other-move"] * by_bot
            while answer := score_sheet.ask_for_card(terminal, match, seat, action, notes):
                example = score_sheet.choices(terminal, match, action)[0]
                if (after := self.obey(answer, example)) is not match:
                    return after
            if not peeks:
                return match
        return match.play(seat, action)

    def show(self) -> None:
        """Show the board and the legal moves."""
        self.screen.show_board(self.match)
        self._list_moves()

    def _carry_out(self, line: str) -> AnyMatch | None:
        terminal, match, seat = self.terminal, self.match, self.seat
        # While the table is asked for a bot's card, any of the people may be typing.
        typists = [seat] if seat in self.seats.people else self.seats.playing(match)
        match line.lower().split():
            case []:
                pass
            case ["help" | "?"]:
                self._help()
            case ["board"]:
                self.show()
            case ["look"]:
                if not self.screen.show_peeks(match, typists):
                    terminal.tell("no-peeks")
            case ["hint"] if seat in self.seats.people:
                advice = terminal.phrase("hint", action=self.seats.choose(match, seat))
                self.screen.confide(match, seat, advice)
            case ["hint"]:
                terminal.tell("no-hint")
            case ["history"]:
                for move, entry in zip(match.moves, score_sheet.entries(match), strict=True):
                    terminal.show(f"{move.step:>3}  {match.names[move.seat]}: {entry}")
            case ["undo"] | ["undo", "anyway"] as words:
                return self._undo(anyway="anyway" in words)
            case ["amend", *words]:
                return self._amend(*" ".join(words).partition(" ")[::2])
            case ["withdraw" | "resign"] if len(typists) == 1:
                return match.withdraw(typists[0])
            case ["save", *_]:
                # pathlib's own `expanduser` raises for an unknown user.
                name = os.path.expanduser(line[len("save") :].strip().strip("\"'"))  # noqa: PTH111
                terminal.say(self.saver.save_as(match, Path(name) if name else None))
            case ["quit" | "exit"]:
                raise EOFError
            case _:
                move = self._read_move(line)
                leaves = isinstance(move, Withdrawal)
                return match.withdraw(move.seat) if leaves else self.play(move)
        return None

    def _read_move(self, line: str) -> Any:
        move = score_sheet.typed_move(self.match.game, line.lower().replace("resigns", "withdraws"))
        if isinstance(move, Withdrawal) and move.seat not in self.seats.people:
            raise Failure(self.terminal.phrase("who-leaves"))
        return move

    def _list_moves(self) -> None:
        notations = [str(it).partition(" ") for it in self.match.view(self.seat).legal_actions]
        for verb, group in groupby(notations, key=lambda parts: parts[0]):
            choices = ", ".join(choice for _, _, choice in group)
            self.terminal.say(choices, lead=f"  {verb} ", fg="cyan")

    def _help(self) -> None:
        terminal, info = self.terminal, self.match.game.INFO
        teach(terminal, info)
        if self.match.options != info.options(first_seat=self.match.options.first_seat):
            terminal.tell("house-rules")
        terminal.tell("all-rules", game=info.name)
        terminal.tell("your-moves")
        self._list_moves()
        terminal.tell("commands")
        for command in _COMMANDS:
            if command != "amend" or self.match.physical:
                terminal.say(terminal.phrase(f"help-{command}"), lead=f"  {command:<10}")

    def _undo(self, *, anyway: bool) -> AnyMatch:
        """Go back before the last move that a person made, or whose card they named."""
        match, people = self.match, self.seats.people
        pairs = zip(match.moves, match.actions, strict=True)
        typed = [move.step for move, full in pairs if move.seat in people or "=" in str(full)]
        earlier = match.undo(match.step + 1 - max(typed, default=0), keep_secrets=not anyway)
        self._drop_moves_after(earlier.step)
        if anyway and not match.physical:
            self.terminal.warn(self.terminal.phrase("undone-reveals"))
        return earlier

    def _amend(self, number: str, line: str) -> AnyMatch:
        terminal, match = self.terminal, self.match
        if not match.physical:
            raise Failure(terminal.phrase("amend-dealt"))
        steps = {str(move.step): move.step for move in match.moves}
        if not (line and (step := steps.get(number.rstrip(".:)")))):
            raise Failure(terminal.phrase("amend-how", example=NAMED_MOVE[match.game.INFO.name]))
        if (mended := score_sheet.amended(terminal, match, step, self._read_move(line))) is match:
            raise Failure(terminal.phrase("unchanged"))
        terminal.tell("amended", step=step, action=score_sheet.entries(mended)[step - 1])
        if mended.step < match.step:
            self._drop_moves_after(mended.step)
        return mended

    def _drop_moves_after(self, step: int) -> None:
        dropped = score_sheet.entries(self.match)[step:]
        self.terminal.tell("undone", actions=", ".join(map(str, dropped)))
        for move in reversed(self.match.moves[step:] if self.match.physical else ()):
            self.seats.taken_back(move.seat, move.action)
