"""The playground's referee. It runs in the browser, and answers each request with plain data."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import attrs
import house_rules
import real_table
from scenes import Stage

import hippo_rules  # Its bots and file formats load on first use, and so after the first board.
from hippo_rules import AnyMatch, HippoRulesError, IllegalAction, Match, hopp

BOTS = ("random", "greedy:memory=0.5", "greedy", "search:seconds=0.2")
SEAT_NOTE = re.compile(r"^# p(\d) is played by: (\S+)\s*\n", re.MULTILINE)  # as the command's


class Session:
    """One screen, and the match on it. Each public method is a request that the page can make.

    An answer holds a `scene` to show, a `question` to ask, a `refusal`, or an `invalid` field.
    A `suggestion` or a `remark` may come with a scene.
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
            text = house_rules.mistake(self.words, game, len(seats), options, error.field)
            return {"invalid": {"field": error.field, "index": error.index, "text": text}}
        return self._begin(match, [seat["bot"] for seat in seats])

    def open(self, content: list[int]) -> dict:
        """Go on from the bytes of a saved game, which may be a record or JSON."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "game")
            path.write_bytes(bytes(content))
            try:
                return self._go_on(hippo_rules.load(path, Match))
            except HippoRulesError as error:
                detail = str(error).removeprefix(f"{path}: ")
                return {"refusal": {"text": self.words["cannot-open"], "detail": detail}}

    def resume(self, record: str) -> dict:
        """Go on from a record that the browser has kept."""
        try:
            return self._go_on(Match.from_record(record))
        except HippoRulesError as error:
            return {"refusal": {"text": self.words["cannot-resume"], "detail": str(error)}}

    def example(
        self, state: dict, names: list[str], action: str | None, leaver: int | None
    ) -> dict:
        """Begin at a position of the rule reference, and point to the move that it shows."""
        match = Match.from_state(hippo_rules.from_dict(state), names)
        answer = self._begin(match, [None] * len(names))
        if action:
            answer |= self._suggestion("example", match.game.parse_action(action))
        if leaver is not None:
            answer["remark"] = self.words["example-leaves"].format(name=names[leaver])
        return answer | {"fresh": False}

    def guide(self) -> dict:
        changes = list(house_rules.changes(self._stage))
        note = self.words["house-rules-apply"] if changes else ""
        links = [self._link(rule.id) for rule in self.match.game.INFO.rules]
        return self._stage.guide() | {"note": note, "changes": changes, "links": links}

    def show(self, since: int | None = None) -> dict:
        """Give the table, after the frames of each action from the step `since` on."""
        match, stage, people = self.match, self._stage, self._people
        seat, mover = people[0] if len(people) == 1 else None, self._mover
        view = match.view(mover if mover in people else seat)
        if match.outcome:
            scene = stage.scene(match.open_view()) | {"buttons": [self._choice("again")]}
        elif mover not in people and view.phase == "memorise":
            scene = stage.opening_look(view, people)
        else:
            if self._has_secrets(mover):  # The others are watching.
                view = attrs.evolve(view, tiles=match.view(None).tiles)
            scene = stage.scene(view) | {"more": mover not in people, "aside": self._peeks_button()}
        if match.physical:
            for step, action in enumerate(match.actions, 1):
                if real_table.unnamed(action):
                    scene["moves"][step - 1]["mend"] = self._choice("mend", f"mend {step}")
        seats = [f"# p{n} is played by: {by or 'person'}\n" for n, by in enumerate(self.lineup, 1)]
        scene |= {
            "title": match.game.INFO.title,
            "token": match.token,
            "begun": match.step > 0,
            "frames": list(stage.frames(seat, match.step if since is None else since)),
            "file": f"{match.game.INFO.name}.txt",
            "record": "".join(seats) + SEAT_NOTE.sub("", match.to_record()),
        }
        return {"scene": scene}

    def act(self, action: str, token: str | None = None) -> dict:
        """Obey a button or a click. If it is refused, nothing changes."""
        before = self.match
        try:
            return self._obey(action.removesuffix(" = ?"), "=" in action, token)
        except IllegalAction as error:
            self.match, text = before, self._stage.describe(error.violation)
            if error.step is not None:
                text = self.words["misfit"].format(step=error.step, reason=text)
            ruled = error.violation.code not in ("nothing-to-undo", "stale-token")
            href = self._link(error.violation.rule) if ruled else ""
            return {"refusal": {"text": text, "href": href}}
        except HippoRulesError as error:  # It is no notation, or the deck can grow no more.
            self.match = before
            return {"refusal": {"text": f"{self.words['impossible']} ({error})"}}

    def _obey(self, action: str, named: bool, token: str | None) -> dict:
        """Take a word of the page's own, or else an action's notation."""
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
            case ["withdraw"]:
                return self._ask_who_withdraws()
            case ["withdraw", seat]:
                self.match = self.match.withdraw(int(seat))
                return self.show(since=self.match.step - 1)
            case ["mend", step, *move]:
                return self._mend(int(step), " ".join(move))
            case ["box", *move]:
                self.match = real_table.with_another(self.match, move[-1])
                return self._obey(" ".join(move), named, token) | {"remark": self.words["adjusted"]}
        return self._play(action, named, token)

    @property
    def _stage(self) -> Stage:
        return Stage(self.match, self.words, self.lang)

    @property
    def _bots(self) -> list[str | None]:
        """Give the lineup, with a bot in each seat that has resigned and so still has turns."""
        gone = () if self.match.physical else self.match.resigned
        bots = ["greedy" if seat in gone else by for seat, by in enumerate(self.lineup)]
        return self.lineup if all(bots) else bots

    @property
    def _people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self._bots) if not bot]

    @property
    def _mover(self) -> int | None:
        return None if self.match.outcome else self.match.state.to_move

    def _link(self, rule: str) -> str:
        game, _, name = rule.partition(".")
        folder = "rules" if self.lang == "en" else f"rules/{self.lang}"
        return f"../{folder}/{game}/#{game}-{name}"

    def _choice(self, key: str, action: str | None = None) -> dict:
        return {"label": self.words[key], "action": action or key}

    def _go_on(self, match: AnyMatch) -> dict:
        noted = {int(seat) - 1: by for seat, by in SEAT_NOTE.findall(match.to_record())}
        kinds = [noted.get(seat, "person") for seat in range(len(match.names))]
        # A file could name a bot that thinks for an hour, so only the form's bots take a seat.
        lineup = [None if by == "person" else by if by in BOTS else "greedy" for by in kinds]
        return self._begin(match, lineup)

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

    def _play(self, notation: str, named: bool, token: str | None) -> dict:
        before = self.match
        if self._mover not in (*self._people, None) and before.state.phase == "memorise":
            return {"refusal": {"text": self.words["still-looking"]}}
        seat = self._mover if self._mover in self._people else self._people[0]
        action = before.game.parse_action(notation)
        if not named and (question := real_table.which_card(self._stage, before, action)):
            return {"question": question}
        self.match = before.play(seat, action, token=token)
        answer = self.show(since=before.step)
        if notation.startswith("peek") and self._has_secrets(seat) and not before.physical:
            answer |= self._confide(seat, f"peeks {seat}")
        return answer

    def _mend(self, step: int, move: str) -> dict:
        """Ask what the card of an earlier move really was, and then correct it."""
        if move:
            self.match = self.match.amend(step, move)
            return self.show() | {"remark": self.words["mended"].format(step=step)}
        earlier = self.match.undo(self.match.step - step + 1)
        action = real_table.unnamed(self.match.actions[step - 1])
        question = real_table.which_card(self._stage, earlier, action, f"mend {step} ")
        return {"question": question or {"label": self.words["named-before"]}}

    def _ask_who_withdraws(self) -> dict:
        answers = [
            {"label": name, "action": f"withdraw {seat}"}
            for seat, name in enumerate(self.match.names)
            if seat not in self.match.withdrawn
        ]
        label, note = self.words["who-withdraws"], self.words["withdrawing"]
        return {"question": {"label": label, "answers": answers, "note": note}}

    def _let_a_bot_move(self) -> dict:
        before, seat = self.match, self._mover
        if seat is not None and (name := self._bots[seat]):  # An undo may have come between.
            bot = hippo_rules.bots.create(name, before.game)
            self.match = before.play(seat, bot.choose(before.view(seat, recall=True)))
        return self.show(since=before.step)

    def _undo(self, anyway: bool) -> dict:
        """Go back to a person's last action, or the bots would only play theirs again."""
        earlier = self.match.undo()
        while self._chooser(earlier.step + 1) not in (*self._people, None):
            earlier = earlier.undo()
        if not self.match.physical:
            events = self.match.events_since(earlier.token)
            if any(isinstance(event, hopp.BirdPlaced) for event in events):
                return {"refusal": {"text": self.words["no-second-look"]}}
            # The end of a game turns every card up.
            if not anyway and (self.match.outcome or any(event.reveals for event in events)):
                answers = [self._choice("undo-anyway", "undo anyway")]
                return {"question": {"label": self.words["undo-reveals"], "answers": answers}}
        moves = "; ".join(map(self._label, range(earlier.step + 1, self.match.step + 1)))
        self.match = earlier
        return self.show() | {"remark": self.words["undone"].format(moves=moves)}

    def _chooser(self, step: int) -> int | None:
        """Give the seat whose turn a step was, or `None` if somebody left the game in it."""
        in_turn = isinstance(self.match.actions[step - 1], self.match.game.INFO.actions)
        return self.match.state_at(step - 1).to_move if in_turn else None

    def _label(self, step: int) -> str:
        """Name a move as its button does, which gives away no card."""
        stage, seat = self._stage, self._chooser(step)
        if seat is None:
            return stage.describe(self.match.events_at(step)[0]).rstrip(".")
        return f"{stage.describe(self.match.actions[step - 1])} ({stage.names([seat])})"

    def _hint(self, anyway: bool) -> dict:
        if (seat := self._mover) not in self._people:
            return {"refusal": {"text": self.words["no-hint"]}}
        if self._has_secrets(seat) and not anyway:  # The advice may rest on a peek.
            return self._confide(seat, "hint anyway")
        adviser = hippo_rules.bots.create("greedy", self.match.game, seed=self.match.step)
        action = adviser.choose(self.match.view(seat, recall=True))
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

    def _peeks_button(self) -> dict | None:
        """On a shared screen, let anyone look at their peeks again, on whoever's turn."""
        answers = [
            {"label": self.match.names[seat], "action": f"privately peeks {seat}"}
            for seat in filter(self._has_secrets, self._people)
        ]
        return {"label": self.words["my-peeks"], "answers": answers} if answers else None

    def _confide(self, seat: int, action: str) -> dict:
        label = self.words["look-away"].format(name=self.match.names[seat])
        return {"question": {"label": label, "answers": [self._choice("show-me", action)]}}
