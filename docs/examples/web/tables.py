"""The referee: it keeps each match, lets the bots move, and decides what a seat is told."""

import json
import secrets
import threading
from pathlib import Path

from scenes import Stage

from hippo_rules import Match, bots, to_dict

LONGEST_CATCH_UP = 200  # events played out for a page that has fallen behind
WORDS = json.loads((Path(__file__).parent / "static" / "words.json").read_text("utf-8"))


class Table:
    """One match and its seats, kept in a file of its own."""

    def __init__(self, path: Path, match: Match, seats: list[dict], looking: list[int]) -> None:
        self.path, self.match = path, match
        self.seats = seats  # {"key": ...} for a person, {"bot": ...} for a bot
        self.looking = looking  # the people who have not finished Hopp's opening look
        self.lock, self.thinking = threading.Lock(), threading.Lock()

    @classmethod
    def start(cls, folder: Path, game: str, names: list[str], kinds: list[str | None]) -> "Table":
        seats = [{"bot": bot} if bot else {"key": secrets.token_urlsafe(24)} for bot in kinds]
        people = [seat for seat, bot in enumerate(kinds) if not bot]
        path = folder / f"{secrets.token_hex(8)}.json"
        table = cls(path, Match.start(game, names), seats, [])
        table._commit(table.match, people if game == "hopp" else [])
        return table

    @classmethod
    def load(cls, path: Path) -> "Table":
        saved = json.loads(path.read_text("utf-8"))
        return cls(path, Match.from_record(saved["record"]), saved["seats"], saved["looking"])

    def finish_looking(self, seat: int) -> None:
        with self.lock:
            self._commit(self.match, [other for other in self.looking if other != seat])

    def play(self, seat: int, action: str, token: str) -> None:
        """Play a click, or raise IllegalAction: out of turn, stale, or against the rules."""
        with self.lock:
            self._commit(self.match.play(seat, action, token=token), self.looking)

    def withdraw(self, seat: int) -> None:
        with self.lock:
            looking = [other for other in self.looking if other != seat]
            self._commit(self.match.withdraw(seat), looking)

    def let_bots_play(self) -> None:
        """Make the bots' moves one by one, so that the pages can show each as it comes."""
        if not self.thinking.acquire(blocking=False):
            return  # Another thread is at it.
        try:
            while name := self._bot_to_move(seen := self.match, self.looking):
                action = bots.create(name, seen.game).choose(seen.view(seen.to_move, recall=True))
                with self.lock:
                    if self.match is seen:  # Somebody may have withdrawn meanwhile.
                        self._commit(seen.play(seen.to_move, action), self.looking)
        finally:
            self.thinking.release()

    def _bot_to_move(self, match: Match, looking: list[int]) -> str | None:
        return None if looking or match.to_move is None else self.seats[match.to_move].get("bot")

    def _commit(self, match: Match, looking: list[int]) -> None:
        """Save before anyone is told, so that a crash undoes no move."""
        draft = self.path.with_suffix(".tmp")
        saved = {"record": match.to_record(), "seats": self.seats, "looking": looking}
        draft.write_text(json.dumps(saved), "utf-8")
        draft.replace(self.path)
        self.match, self.looking = match, looking

    def news(self, seat: int, since: str | None) -> dict:
        """Tell a seat what it may know: its update, and pictures of that."""
        with self.lock:
            match, looking = self.match, self.looking
        stage, update = Stage(match, WORDS), match.update(seat, since=since)
        scene = stage.opening_look(update.view, looking) if looking else stage.scene(update.view)
        return scene | {
            "title": match.game.INFO.title,
            "names": match.names,
            "token": update.token,
            "looking": looking,
            "more": bool(self._bot_to_move(match, looking)),
            "update": to_dict(update),
            "actions": [] if looking else [str(action) for action in update.view.legal_actions],
            "frames": list(stage.slides(match.frames(seat, since=since)[-LONGEST_CATCH_UP:])),
        }
