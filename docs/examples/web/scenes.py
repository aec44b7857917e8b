"""Turn a match into the plain data that board.js shows. The playground uses this file too."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

import attrs
import scoresheet

from hippo_rules import AnyMatch, Frame, Withdrawal, hamsters, hopp, render

ICONS = {
    "hopp": ("dozing", "jaws", "bird", "star", "eye", "snap", "turned"),
    "hamsters": ("pad", "flower", "basket", "eye"),
}
ON_THE_BOARD = ("bird", "reveal", "move", "peek", "shift")  # Other actions get buttons.

_describe = lru_cache(maxsize=4096)(render.describe)  # Each scene tells all the moves again.


@dataclass
class Stage:
    """A match, shown in one language. `words` holds the page's own phrases in that language."""

    match: AnyMatch
    words: dict[str, str]
    lang: str = "en"

    def say(self, key: str, **details: object) -> str:
        return self.words[key].format(**details)

    def describe(self, thing: Any) -> str:
        return _describe(thing, self.match.names, self.lang)

    def draw(self, view: Any, **marks: Any) -> str:
        return render.svg(view, self.match.names, self.lang, **marks)

    def names(self, seats: list[int]) -> str:
        return " & ".join(self.match.names[seat] for seat in seats)

    def slides(self, frames: Sequence[Frame]) -> Iterator[dict]:
        """Show each frame of a match as a sentence and a picture."""
        after_step = {frame.step: frame.view for frame in frames}
        for frame in frames:
            step, event, view = frame.step, frame.event, frame.view
            if isinstance(event, hamsters.PadPeeked) and after_step[step].round == view.round:
                view = attrs.evolve(view, tiles=after_step[step].tiles)  # with what was seen
            picture, text = self.draw(view, last=[event]), self.describe(event)
            slide = {"step": step, "text": text, "svg": picture, "note": self.peeks(view)}
            yield slide | (self._summary(step) if isinstance(event, hamsters.RoundEnded) else {})

    def _summary(self, step: int) -> dict:
        """Sum up a round, and say what follows it."""
        events = self.match.events_at(step)
        ties = [self.describe(it) for it in events if isinstance(it, hamsters.TieBreakStarted)]
        key = "to-result" if isinstance(events[-1], hamsters.GameEnded) else "next-round"
        answers = [{"label": self.say(key), "action": "next-round"}]
        ranking = scoresheet.round_summary(self, step)
        return {"summary": {"ranking": ranking, "note": " ".join(ties), "answers": answers}}

    def scene(self, view: Any, paused: bool = False) -> dict:
        """Show a view, and what each click means. While `paused`, nothing is offered."""
        legal = {} if paused else {str(a): self.describe(a) for a in view.legal_actions}
        # Somebody else's withdrawal does not begin a new turn.
        played = sum(not isinstance(move.action, Withdrawal) for move in self.match.moves)
        return {
            "svg": self._marking(view, () if paused else view.legal_actions),
            "turn": f"{view.to_move} after {played}",
            "status": self._status(view),
            "note": "" if view.outcome else self.peeks(view),
            "ranking": view.outcome and scoresheet.rows(self, self.match),
            "moves": scoresheet.moves(self),
            "modes": self._modes(view, legal),
            "buttons": list(self._buttons(legal)),
        }

    def opening_look(self, view: hopp.View, looking: list[int]) -> dict:
        """Show Hopp's open circle, which stays until the seats `looking` have said "ready"."""
        scene = self.scene(view, paused=True)
        if view.seat in view.withdrawn:
            return scene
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
        """Tell how to play, what the icons mean, every rule, and where each statement is from."""
        info = self.match.game.INFO
        icons = {icon: self.say(f"icon.{info.name}.{icon}") for icon in ICONS[info.name]}
        if self.match.game is hamsters:
            icons |= {f"tile-{tile}": self.describe(tile) for tile in hamsters.Tile}
        return {
            "summary": self.describe(info).splitlines(),
            "icons": icons,
            "rules": [self.describe(rule).splitlines() for rule in info.rules],
            "labels": [[self.say(f"basis.{s.basis}") for s in r.statements] for r in info.rules],
        }

    def _marking(self, view: Any, actions: Iterable) -> str:
        """Draw the table, with marks on what these actions aim at."""
        offer = attrs.evolve(view, legal_actions=tuple(actions))
        return self.draw(offer, legal=True, last=self.match.events_at(self.match.step))

    def _status(self, view: Any) -> str:
        if view.outcome:
            winners = view.outcome.winners
            return self.say("wins" if len(winners) == 1 else "share", names=self.names(winners))
        if view.seat in view.withdrawn:
            return self.say("you-left")
        key = "your-turn" if view.legal_actions else "waiting"
        return self.say(key, names=self.names([view.to_move]))

    def _modes(self, view: Any, legal: dict[str, str]) -> list[dict]:
        """Give each way to use the board. There is always one, so every click gets an answer."""
        verbs = [verb for verb in ON_THE_BOARD if any(a.split()[0] == verb for a in legal)]
        paid_peek = view.phase == "turn" and "peek" in verbs
        if not paid_peek:
            verb = verbs[0] if verbs else "reveal" if isinstance(view, hopp.View) else "move"
            return [self._mode(view, verb, legal)]
        # Moving comes first even if no move is left, so that nobody pays without choosing to.
        cost = view.options.peek_cost
        price = self.say("mode.peek.1" if cost == 1 else "mode.peek", cost=cost)
        modes = [("move", hamsters.Move, self.say("mode.move")), ("peek", hamsters.Peek, price)]
        return [
            self._mode(view, verb, legal)
            | {"label": label}
            | {"svg": self._marking(view, [a for a in view.legal_actions if type(a) is kind])}
            for verb, kind, label in modes
        ]

    def _mode(self, view: Any, verb: str, legal: dict[str, str]) -> dict:
        if view.phase == "memorise" and self.match.physical:  # The screen shows no faces.
            task = "real-bird"
        elif view.phase != "turn":
            task = view.phase
        elif any(action.startswith(verb) for action in legal):
            task = verb
        else:
            task = "stop" if "leave" in legal and "end" in legal else "stuck"
        prompt = self.say(f"prompt.{task}") if legal else ""
        return {"prompt": prompt, "clicks": self._clicks(view, [verb], legal)}

    def _clicks(self, view: Any, start: list[str], legal: dict[str, str]) -> dict[str, dict]:
        """Say what a click on each place adds up to. Only a legal choice has a label."""
        if isinstance(view, hopp.View):
            actions = {slot: f"{start[0]} {slot}" for slot in ascii_lowercase[: len(view.circle)]}
            for number, held in enumerate(view.penalties, 1):
                actions |= {f"p{number} {card}": f"reuse p{number} {card}" for card in held}
        else:
            actions = {str(pad): " ".join([*start, str(pad)]) for pad in pads(view)}
            for number, hamster in enumerate(view.hamsters, 1):
                actions[f"p{number}"] = f"steal p{number}"
                if view.phase == "steal" and hamster.pad:
                    actions[str(hamster.pad)] = f"steal p{number}"
        clicks = {place: {"action": a, "label": legal.get(a)} for place, a in actions.items()}
        if start == ["shift"]:
            clicks |= {str(pad): self._shift_from(view, pad, legal) for pad in pads(view)}
        return clicks

    def _shift_from(self, view: Any, source: hamsters.Pad, legal: dict[str, str]) -> dict:
        if targets := [shift.target for shift in view.legal_actions if shift.source == source]:
            return {
                # A picture marks where a shift starts, and where a move ends.
                "svg": self._marking(view, map(hamsters.Move, targets)),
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
