"""The playground's referee. It runs in the browser, and answers each request with plain data."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import attrs
from scenes import Stage

import hippo_rules
from hippo_rules import AnyMatch, HippoRulesError, IllegalAction, Match, bots, hamsters, hopp

BOTS = ("random", "greedy:memory=0.5", "greedy", "search:seconds=0.2")
SEAT_NOTE = re.compile(r"^# p(\d) is played by: (\S+)\s*\n", re.MULTILINE)  # as the command's


def _flat(options: Any) -> dict[str, Any]:
    """Name the options as the form does, which has an input for each tile of a deck."""
    named = hippo_rules.to_dict(options)
    if isinstance(named["deck"], dict):
        named |= {f"deck.{tile}": count for tile, count in named.pop("deck").items()}
    return named


class Session:
    """One screen, and the match on it. Each public method is a request that the page can make.

    An answer holds a `scene` to show, a `question` to ask, a `refusal`, or an `invalid` field.
    """

    match: AnyMatch
    lineup: list[str | None]  # each seat's bot, or None for a person

    def handle(self, request: str) -> str:
        name, arguments = json.loads(request)
        return json.dumps(getattr(self, name)(**arguments))

    def speak(self, lang: str, words: dict[str, str]) -> dict:
        self.lang, self.words = lang, words
        return {}

    def start(self, game: str, seats: list[dict], options: dict, physical: bool) -> dict:
        try:
            rules = hippo_rules.GAMES[game].INFO.options(**options)
            names = [seat["name"] for seat in seats]
            match = Match.start(game, names, options=rules, physical=physical)
        except HippoRulesError as error:
            return {"invalid": {"field": error.field, "index": error.index}}
        return self._begin(match, [seat["bot"] for seat in seats])

    def open(self, content: list[int]) -> dict:
        """Go on from the bytes of a saved game, which may be a record or JSON."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "game")
            path.write_bytes(bytes(content))
            try:
                match = hippo_rules.load(path, Match)
            except HippoRulesError as error:
                reason = str(error).removeprefix(f"{path}: ")
                return {"refusal": {"text": self.words["cannot-open"].format(reason=reason)}}
        noted = {int(seat) - 1: by for seat, by in SEAT_NOTE.findall(match.to_record())}
        kinds = [noted.get(seat, "person") for seat in range(len(match.names))]
        # A file could name a bot that thinks for an hour, so only the form's bots take a seat.
        lineup = [None if by == "person" else by if by in BOTS else "greedy" for by in kinds]
        if not match.outcome:  # A seat that has resigned still has turns, which a bot takes.
            lineup = ["greedy" if seat in match.resigned else by for seat, by in enumerate(lineup)]
        return self._begin(match, lineup)

    def example(self, state: dict, names: list[str], action: str | None) -> dict:
        """Begin at a position of the rule reference, and point to the move that it shows."""
        match = Match.from_state(hippo_rules.from_dict(state), names)
        answer = self._begin(match, [None] * len(names))
        if action:
            answer |= self._suggestion("example", match.game.parse_action(action))
        return answer | {"fresh": False}

    def guide(self) -> dict:
        changes = list(self._house_rules())
        note = self.words["house-rules-apply"] if changes else ""
        return self._stage.guide() | {"note": note, "changes": changes}

    def show(self, since: int | None = None) -> dict:
        """Give the table, after the frames of each action from the step `since` on."""
        match, stage, people = self.match, self._stage, self._people
        seat, mover = people[0] if len(people) == 1 else None, self._mover
        view = match.view(mover if mover in people else seat)
        if match.outcome:
            # Only the match's own views know of resignations, so take just the hidden faces.
            faces = "circle" if match.game is hopp else "tiles"
            shown = getattr(match.game.open_view(match.state), faces)
            view = attrs.evolve(match.view(None), **{faces: shown})
            scene = stage.scene(view) | {"buttons": [self._choice("again")]}
        elif mover not in people and view.phase == "memorise":
            scene = stage.opening_look(view, people)
        elif self._has_secrets(mover):
            # The others are watching, so the picture leaves out what this seat has peeked at.
            scene = stage.scene(attrs.evolve(view, tiles=match.view(None).tiles))
            scene["buttons"].append(self._choice("my-peeks", f"privately peeks {mover}"))
        else:
            scene = stage.scene(view) | {"more": mover not in people}
        seats = [f"# p{n} is played by: {by or 'person'}\n" for n, by in enumerate(self.lineup, 1)]
        scene |= {
            "title": match.game.INFO.title,
            "token": match.token,
            "unfinished": match.step > 0 and not match.outcome,
            "frames": list(stage.frames(seat, match.step if since is None else since)),
            "file": f"{match.game.INFO.name}.txt",
            "record": "".join(seats) + SEAT_NOTE.sub("", match.to_record()),
        }
        return {"scene": scene}

    def act(self, action: str, token: str | None = None) -> dict:
        """Obey a button or a click: a word of the page's own, or else an action's notation."""
        try:
            match action.split():
                case ["bot"] | ["ready"]:
                    return self._let_a_bot_move()
                case ["undo", *anyway]:
                    return self._undo(bool(anyway))
                case ["hint", *anyway]:
                    return self._hint(bool(anyway))
                case ["again"]:
                    return self._rematch()
                case ["privately", "peeks", seat]:
                    return self._confide(int(seat), f"peeks {seat}")
                case ["peeks", seat]:
                    return {"question": {"label": self._stage.peeks(self.match.view(int(seat)))}}
            return self._play(action, token)
        except IllegalAction as error:
            game, _, rule = error.violation.rule.partition(".")
            ruled = error.violation.code not in ("nothing-to-undo", "stale-token")
            href = f"../rules/{game}/#{game}-{rule}" if ruled else ""
            return {"refusal": {"text": self._stage.describe(error.violation), "href": href}}

    @property
    def _stage(self) -> Stage:
        return Stage(self.match, self.words, self.lang)

    @property
    def _people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.lineup) if not bot]

    @property
    def _mover(self) -> int | None:
        return None if self.match.outcome else self.match.state.to_move

    def _house_rules(self) -> Iterator[str]:
        """Word each option that is not the standard one, as the form does."""
        info = self.match.game.INFO
        chosen, standard = _flat(self.match.options), _flat(info.options())
        for name in standard | chosen:
            value = chosen.get(name, 0)  # A deck need not list a tile that it lacks.
            if name not in ("format", "first_seat") and value != standard.get(name, 0):
                told = self.words.get(f"choice.{value}") if type(value) is not int else None
                caption = self.words[f"option.{info.name}.{name}"]
                yield f"{caption}: {told or str(value).strip('[]')}"

    def _choice(self, key: str, action: str | None = None) -> dict:
        return {"label": self.words[key], "action": action or key}

    def _begin(self, match: AnyMatch, lineup: list[str | None]) -> dict:
        # Somebody must be there to play, and a bot cannot turn up a card on a real table.
        self.match = match
        self.lineup = [None] * len(lineup) if all(lineup) or match.physical else lineup
        return self.show() | {"fresh": True}

    def _rematch(self) -> dict:
        old = self.match
        first_seat = (old.options.first_seat + 1) % len(old.names)
        options = attrs.evolve(old.options, first_seat=first_seat)
        match = Match.start(old.game, old.names, options=options, physical=old.physical)
        return self._begin(match, self.lineup)

    def _play(self, action: str, token: str | None) -> dict:
        before = self.match
        if self._mover not in (*self._people, None) and before.state.phase == "memorise":
            return {"refusal": {"text": self.words["still-looking"]}}
        seat = self._mover if self._mover in self._people else self._people[0]
        if "=" not in action and (question := self._ask_for_a_name(seat, action)):
            return {"question": question}
        self.match = before.play(seat, action.removesuffix(" = ?"), token=token)
        answer = self.show(since=before.step)
        if action.startswith("peek") and self._has_secrets(seat) and not before.physical:
            answer |= self._confide(seat, f"peeks {seat}")
        return answer

    def _ask_for_a_name(self, seat: int, notation: str) -> dict | None:
        """At a real table, ask which card or tile a legal action has turned up."""
        game, view = self.match.game, self.match.view(seat, recall=True)
        action = game.parse_action(notation)
        if action not in view.legal_actions or not (names := game.possible_names(view, action)):
            return None
        answers = [
            {"label": str(name), "action": f"{action} = {name}"}
            | (
                {}
                if game is hopp
                else {"label": self._stage.tile_name(name), "icon": f"tile-{name}"}
            )
            for name in names
        ]
        if isinstance(action, hamsters.Peek):
            answers.insert(0, self._choice("keep-secret", f"{action} = ?"))
        label = self.words[f"which.{game.INFO.name}"].format(place=notation.split()[1])
        return {"label": label, "answers": answers, "note": self.words["other-deck"]}

    def _let_a_bot_move(self) -> dict:
        before, seat = self.match, self._mover
        if seat is not None and (name := self.lineup[seat]):  # An undo may have come between.
            action = bots.create(name, before.game).choose(before.view(seat, recall=True))
            self.match = before.play(seat, action)
        return self.show(since=before.step)

    def _undo(self, anyway: bool) -> dict:
        """Go back to a person's last action, or the bots would only play theirs again."""
        earlier = self.match.undo()
        while earlier.state.to_move not in self._people:
            earlier = earlier.undo()
        if not self.match.physical:
            if earlier.state.phase == "memorise":
                return {"refusal": {"text": self.words["no-second-look"]}}
            try:
                self.match.undo(self.match.step - earlier.step, keep_secrets=not anyway)
            except IllegalAction:
                answers = [self._choice("undo-anyway", "undo anyway")]
                return {"question": {"label": self.words["undo-reveals"], "answers": answers}}
        self.match = earlier
        return self.show() | {"undone": True}

    def _hint(self, anyway: bool) -> dict:
        if (seat := self._mover) not in self._people:
            return {"refusal": {"text": self.words["no-hint"]}}
        if self._has_secrets(seat) and not anyway:  # The advice may rest on a peek.
            return self._confide(seat, "hint anyway")
        action = bots.create("greedy", self.match.game).choose(self.match.view(seat, recall=True))
        answer = self._suggestion("hint-text", action)
        if anyway:
            return {"question": {"label": answer["suggestion"]["text"]}}
        return self.show() | answer

    def _suggestion(self, key: str, action: Any) -> dict:
        text = self.words[key].format(action=self._stage.describe(action))
        return {"suggestion": {"action": str(action), "text": text}}

    def _has_secrets(self, seat: int | None) -> bool:
        """Tell whether a person knows something that others at this screen must not see."""
        shared = len(self._people) > 1 and seat in self._people
        return shared and bool(self._stage.peeks(self.match.view(seat)))

    def _confide(self, seat: int, action: str) -> dict:
        label = self.words["look-away"].format(name=self.match.names[seat])
        return {"question": {"label": label, "answers": [self._choice("show-me", action)]}}
