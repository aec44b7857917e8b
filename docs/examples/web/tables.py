"""The referee: it keeps each match, lets the bots move, and decides what a seat is told."""

import json
import secrets
import threading
from pathlib import Path

from scenes import Stage

from hippo_rules import IllegalAction, Match, bots, to_dict

LONGEST_CATCH_UP = 60  # actions played out for a page that has fallen behind
WORDS = json.loads((Path(__file__).parent / "static" / "words.json").read_text("utf-8"))


class Table:
    """One match and its seats, kept in a file of its own."""

    def __init__(self, path: Path, match: Match, seats: list[dict], looking: list[int]) -> None:
        self.path, self.match = path, match
        self.seats = seats  # {"key": ...} for a person, {"bot": ...} for a bot
        self.looking = looking  # the people who have not finished Hopp's opening look
        self.lock = threading.Lock()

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

    def _commit(self, match: Match, looking: list[int]) -> None:
        """Let the bots answer, and save before anyone is told, so a crash undoes no move."""
        deserted = all("bot" in by or at in match.withdrawn for at, by in enumerate(self.seats))
        while not looking and (seat := match.state.to_move) is not None:
            if "bot" not in self.seats[seat]:
                break
            # With no person left, this request plays the whole game, so a quick bot takes over.
            bot = bots.create("greedy" if deserted else self.seats[seat]["bot"], match.game)
            match = match.play(seat, bot.choose(match.view(seat, recall=True)))
        draft = self.path.with_suffix(".tmp")
        saved = {"record": match.to_record(), "seats": self.seats, "looking": looking}
        draft.write_text(json.dumps(saved), "utf-8")
        draft.replace(self.path)
        self.match, self.looking = match, looking

    def news(self, seat: int, since: str | None) -> dict:
        """Tell a seat what it may know. All of it comes from views and events, never a state."""
        with self.lock:
            match, looking = self.match, self.looking
        try:
            seen = match.step if since is None else match.step_of(since)
        except IllegalAction:
            seen = match.step
        stage, view = Stage(match, WORDS), match.view(seat)
        scene = stage.opening_look(view, looking) if looking else stage.scene(view)
        seen = max(seen, match.step - LONGEST_CATCH_UP)
        events = [event for step in range(seen, match.step) for event in match.events_at(step + 1)]
        frames = zip(stage.frames(seat, seen), events, strict=True)
        return scene | {
            "title": match.game.INFO.title,
            "names": match.names,
            "token": match.token,
            "looking": looking,
            "view": to_dict(view),
            "actions": [] if looking else [str(action) for action in view.legal_actions],
            "frames": [frame | {"event": to_dict(event)} for frame, event in frames],
        }
