"""Turn a match into the plain data that board.js shows. The playground uses this file too."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from hippo_rules import AnyMatch, hamsters, hopp, render, to_dict

ICONS = {
    "hopp": ("dozing", "jaws", "bird", "star", "eye", "snap", "turned"),
    "hamsters": ("pad", "flower", "basket", "eye"),
}
ON_THE_BOARD = ("bird", "reveal", "move", "peek", "shift")  # Other actions get buttons.


@dataclass
class Stage:
    """A match, shown in one language. `words` holds the page's own phrases in that language."""

    match: AnyMatch
    words: dict[str, str]
    lang: str = "en"

    def say(self, key: str, **details: object) -> str:
        return self.words[key].format(**details)

    def describe(self, thing: Any) -> str:
        return render.describe(thing, self.match.names, self.lang)

    def draw(self, view: Any, **marks: Any) -> str:
        return render.svg(view, self.match.names, self.lang, **marks)

    def names(self, seats: list[int]) -> str:
        return " & ".join(self.match.names[seat] for seat in seats)

    def frames(self, seat: int | None, since: int) -> Iterator[dict]:
        """Yield each event after the step `since`, as a sentence and the table that it left."""
        match = self.match
        for step in range(since, match.step):
            view = match.undo(match.step - step).view(seat)
            for event in match.events_at(step + 1):
                view = match.game.advance(view, event)
                picture = self.draw(view, last=[event])
                yield {"event": to_dict(event), "text": self.describe(event), "svg": picture}

    def scene(self, view: Any, paused: bool = False) -> dict:
        """Show a view, and what each click means. While `paused`, nothing is offered."""
        legal = {} if paused else {str(a): self.describe(a) for a in view.legal_actions}
        return {
            "svg": self.draw(view, legal=not paused, last=self.match.events_at(self.match.step)),
            "status": self._status(view),
            "note": self._scores(view) if view.outcome else self.peeks(view),
            "modes": self._modes(view, legal),
            "buttons": list(self._buttons(legal)),
        }

    def opening_look(self, view: hopp.View, looking: list[int]) -> dict:
        """Show Hopp's open circle, which stays until the seats `looking` have said "ready"."""
        scene = self.scene(view, paused=True)
        if view.seat not in (*looking, None):
            return scene | {"status": self.say("waiting", names=self.names(looking))}
        ready = {"action": "ready", "label": self.say("ready")}
        return scene | {"status": self.say("memorise"), "buttons": [ready]}

    def peeks(self, view: Any) -> str:
        """Say what a seat has seen under pads that are still face down."""
        if not isinstance(view, hamsters.View):
            return ""
        seen = [
            f"{pad} {self.tile_name(tile)}"
            for pad in pads(view)
            if (tile := view.tiles[pad.row][pad.column]) and not view.face_up[pad.row][pad.column]
        ]
        return self.say("peeked", pads=", ".join(seen)) if seen else ""

    def tile_name(self, tile: hamsters.Tile) -> str:
        return self.describe(tile).partition(":")[0].strip()

    def guide(self) -> dict:
        """Tell how to play, what the icons mean, and every rule."""
        info = self.match.game.INFO
        icons = {icon: self.say(f"icon.{info.name}.{icon}") for icon in ICONS[info.name]}
        if self.match.game is hamsters:
            icons |= {f"tile-{tile}": self.describe(tile) for tile in hamsters.Tile}
        rules = [self.describe(rule).splitlines() for rule in info.rules]
        return {"summary": self.describe(info).splitlines(), "icons": icons, "rules": rules}

    def _status(self, view: Any) -> str:
        if view.outcome:
            winners = view.outcome.winners
            return self.say("wins" if len(winners) == 1 else "share", names=self.names(winners))
        key = "your-turn" if view.legal_actions else "waiting"
        return self.say(key, names=self.names([view.to_move]))

    def _scores(self, view: Any) -> str:
        scores = zip(self.match.names, view.outcome.scores, strict=True)
        return " · ".join(f"{name} {score}" for name, score in scores)

    def _modes(self, view: Any, legal: dict[str, str]) -> list[dict]:
        """Give each way to use the board. There is always one, so every click gets an answer."""
        verbs = [verb for verb in ON_THE_BOARD if any(a.split()[0] == verb for a in legal)]
        modes = []
        for verb in verbs or ["reveal" if isinstance(view, hopp.View) else "move"]:
            task = view.phase if view.phase != "turn" else verb if verbs else "stop"
            if task == "memorise" and self.match.physical:  # The screen shows no faces.
                task = "real-bird"
            prompt = self.say(f"prompt.{task}") if legal else ""
            modes.append({"prompt": prompt, "clicks": self._clicks(view, [verb], legal)})
        if len(modes) > 1:
            cost = view.options.peek_cost
            modes[0]["label"] = self.say("mode.move")
            modes[1]["label"] = self.say("mode.peek.1" if cost == 1 else "mode.peek", cost=cost)
        return modes

    def _clicks(self, view: Any, start: list[str], legal: dict[str, str]) -> dict[str, dict]:
        """Say what a click on each place adds up to. Only a legal choice has a label."""
        if isinstance(view, hopp.View):
            actions = {slot: f"{start[0]} {slot}" for slot in ascii_lowercase[: len(view.circle)]}
            for number, held in enumerate(view.penalties, 1):
                actions |= {f"p{number} {card}": f"reuse p{number} {card}" for card in held}
        else:
            actions = {str(pad): " ".join([*start, str(pad)]) for pad in pads(view)}
            actions |= {f"p{seat + 1}": f"steal p{seat + 1}" for seat in range(view.players)}
        clicks = {place: {"action": a, "label": legal.get(a)} for place, a in actions.items()}
        if start == ["shift"]:
            clicks |= {str(pad): self._shift_from(view, pad, legal) for pad in pads(view)}
        return clicks

    def _shift_from(self, view: Any, source: hamsters.Pad, legal: dict[str, str]) -> dict:
        if any(action.startswith(f"shift {source} ") for action in legal):
            return {
                "label": self.say("shift-from", pad=source),
                "prompt": self.say("prompt.shift-to"),
                "clicks": self._clicks(view, ["shift", str(source)], legal),
            }
        # Nothing can be shifted from here. Naming any neighbour gets the engine's reason.
        return {"action": f"shift {source} {hamsters.Pad(source.row, abs(source.column - 1))}"}

    def _buttons(self, legal: dict[str, str]) -> Iterator[dict]:
        """Offer what needs no pad or card. Choices of one kind share a button, to fit a phone."""
        by_verb: dict[str, list[dict]] = {}
        for action, label in legal.items():
            if (verb := action.split()[0]) not in ON_THE_BOARD:
                by_verb.setdefault(verb, []).append({"action": action, "label": label})
        for verb, choices in by_verb.items():
            yield {"label": self.say(verb), "answers": choices} if choices[1:] else choices[0]


def pads(view: hamsters.View) -> list[hamsters.Pad]:
    sides = range(view.pond_size)
    return [hamsters.Pad(row, column) for row in sides for column in sides]
