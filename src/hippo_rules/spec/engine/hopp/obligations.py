"""The parts of the proof for Hippo Hopp.

`rules.scoring` is proved apart, for the arguments of the model. Each call is checked to pass those.
"""

from collections import Counter
from functools import partial
from typing import ClassVar

from z3 import And, Implies, ModelRef, Not

from hippo_rules import hopp
from hippo_rules.core import chance
from hippo_rules.hopp import rules
from hippo_rules.spec.engine import obligations
from hippo_rules.spec.engine.hopp import mapping
from hippo_rules.spec.engine.inspection import ANYTHING, Inspection, accepted, answered, outcome_of
from hippo_rules.spec.engine.obligations import STEP, Lemmas, Obligation, Obligations, Subject
from hippo_rules.spec.hopp.theorems import spare_cards_add_up
from hippo_rules.spec.hopp.variables import SEATS, State
from hippo_rules.spec.symbolic.expressions import attribute
from hippo_rules.spec.symbolic.logic import agree
from hippo_rules.spec.symbolic.sequences import exactly, length
from hippo_rules.spec.symbolic.values import Opaque, Record, Value, items_of, options, tuple_of
from hippo_rules.spec.terms import Bool, Int, cells, every, read
from hippo_rules.spec.theory import Claim


class HoppSubject(Subject):
    """Holds `hopp` to its model."""

    game = hopp
    mapping = mapping
    kinds = ("place", "reveal", "reuse")
    naming: ClassVar = {"reveal": "value"}
    names = accepted(hopp.Reveal, "value")["value"]

    def lemmas(self) -> Lemmas:
        s, most = self.s, len(self.s.depths)

        def few_taken(t: State) -> Bool:
            return every(count <= most for count in [*cells(t.penalties), *t.discarded])

        adds_up = And(spare_cards_add_up(s, s.before))
        sound, steps = And(self.model.sound, adds_up), And(self.model.steps, adds_up)
        small_hands = Implies(s.game_ends, every(s.after.held(seat) <= most for seat in SEATS))
        return Lemmas(
            [Claim("few cards are taken", sound, few_taken(s.before))],
            [Claim("few are taken after a step", steps, And(few_taken(s.after), small_hands))],
        )

    def opaque_values(self, solution: ModelRef, table: State) -> dict[Opaque, object]:
        copies = Counter({card: read(solution, count) for card, count in self.deck.items()})
        return {mapping.DECK: list(copies.elements())}

    def dealing(self) -> Obligations:
        return {"new_game": self._new_game}

    def apply(self) -> Obligations:
        actions = {f"apply {kind}": partial(self.play, kind) for kind in self.kinds}
        return {**actions, "the scoring": self._scoring}

    def before_outcome(self, run: Inspection, state: Record) -> None:
        run.stubs[rules.scoring] = partial(_at_the_scoring, state)

    def _new_game(self) -> Obligation:
        run, s = self.inspection(), self.s
        places = [*s.before.circle, *s.before.pile][:-1]
        cards = tuple_of(run.one_of(place, s.values) for place in places)
        stream = tuple_of(["deal", "hopp", obligations.ANY_SEED, 1])
        shuffle = partial(answered, [mapping.DECK, stream], run.call(list, cards))
        # Arranged cards are the deck's, so both have the same counts, whatever those are.
        run.stubs |= {**obligations.STAND_INS, Counter: lambda run, cards: Counter()}
        for arranged in (None, cards):
            run.stubs[chance.shuffled] = shuffle if arranged is None else lambda *_: ANYTHING
            for state in obligations.new_games(run, hopp, mapping.options(run), cards=arranged):
                run.expect("state", state, mapping.state(run, s.before, 0))
        return Obligation(self.start, run)

    def play(self, kind: str) -> Obligation:
        run, s = self.inspection(), self.s
        before, after = mapping.state(run, s.before, STEP), mapping.state(run, s.after, STEP + 1)
        run.stubs |= {
            rules.card_on: partial(_card_on, s.distance),
            rules.penalty_reuse: _penalty_reuse,
            rules.is_safe: _bird_landing,
            rules.slots_passed: _passing_points,
            rules.take_penalty: partial(_take_penalty, after.fields["penalties"]),
            rules.scoring: partial(_at_the_scoring, after),
        }
        result = self.result_of(run, before, kind)
        run.expect("state", attribute(run, result, "state"), after)
        run.expect_events(attribute(run, result, "events"), mapping.events(run))
        return Obligation(And(self.steps, self.is_kind(kind)), run)

    def _scoring(self) -> Obligation:
        run, s = self.inspection(), self.s

        # Any cards will do, and a choice of lengths keeps the product with the cost linear.
        def any_hand(held: Int) -> Value:
            size = run.one_of(held, range(len(s.depths) + 1))
            return items_of(tuple, ((held > place, ANYTHING) for place in s.depths), size)

        points, _, *rest = _scored(mapping.state(run, s.after, STEP + 1))
        hands = tuple_of(any_hand(s.after.held(seat)) for seat in run.seats)
        run.expect("outcome", run.call(rules.scoring, points, hands, *rest), outcome_of(run))
        return Obligation(And(self.steps, s.game_ends), run)


def _scored(state: Record) -> list[Value]:
    return [state.fields[name] for name in ("points", "penalties", "options", "withdrawn")]


def _at_the_scoring(after: Record, run: Inspection, *given: Value) -> Value:
    run.require("the moment of the scoring", run.s.game_ends)
    run.expect("what is scored", tuple_of(given), tuple_of(_scored(after)))
    return outcome_of(run)


# Milestones. Each runs the real function, and what it confirms makes the rest easy to prove.


def _card_on(card: Int, run: Inspection, *given: Value) -> Value:
    return run.confirmed(rules.card_on, run.one_of(card, run.s.values), *given)


def _penalty_reuse(run: Inspection, *given: Value) -> Value:
    cards = mapping.hands(run, run.s.turned), mapping.sorted_cards(run, run.s.turned.discarded)
    return run.confirmed(rules.penalty_reuse, tuple_of(cards), *given)


def _bird_landing(run: Inspection, face_down: Value, slot: Value) -> Value:
    for guard, landing in options(slot):
        run.require("the landing", agree(guard, run.s.landing == landing))
    run.stubs[rules.card_on] = partial(_card_on, run.s.taken)
    return run.confirmed(rules.is_safe, Not(run.s.caught), face_down, slot)


def _passing_points(run: Inspection, *given: Value) -> Value:
    passed = run.confirmed(rules.slots_passed, mapping.passed(run.s), *given)
    for slot in run.s.slots:
        with run.assuming(run.s.before.bird == slot):
            run.require(f"the count from slot {slot}", length(passed) == run.s.passed)
    return passed


def _take_penalty(hands: Value, run: Inspection, *given: Value) -> Value:
    circle, penalties = exactly(run, run.interpret(rules.take_penalty, *given), 2)
    run.expect("penalties", penalties, hands)
    return tuple_of([circle, hands])
