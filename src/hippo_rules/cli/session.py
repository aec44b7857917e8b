"""A match between people and bots at one terminal."""

from itertools import groupby
from typing import Any

from hippo_rules import bots, hamsters, render
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.narration import announce, board, covered, is_opening_look, narrate
from hippo_rules.cli.rules import teach
from hippo_rules.cli.saving import Saver
from hippo_rules.cli.seats import Lineup
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.chance import derived_seed, label
from hippo_rules.core.errors import IllegalAction, InvalidFormat, quote
from hippo_rules.match import AnyMatch

_COMMANDS = ("help", "board", "look", "hint", "undo", "save", "quit")
_LONGEST_BOT_GAME = 10_000  # Under some house rules, a tie-break never ends.


class _Quit(Exception):
    """A player typed `quit`."""


class Session:
    """Plays a match until it ends or the players leave, and then loses none of it."""

    def __init__(
        self, terminal: Terminal, match: AnyMatch, lineup: Lineup, seed: int | None = None
    ) -> None:
        self.terminal, self.match = terminal, match
        self.saver = Saver(terminal, lineup)
        self._game: str = match.game.INFO.name
        self._people = [seat for seat, bot in enumerate(lineup) if bot is None]
        self._bots = {
            seat: bots.create(bot or "greedy", self._game, seed=self._seed_for(seat, seed))
            for seat, bot in enumerate(lineup)  # A person's bot gives the hints.
        }

    def _seed_for(self, seat: int, seed: int | None) -> int | None:
        return None if seed is None else derived_seed(label("seat", self._game, seed, seat))

    def run(self) -> None:
        """Play on. Whatever stops a game of people early, it is saved."""
        try:
            self._introduce()
            while (seat := self.match.state.to_move) is not None:
                if seat in self._people:
                    self._consult(seat)
                elif not self._people and self.match.step >= _LONGEST_BOT_GAME:
                    raise Failure(f"cut off without a result after {self.match.step:,} actions")
                else:
                    self._play(seat, self._bots[seat].choose(self.match.view(seat, recall=True)))
        except (_Quit, EOFError):
            pass
        finally:
            self.saver.close(self.match)

    def _introduce(self) -> None:
        announce(self.terminal, self.match)
        view = self.match.view(None)
        table = board(self.terminal, self.match, view)
        if not self._people:
            self.terminal.show(table)
            return
        self.terminal.tell("welcome")
        if is_opening_look(view):
            self.terminal.flash(self.terminal.phrase("memorise") + "\n" + table)

    def _play(self, seat: int, action: Any) -> None:
        self.match = self.match.play(seat, action)
        self.saver.update(self.match)
        narrate(self.terminal, self.match, self.match.step, action)
        events = self.match.events_at(self.match.step)
        peeked = any(isinstance(event, hamsters.PadPeeked) for event in events)
        if peeked and seat in self._people and self._has_peeks(seat):
            self._look(seat)

    def _consult(self, seat: int) -> None:
        """Take a person's commands until the match has changed."""
        self._show_board(seat)
        before = self.match
        while self.match is before:
            line = self.terminal.ask(f"{self.match.names[seat]}> ")
            try:
                self._obey(seat, line)
            except IllegalAction as error:
                refusal = render.describe(error.violation, self.match.names, self.terminal.lang)
                self.terminal.warn(refusal)

    def _obey(self, seat: int, line: str) -> None:
        match line.lower().split():
            case []:
                pass
            case ["help" | "?"]:
                self._help(seat)
            case ["board"]:
                self._show_board(seat)
            case ["look"]:
                self._look(seat)
            case ["hint"]:
                self._hint(seat)
            case ["undo"]:
                self._undo(anyway=False)
            case ["undo", "anyway"]:
                self._undo(anyway=True)
            case ["save", *_]:
                self.saver.save_as(self.match, line[len("save") :].strip().strip("\"'"))
            case ["quit" | "exit"]:
                raise _Quit
            case _:
                try:
                    action = self.match.game.parse_action(line)
                except InvalidFormat:
                    example = self.match.view(seat).legal_actions[0]
                    typo = self.terminal.phrase("typo", text=quote(line), example=example)
                    self.terminal.warn(typo)
                else:
                    self._play(seat, action)

    def _show_board(self, seat: int) -> None:
        # With several people at the screen, it shows only what all of them may see.
        view = self.match.view(seat if len(self._people) == 1 else None)
        self.terminal.show(board(self.terminal, self.match, covered(view)))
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
            self.terminal.say(self.terminal.phrase(f"help-{command}"), lead=f"  {command:<7}")

    def _has_peeks(self, seat: int) -> bool:
        own, public = self.match.view(seat), self.match.view(None)
        return isinstance(own, hamsters.View) and own.tiles != public.tiles

    def _confide(self, seat: int, text: str) -> None:
        if len(self._people) > 1 and self._has_peeks(seat):
            self.terminal.flash(text, only_for=self.match.names[seat])
        else:
            self.terminal.show(text)

    def _look(self, seat: int) -> None:
        if self._has_peeks(seat):
            self._confide(seat, board(self.terminal, self.match, self.match.view(seat)))
        else:
            self.terminal.tell("no-peeks")

    def _hint(self, seat: int) -> None:
        # The advice may rest on a peek, so it is as private as the peek.
        action = self._bots[seat].choose(self.match.view(seat, recall=True))
        self._confide(seat, self.terminal.phrase("hint", action=action))

    def _undo(self, *, anyway: bool) -> None:
        """Go back to the last action of a person, or the bots would just play theirs again."""
        earlier = self.match.undo()
        while earlier.state.to_move not in self._people:
            earlier = earlier.undo()
        reveals = any(event.reveals for event in self.match.events_since(earlier.token))
        if reveals and not anyway:
            self.terminal.warn(self.terminal.phrase("undo-reveals"))
            return
        undone = ", ".join(map(str, self.match.actions[earlier.step :]))
        self.terminal.tell("undone", actions=undone)
        if reveals:
            self.terminal.warn(self.terminal.phrase("undone-reveals"))
        self.match = earlier
        self.saver.update(self.match)
