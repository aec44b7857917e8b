"""The playground's referee. It runs in the browser, and answers each request with plain data."""

import copy
import json
from typing import Any

import attrs
import house_rules
import kept_game
import real_table
from scenes import Stage

import hippo_rules  # Its bots and file formats load on first use, and so after the first board.
from hippo_rules import (
    AnyMatch,
    HippoRulesError,
    IllegalAction,
    Match,
    Played,
    Withdrawal,
    hamsters,
    hopp,
)


class Session:
    """One screen, and the match on it. Each public method is a request that the page can make.

    An answer holds a `scene` to show, a `question` to ask, a `refusal`, or an `invalid` field.
    A `suggestion` or a `remark` may come with a scene.
    """

    match: AnyMatch
    lineup: list[str | None]  # each seat's bot, or None for a person
    earlier_rules: list  # at a real table, the house rules from before each change of the deck
    announced: dict[int, Any]  # at a real table, the move that a bot has told at each step

    def handle(self, request: str) -> str:
        name, arguments = json.loads(request)
        return json.dumps(getattr(self, name)(**arguments))

    def speak(self, lang: str, words: dict[str, str]) -> dict:
        self.lang, self.words = lang, words
        return {}

    def fault(self, method: str, arguments: dict) -> dict:
        """Tell what is wrong with a form or a file, and leave the game as it is."""
        answer = getattr(copy.copy(self), method)(**arguments)
        return {} if "scene" in answer else answer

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
        return self._go_on(bytes(content), "cannot-open")

    def resume(self, record: str) -> dict:
        """Go on from a record that the browser has kept."""
        return self._go_on(record, "cannot-resume")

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

    def show(self, since: str | None = None) -> dict:
        """Give the table, after the frames of what happened since the match had this token."""
        match, stage, people, mover = self.match, self._stage, self._people, self.match.to_move
        reader = people[0] if len(people) == 1 else None  # Several see only what all may see.
        # At a real table a person enters the bots' moves too.
        view = match.view(mover if mover in people or match.physical else reader)
        if match.outcome:
            scene = stage.scene(match.open_view()) | {"buttons": [self._choice("again")]}
        elif mover not in people and view.phase == "memorise":
            scene = stage.opening_look(match.view(None), people)
        else:
            if stage.peeks(view):
                view = attrs.evolve(view, tiles=match.view(reader).tiles)
            scene = stage.scene(view) | {"more": mover not in people, "aside": self._peeks_button()}
        for move in match.moves if match.physical else ():
            if " " in str(move.action) and not isinstance(move.action, Withdrawal):
                scene["moves"][move.step - 1]["mend"] = self._choice("mend", f"mend {move.step}")
        scene |= {
            "title": match.game.INFO.title,
            "token": match.token,
            "begun": match.step > 0,
            "frames": list(stage.slides(match.frames(reader, since=since))),
            "record": kept_game.write(match, self.lineup, self.earlier_rules),
        }
        return {"scene": scene}

    def act(self, action: str, token: str | None = None) -> dict:
        """Obey a button or a click. If it is refused, nothing changes."""
        before = self.match, self.earlier_rules
        try:
            return self._obey(action, token)
        except IllegalAction as error:
            ruled = error.violation.code not in ("nothing-to-undo", "stale-token")
            href = self._link(error.violation.rule) if ruled else ""
            refusal = {"text": self._reason(error), "href": href}
        except HippoRulesError as error:  # It is no notation, or the deck can grow no more.
            refusal = {"text": f"{self.words['impossible']} ({error})"}
        self.match, self.earlier_rules = before
        return {"refusal": refusal}

    def _obey(self, action: str, token: str | None) -> dict:
        """Take a word of the page's own, or else an action's notation."""
        match action.split():
            case ["bot"] | ["ready"]:
                return self._let_a_bot_move()
            case ["undo", *anyway]:
                return self._undo(bool(anyway))
            case ["hint", *anyway]:
                return self._hint(bool(anyway))
            case ["again"]:
                return self._begin(self._rematch(), self.lineup)
            case ["privately", "peeks", seat]:
                return self._confide(int(seat), self._choice("show-me", f"peeks {seat}"))
            case ["peeks", seat]:
                return {"question": {"label": self._stage.peeks(self.match.view(int(seat)))}}
            case ["withdraw"]:
                return self._ask_who_withdraws()
            case ["withdraw", seat]:
                return self._go_to(self.match.withdraw(int(seat)))
            case ["mend", step]:
                move = self.match.moves[int(step) - 1]
                question = real_table.what_was_wrong(self._stage, move.step)
                return self._privately_if_peek(move.seat, move.action, question)
            case ["mend" | "rewind" as verb, *corrections]:
                return self._mend(" ".join(corrections), rewind=verb == "rewind")
            case ["box", *move]:
                return self._with_another(move)
        return self._play(action, token)

    @property
    def _stage(self) -> Stage:
        return Stage(self.match, self.words, self.lang)

    @property
    def _people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.lineup) if not bot]

    def _reason(self, error: IllegalAction) -> str:
        """Word a refusal. Where the library advises a programmer, the page has its own advice."""
        own = self.words.get(f"refusal.{error.violation.code}")
        return own or self._stage.describe(error.violation)

    def _link(self, rule: str) -> str:
        game, _, name = rule.partition(".")
        folder = "rules" if self.lang == "en" else f"rules/{self.lang}"
        return f"../{folder}/{game}/#{game}-{name}"

    def _choice(self, key: str, action: str | None = None) -> dict:
        return {"label": self.words[key], "action": action or key}

    def _go_on(self, stored: str | bytes, failure: str) -> dict:
        try:
            match = hippo_rules.loads(stored, Match)
            return self._begin(match, *kept_game.read(match))
        except HippoRulesError as error:
            return {"refusal": {"text": self.words[failure], "detail": str(error)}}

    def _begin(self, match: AnyMatch, lineup: list[str | None], earlier_rules: Any = ()) -> dict:
        self.match, self.earlier_rules, self.announced = match, list(earlier_rules), {}
        self.lineup = [None] * len(lineup) if all(lineup) else lineup  # Somebody must play.
        return self.show() | {"fresh": True}

    def _rematch(self) -> AnyMatch:
        start = self.match.undo(self.match.step, keep_secrets=False)
        return real_table.without_guesses(start, self.earlier_rules)[0].rematch()

    def _go_to(self, match: AnyMatch) -> dict:
        since, self.match = self.match.token, match
        return self.show(since)

    def _go_back(self, match: AnyMatch) -> dict:
        self.match, self.earlier_rules = real_table.without_guesses(match, self.earlier_rules)
        return self.show()

    def _play(self, notation: str, token: str | None) -> dict:
        before, mover, people = self.match, self.match.to_move, self._people
        if mover not in (*people, None) and before.state.phase == "memorise":
            return {"refusal": {"text": self.words["still-looking"]}}
        seat = mover if mover in people or before.physical else people[0]
        action = before.game.parse_action(notation.removesuffix(real_table.SECRET))
        if "=" not in notation and (question := real_table.which_card(self._stage, before, action)):
            return self._privately_if_peek(seat, action, question)
        self.match = before.play(seat, action, token=token)
        answer = self.show(since=before.token)
        if notation.startswith("peek") and self._has_secrets(seat) and not before.physical:
            answer |= self._confide(seat, self._choice("show-me", f"peeks {seat}"))
        return answer

    def _privately_if_peek(self, seat: int, action: Any, question: dict) -> dict:
        if not (isinstance(action, hamsters.Peek) and seat in self._people):
            return {"question": question}
        return self._confide(seat, {"label": self.words["go-ahead"], "question": question})

    def _mend(self, typed: str, rewind: bool) -> dict:
        """Make corrections such as `3 reveal j = 3; 8 reveal n = 5`, or ask for one more."""
        parts = [part.removesuffix(real_table.SECRET).split(" ", 1) for part in typed.split("; ")]
        corrections = {int(step): move for step, move in parts}
        so_far, error = real_table.mended(self.match, corrections)
        first, step = min(corrections), so_far.step + 1
        if error is None or (rewind and step > first):
            key = "rewound" if error else "mended"
            return self._go_back(so_far) | {"remark": self.words[key].format(step=first, next=step)}
        back = {"label": self.words["rewind"].format(step=step), "action": f"rewind {typed}"}
        if error.violation.code == "name-needed":
            move = corrections.get(step) or str(self.match.actions[step - 1])
            action, command = so_far.game.parse_action(move), f"mend {typed}; {step} "
            question = real_table.which_card(self._stage, so_far, action, command)
            label = self.words["of-move"].format(step=step, question=question["label"])
            answers = question["answers"] + [back] * (step > first)
            return {"question": question | {"label": label, "answers": answers}}
        if step == first:
            raise error
        label = self.words["misfit"].format(step=step)
        return {"question": {"label": label, "note": self._reason(error), "answers": [back]}}

    def _with_another(self, move: list[str]) -> dict:
        """Add the card that a move or a correction names to the deck, and then make that."""
        self.earlier_rules = [*self.earlier_rules, self.match.options]
        self.match, told = real_table.with_another(self._stage, move[-1])
        answer = self._obey(" ".join(move), None)
        return answer | {"remark": told}

    def _ask_who_withdraws(self) -> dict:
        answers = [
            {"label": name, "action": f"withdraw {seat}"}
            for seat, name in enumerate(self.match.names)
            if seat not in self.match.withdrawn
        ]
        label, note = self.words["who-withdraws"], self.words["withdrawing"]
        return {"question": {"label": label, "answers": answers, "note": note}}

    def _let_a_bot_move(self) -> dict:
        match, seat = self.match, self.match.to_move
        if seat is None or not (name := self.lineup[seat]):  # An undo may have come between.
            return self.show()
        view = match.view(seat, recall=True)
        # A move that stands on the real table stays, also after an undo.
        if (action := self.announced.get(match.step)) not in view.legal_actions:
            seed = match.step if match.physical else None  # so that a reload gives it again
            action = hippo_rules.bots.create(name, match.game, seed=seed).choose(view)
        if match.physical:
            self.announced[match.step] = action
        if not (question := real_table.which_card(self._stage, match, action)):
            return self._go_to(match.play(seat, action))
        says = self._stage.say(
            "bot-says", name=match.names[seat], move=self._stage.describe(action)
        )
        return {
            "scene": self.show()["scene"] | {"more": False, "status": says},
            "suggestion": {"action": str(action), "text": self.words["for-the-bot"]},
            "question": question | {"label": f"{says} {question['label']}"},
        }

    def _undo(self, anyway: bool) -> dict:
        """Go back to the last thing that a person entered, or the bots would only play again."""
        match = self.match
        entered = [
            move.step
            for move, action in zip(match.moves, match.actions, strict=True)
            if move.seat in self._people or isinstance(action, Withdrawal) or "=" in str(action)
        ]
        steps = match.step + 1 - max(entered, default=0)
        earlier, undone = match.undo(steps, keep_secrets=False), match.moves[-steps:]
        if not match.physical and any(isinstance(it.action, hopp.PlaceBird) for it in undone):
            return {"refusal": {"text": self.words["no-second-look"]}}
        try:
            match.undo(steps, keep_secrets=not anyway)
        except IllegalAction:
            answers = [self._choice("undo-anyway", "undo anyway")]
            return {"question": {"label": self.words["undo-reveals"], "answers": answers}}
        moves = "; ".join(map(self._label, undone))
        return self._go_back(earlier) | {"remark": self.words["undone"].format(moves=moves)}

    def _label(self, move: Played) -> str:
        text = self._stage.describe(move.action).rstrip(".")
        name = self.match.names[move.seat]
        return text if isinstance(move.action, Withdrawal) else f"{text} ({name})"

    def _hint(self, anyway: bool) -> dict:
        if (seat := self.match.to_move) not in self._people:
            return {"refusal": {"text": self.words["no-hint"]}}
        if self._has_secrets(seat) and not anyway:  # The advice may rest on a peek.
            return self._confide(seat, self._choice("show-me", "hint anyway"))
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

    def _confide(self, seat: int, answer: dict) -> dict:
        label = self.words["look-away"].format(name=self.match.names[seat])
        return {"question": {"label": label, "answers": [answer]}}
