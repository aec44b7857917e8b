"""The turn loop: a match between people and bots at one terminal."""

from hippo_rules import hamsters
from hippo_rules.cli import narration
from hippo_rules.cli.commands import NAMED_MOVE, Turn
from hippo_rules.cli.errors import Failure
from hippo_rules.cli.saving import Lineup, Saver
from hippo_rules.cli.seats import Seats
from hippo_rules.cli.secrecy import Screen, is_opening_look
from hippo_rules.cli.terminal import Terminal
from hippo_rules.match import AnyMatch

_LONGEST_BOT_GAME = 10_000  # Under some house rules, a tie-break never ends.


class Session:
    """Plays a match until it ends or the players leave, and saves it after every move."""

    def __init__(
        self, terminal: Terminal, match: AnyMatch, lineup: Lineup, seed: int | None = None
    ) -> None:
        self._terminal, self._match = terminal, match
        self._seats = Seats(match.game.INFO.name, lineup, seed)
        self._screen = Screen(terminal, self._seats.people)
        self.saver = Saver(terminal, lineup)

    def run(self, *, look: bool = True) -> None:
        """Play on, after an opening look if one is due."""
        try:
            self._introduce(look)
            # At a real table, a slip can still be mended once the game has ended.
            while not self._match.outcome or self._match.physical:
                self._go_to(self._take_turn())
        except EOFError:
            pass
        finally:
            self.saver.close(self._match)

    def _introduce(self, look: bool) -> None:
        terminal, match = self._terminal, self._match
        narration.announce(terminal, match)
        self.saver.keep(match)
        table = terminal.board(match.view(None), match.names)
        if match.outcome or not self._seats.playing(match):
            terminal.show(table)
            return
        terminal.tell("welcome")
        if match.physical:
            terminal.tell("welcome-physical", example=NAMED_MOVE[match.game.INFO.name])
        if look and is_opening_look(match.view(None)):
            terminal.flash(terminal.phrase("memorise") + "\n" + table)

    def _take_turn(self) -> AnyMatch:
        terminal, match, seat = self._terminal, self._match, self._match.to_move
        turn = Turn(terminal, self._screen, self._seats, self.saver, match, seat or 0)
        if seat is None:
            terminal.tell("finish")
            line = terminal.ask("> ") or "quit"
            allowed = line.lower().startswith(("undo", "history", "amend", "save", "quit", "exit"))
            return turn.obey(line) if allowed else match
        if seat in self._seats.people:
            turn.show()
            while (after := turn.obey(terminal.ask(f"{match.names[seat]}> "))) is match:
                pass
            return after
        if match.step >= _LONGEST_BOT_GAME and not self._seats.playing(match):
            raise Failure(f"cut off without a result after {match.step:,} actions")
        return turn.play(self._seats.choose(match, seat))

    def _go_to(self, match: AnyMatch) -> None:
        before, self._match = self._match, match
        moved = match.step > before.step
        if moved or (match.outcome and match is not before):
            move = narration.narrate(self._terminal, match)
        self.saver.keep(match)
        if moved and move.seat not in self._seats.people:
            self._seats.entered(move.seat, move.action)
        elif moved and isinstance(move.action, hamsters.Peek) and not match.physical:
            self._screen.show_peeks(match, [move.seat])
