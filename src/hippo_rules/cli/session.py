"""A match between people and bots at one terminal."""

import os
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from hippo_rules import Resigned, Withdrawal, bots, hamsters
from hippo_rules.cli import narration, score_sheet
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.rules import teach
from hippo_rules.cli.saving import Lineup, Saver
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.chance import derived_seed, label
from hippo_rules.core.errors import InvalidFormat, quote
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.match import AnyMatch
from hippo_rules.match.moves import Leaving

_COMMANDS = "help board look hint history undo amend withdraw resign save quit".split()  # noqa: SIM905
_NAMED = {"hopp": "reveal e = 4", "hamsters": "move b1 = lotus"}
_LONGEST_BOT_GAME = 10_000  # Under some house rules, a tie-break never ends.


class _Quit(Exception):
    """A player typed `quit`."""


class Session:
    """Plays a match until it ends or the players leave, and then saves it."""

    def __init__(
        self, terminal: Terminal, match: AnyMatch, lineup: Lineup, seed: int | None = None
    ) -> None:
        self.terminal, self.match = terminal, match
        self.saver = Saver(terminal, lineup)
        self._game: str = match.game.INFO.name
        # By seat, the moves that a bot has made on the real table and the score sheet still lacks.
        self._standing: list[list[Any]] = [[] for _ in lineup]
        self._seated = [seat for seat, bot in enumerate(lineup) if bot is None]
        self._bots = []
        for seat, bot in enumerate(lineup):  # A person's bot gives the hints.
            own = None if seed is None else derived_seed(label("seat", self._game, seed, seat))
            self._bots.append(bots.create(bot or "greedy", self._game, seed=own))

    @property
    def _people(self) -> list[int]:
        """The seats that people play. Once one resigns, its bot plays its turns."""
        gone = (*self.match.resigned, *self.match.withdrawn)
        return [seat for seat in self._seated if seat not in gone]

    def run(self, *, look: bool = True) -> None:
        """Play on, after an opening look if one is due. Whatever stops it early, it is saved."""
        try:
            self._introduce(look)
            while not self.match.outcome or self._is_reopened():
                if (seat := self.match.state.to_move) in self._people:
                    self._consult(seat)
                elif not self._people and self.match.step >= _LONGEST_BOT_GAME:
                    raise Failure(f"cut off without a result after {self.match.step:,} actions")
                else:
                    self._let_bot_play(seat)
        except (_Quit, EOFError):
            pass
        finally:
            self.saver.close(self.match)

    def _is_reopened(self) -> bool:
        """At a real table, a slip can still be mended once the game has ended."""
        while self.match.physical and self.match.outcome:
            line = self.terminal.ask(self.terminal.phrase("finish") + " ").lower()
            if line in ("", "quit", "exit"):
                break
            if line.split()[0] in ("undo", "history", "amend"):
                self._obey(0, line)
        return not self.match.outcome

    def _introduce(self, look: bool) -> None:
        narration.announce(self.terminal, self.match)
        view = self.match.view(None)
        table = narration.board(self.terminal, self.match, view)
        if not self._people or view.outcome:
            self.terminal.show(table)
            return
        self.terminal.tell("welcome")
        if self.match.physical:
            self.terminal.tell("welcome-physical", example=_NAMED[self._game])
        if look and narration.is_opening_look(view):
            self.saver.keep(self.match)
            self.terminal.flash(self.terminal.phrase("memorise") + "\n" + table)

    def _let_bot_play(self, seat: int) -> None:
        view, standing = self.match.view(seat, recall=True), self._standing[seat]
        if not standing or standing[0] not in view.legal_actions:
            standing[:] = [self._bots[seat].choose(view)]
        self._play_and_name(seat, standing[0])

    def _play_and_name(self, seat: int, action: Any) -> None:
        """Play an action. At a real table, first ask for any card that it leaves open."""
        before: Any = self.match
        peeks, by_bot = isinstance(action, hamsters.Peek), seat not in self._people
        view = before.view(seat, recall=True) if before.physical else None
        if not (view and before.game.possible_names(view, action)) or (peeks and not by_bot):
            self._play(seat, action)
            return
        # The whole table reads the question, so its choices rest on no secret.
        names = before.game.possible_names(before.view(None), action)
        choices = ", ".join(score_sheet.card_name(name, self.terminal.lang) for name in names)
        self.terminal.tell("which-card", action=f"{before.names[seat]}, {action}", choices=choices)
        if by_bot:
            self.terminal.tell("keep-peek" if peeks else "other-move")
        while self.match is before and (answer := self.terminal.ask(f"{action} = ")):
            with suppress(InvalidFormat):  # Then it is a command, another move or a typo.
                answer = str(score_sheet.typed_move(before.game, f"{action} = {answer}"))
            self._obey(seat, answer, example=score_sheet.card_name(names[0], self.terminal.lang))
        if peeks and self.match is before:
            self._play(seat, action)

    def _play(self, seat: int, action: Any) -> None:
        self._go_to(self.match.play(seat, action), action)
        standing = self._standing[seat]
        kept = standing and standing[0] == score_sheet.unnamed(self.match.game, action)
        standing[:] = standing[1:] if kept else []
        peeked = isinstance(action, hamsters.Peek) and not self.match.physical
        if peeked and seat in self._people and self._has_peeks(seat):
            self._look([seat])

    def _leave(self, seat: int, *, resigns: bool) -> None:
        if seat not in self._seated:
            self.terminal.warn(self.terminal.phrase("not-a-person"))
            return
        match = self.match.resign(seat) if resigns else self.match.withdraw(seat)
        self._go_to(match, match.actions[-1])
        if resigns and match.physical and not match.outcome:
            self.terminal.tell("still-seated", move=Withdrawal(seat))

    def _go_to(self, match: AnyMatch, action: object) -> None:
        self.match = match
        self.saver.keep(match)
        narration.narrate(self.terminal, match, match.step, action)

    def _consult(self, seat: int) -> None:
        """Take a person's commands until the match has changed."""
        self._show_board(seat)
        before = self.match
        while self.match is before:
            self._obey(seat, self.terminal.ask(f"{self.match.names[seat]}> "))

    def _obey(self, seat: int, line: str, example: object = None) -> None:
        """Carry out a line that was typed on a seat's turn, or say why not."""
        try:
            self._carry_out(seat, line)
        except InvalidFormat:
            named = self.match.outcome or (self.match.physical and "=" in line)
            move = _NAMED[self._game] if named else self.match.view(seat).legal_actions[0]
            leaves = "withdraw" in line.lower() or "resign" in line.lower()  # `Ben withdraws`
            key = "not-a-person" if leaves else "typo"
            self.terminal.warn(self.terminal.phrase(key, text=quote(line), example=example or move))
        except IllegalAction as error:
            self.terminal.warn(score_sheet.why_refused(self.terminal, self.match, error))
            if error.violation.code in ("name-differs", "none-left") and not error.step:
                self.terminal.tell(f"mend-{error.violation.code}")

    def _carry_out(self, seat: int, line: str) -> None:
        match line.lower().split():
            case []:
                pass
            case ["help" | "?"]:
                self._help(seat)
            case ["board"]:
                self._show_board(seat)
            case ["look"]:
                self._look([seat] if seat in self._people else self._people)
            case ["hint"]:
                self._hint(seat)
            case ["history"]:
                score_sheet.list_history(self.terminal, self.match)
            case ["undo"] | ["undo", "anyway"] as words:
                self._undo(anyway="anyway" in words)
            case ["amend", *words]:
                self._amend(*" ".join(words).partition(" ")[::2])
            case ["withdraw" | "resign" as verb]:
                own = seat if seat in self._seated or len(self._people) != 1 else self._people[0]
                self._leave(own, resigns=verb == "resign")
            case ["save", *_]:
                name = line[len("save") :].strip().strip("\"'")
                path = Path(os.path.expanduser(name)) if name else None  # noqa: PTH111
                try:
                    self.terminal.say(self.saver.save_as(self.match, path))
                except Failure as error:
                    self.terminal.warn(error.message)
            case ["quit" | "exit"]:
                raise _Quit
            case _:
                if isinstance(move := score_sheet.typed_move(self.match.game, line), Leaving):
                    self._leave(move.seat, resigns=isinstance(move, Resigned))
                else:
                    self._play_and_name(seat, move)

    def _show_board(self, seat: int) -> None:
        # With several people at the screen, it shows only what all of them may see.
        view = self.match.view(self._people[0] if len(self._people) == 1 else None)
        self.terminal.show(narration.board(self.terminal, self.match, narration.covered(view)))
        self._list_moves(seat)

    def _list_moves(self, seat: int) -> None:
        notations = [str(action).partition(" ") for action in self.match.view(seat).legal_actions]
        for verb, group in groupby(notations, key=lambda parts: parts[0]):
            choices = ", ".join(choice for _, _, choice in group)
            self.terminal.say(choices, lead=f"  {verb} ", fg="cyan")

    def _help(self, seat: int) -> None:
        info = self.match.game.INFO
        teach(self.terminal, info)
        if self.match.state.options != info.options():
            self.terminal.tell("house-rules")
        self.terminal.tell("all-rules", game=self._game)
        self.terminal.tell("your-moves")
        self._list_moves(seat)
        self.terminal.tell("commands")
        for command in _COMMANDS:
            if command != "amend" or self.match.physical:
                self.terminal.say(self.terminal.phrase(f"help-{command}"), lead=f"  {command:<10}")

    def _has_peeks(self, seat: int) -> bool:
        own, public = self.match.view(seat), self.match.view(None)
        return isinstance(own, hamsters.View) and own.tiles != public.tiles

    def _confide(self, seat: int, text: str) -> None:
        if len(self._people) > 1 and self._has_peeks(seat):
            self.terminal.flash(text, only_for=self.match.names[seat])
        else:
            self.terminal.show(text)

    def _look(self, people: list[int]) -> None:
        for seat in (peekers := list(filter(self._has_peeks, people))):
            self._confide(seat, narration.board(self.terminal, self.match, self.match.view(seat)))
        if not peekers:
            self.terminal.tell("no-peeks")

    def _hint(self, seat: int) -> None:
        if seat not in self._people:
            self.terminal.tell("no-hint")
            return
        # The advice may rest on a peek, so it is as private as the peek.
        action = self._bots[seat].choose(self.match.view(seat, recall=True))
        self._confide(seat, self.terminal.phrase("hint", action=action))

    def _undo(self, *, anyway: bool) -> None:
        match, earlier = self.match, score_sheet.before_last_entry(self.match, self._seated)
        # At a real table it only mends a slip, which shows nobody anything.
        events = () if match.physical else match.events_since(earlier.token)
        reveals = any(event.reveals for event in events)
        if reveals and not anyway:
            self.terminal.warn(self.terminal.phrase("undo-reveals"))
            return
        undone = match.actions[earlier.step :]
        self.terminal.tell("undone", actions=", ".join(map(narration.in_public, undone)))
        if reveals:
            self.terminal.warn(self.terminal.phrase("undone-reveals"))
        for step, action in reversed(list(enumerate(undone, earlier.step + 1))):
            seat = score_sheet.mover(match, step, action)
            if match.physical and seat not in self._people and not isinstance(action, Leaving):
                self._standing[seat].insert(0, score_sheet.unnamed(match.game, action))
        self.match = earlier
        self.saver.keep(earlier)

    def _amend(self, number: str, line: str) -> None:
        steps = {str(step): step for step in range(1, self.match.step + 1)}
        if not self.match.physical:  # Trying other moves would show cards that the library dealt.
            self.terminal.warn(self.terminal.phrase("amend-dealt"))
        elif not (line and (step := steps.get(number.rstrip(".:)")))):
            self.terminal.warn(self.terminal.phrase("amend-how", example=_NAMED[self._game]))
        elif isinstance(move := score_sheet.typed_move(self.match.game, line), Leaving) and (
            move.seat not in self._seated
        ):
            self.terminal.warn(self.terminal.phrase("not-a-person"))
        else:
            self.match = match = self.match.amend(step, move)
            self.saver.keep(match)
            self.terminal.tell("amended", step=step, action=narration.in_public(move))
            if match.outcome:
                narration.narrate(self.terminal, match, match.step, match.actions[-1])
