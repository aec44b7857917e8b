"""A match between people and bots at one terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from hippo_rules import Resigned, bots, hamsters, render
from hippo_rules.cli import narration
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.rules import teach
from hippo_rules.cli.saving import Lineup, Saver
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.chance import derived_seed, label
from hippo_rules.core.errors import InvalidFormat, quote
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.match import AnyMatch
from hippo_rules.match.moves import parse_move

_COMMANDS = ("help", "board", "look", "hint", "undo", "resign", "save", "quit")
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
        self._chosen: dict[str, Any] = {}
        self._seated = [seat for seat, bot in enumerate(lineup) if bot is None]
        self._bots = []
        for seat, bot in enumerate(lineup):  # A person's bot gives the hints.
            own = None if seed is None else derived_seed(label("seat", self._game, seed, seat))
            self._bots.append(bots.create(bot or "greedy", self._game, seed=own))

    @property
    def _people(self) -> list[int]:
        """The seats that people play. Once one resigns, its bot plays its turns."""
        return [seat for seat in self._seated if seat not in self.match.resigned]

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
        """At a real table, the line that ended the game may have been a slip."""
        question = self.terminal.phrase("finish") + " "
        if self.match.physical and self.terminal.ask(question).lower() == "undo":
            self._undo(anyway=True)
        return not self.match.outcome

    def _introduce(self, look: bool) -> None:
        narration.announce(self.terminal, self.match)
        view = self.match.view(None)
        table = narration.board(self.terminal, self.match, view)
        if not self._people:
            self.terminal.show(table)
            return
        self.terminal.tell("welcome")
        if self.match.physical:
            self.terminal.tell("welcome-physical", example=_NAMED[self._game])
        if look and narration.is_opening_look(view):
            self.saver.update(self.match)
            self.terminal.flash(self.terminal.phrase("memorise") + "\n" + table)

    def _let_bot_play(self, seat: int) -> None:
        before, view = self.match, self.match.view(seat, recall=True)
        if not before.physical:
            self._play(seat, self._bots[seat].choose(view))
            return
        # When a mistyped card is taken back, the move on the real table still stands.
        action = self._chosen.setdefault(before.token, self._bots[seat].choose(view))
        while self.match is before:
            with self._refusals_told():
                self._play_and_name(seat, action)

    def _play_and_name(self, seat: int, action: Any) -> None:
        """Play an action. At a real table, first ask for any card that it leaves open."""
        game: Any = self.match.game
        peeks, by_bot = isinstance(action, hamsters.Peek), seat not in self._people
        view = self.match.view(seat, recall=True)
        needed = self.match.physical and game.possible_names(view, action)
        if not needed or (peeks and not by_bot):
            self._play(seat, action)
            return
        # The whole table reads the question, so its choices rest on no secret.
        choices = ", ".join(map(str, game.possible_names(self.match.view(None), action)))
        label = f"{self.match.names[seat]}, {action}"
        self.terminal.tell("which-card", action=label, choices=choices)
        if peeks:
            self.terminal.tell("keep-peek")
        answer = self.terminal.ask(f"{action} = ")
        words = answer.lower().split()
        if peeks and not answer:
            self._play(seat, action)
        elif words and words[0] not in _COMMANDS and words[-1] != "resigns":
            self._play_typed(seat, f"{action} = {answer}")
        else:
            self._obey(seat, answer)

    def _play(self, seat: int, action: Any) -> None:
        self._go_to(self.match.play(seat, action), action)
        peeked = isinstance(action, hamsters.Peek) and not self.match.physical
        if peeked and seat in self._people and self._has_peeks(seat):
            self._look(seat)

    def _resign(self, seat: int) -> None:
        if seat in self._seated:
            resigned = self.match.resign(seat)
            self._go_to(resigned, *resigned.events_at(resigned.step))
        else:
            self.terminal.warn(self.terminal.phrase("not-a-person"))

    def _go_to(self, match: AnyMatch, action: object) -> None:
        self.match = match
        self.saver.update(match)
        narration.narrate(self.terminal, match, match.step, action)

    @contextmanager
    def _refusals_told(self) -> Iterator[None]:
        try:
            yield
        except IllegalAction as error:
            refusal = render.describe(error.violation, self.match.names, self.terminal.lang)
            self.terminal.warn(refusal)

    def _consult(self, seat: int) -> None:
        """Take a person's commands until the match has changed."""
        self._show_board(seat)
        before = self.match
        while self.match is before:
            line = self.terminal.ask(f"{self.match.names[seat]}> ")
            with self._refusals_told():
                self._obey(seat, line)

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
            case ["resign"]:
                self._resign(self._people[0] if len(self._people) == 1 else seat)
            case ["save", *_]:
                self.saver.save_as(self.match, line[len("save") :].strip().strip("\"'"))
            case ["quit" | "exit"]:
                raise _Quit
            case _:
                self._play_typed(seat, line)

    def _play_typed(self, seat: int, line: str) -> None:
        try:
            action = parse_move(self.match.game, line)
        except InvalidFormat:
            legal = self.match.view(self.match.state.to_move).legal_actions[0]
            example = _NAMED[self._game] if self.match.physical and "=" in line else legal
            self.terminal.warn(self.terminal.phrase("typo", text=quote(line), example=example))
            return
        if isinstance(action, Resigned):
            self._resign(action.seat)
        else:
            self._play_and_name(seat, action)

    def _show_board(self, seat: int) -> None:
        # With several people at the screen, it shows only what all of them may see.
        view = self.match.view(seat if len(self._people) == 1 else None)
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
            self._confide(seat, narration.board(self.terminal, self.match, self.match.view(seat)))
        else:
            self.terminal.tell("no-peeks")

    def _hint(self, seat: int) -> None:
        # The advice may rest on a peek, so it is as private as the peek.
        action = self._bots[seat].choose(self.match.view(seat, recall=True))
        self._confide(seat, self.terminal.phrase("hint", action=action))

    def _undo(self, *, anyway: bool) -> None:
        """Go back to the last action of a person, or the bots would just play theirs again."""
        earlier, later = self.match.undo(), self.match
        while not self._was_typed(earlier, later):
            earlier, later = earlier.undo(), earlier
        # At a real table it only mends a slip, which shows nobody anything.
        events = () if later.physical else self.match.events_since(earlier.token)
        reveals = any(event.reveals for event in events)
        if reveals and not anyway:
            self.terminal.warn(self.terminal.phrase("undo-reveals"))
            return
        undone = ", ".join(map(narration.in_public, self.match.actions[earlier.step :]))
        self.terminal.tell("undone", actions=undone)
        if reveals:
            self.terminal.warn(self.terminal.phrase("undone-reveals"))
        self.match = earlier
        self.saver.update(self.match)

    def _was_typed(self, earlier: AnyMatch, later: AnyMatch) -> bool:
        """Tell whether a person gave the step between two matches, or the name of its card."""
        if later.physical and "=" in str(later.actions[-1]):
            return True
        seat = earlier.state.to_move
        return later.resigned != earlier.resigned or (
            seat in self._seated and seat not in later.resigned
        )
