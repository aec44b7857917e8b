"""Twin states, which differ only in what a seat has not seen, give that seat the same answers.

A function is run once. Its answer for the twin is the same terms with other variables for the
cards, so a term that mentions no card needs no solver. The seed and the later ponds are opaque: the
interpreter refuses every use of them, and an answer may not hold them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import z3
from z3 import And, Implies, Not, Or

from hippo_rules.spec.engine.hamsters.obligations import HamstersSubject
from hippo_rules.spec.engine.hopp.obligations import HoppSubject
from hippo_rules.spec.engine.inspection import Inspection
from hippo_rules.spec.engine.obligations import STEP, Obligation, Obligations, Subject
from hippo_rules.spec.hamsters.conditions import hippos_shown
from hippo_rules.spec.hopp.variables import NO_CARD
from hippo_rules.spec.symbolic import logic, values
from hippo_rules.spec.symbolic.values import Guarded, Value
from hippo_rules.spec.terms import NONE, Bool, Int, Term, every, some, within

_Swaps = list[tuple[Term, Term]]


class Secrecy(Subject):
    """A subject whose state has a twin.

    Attributes:
        rows: The fields of the model's state that hold cards.
        seen: Lists what a seat knows of the cards, with or without recall, each with a condition.
        turned_up: Gives the card that the model's action turns up, with the condition that it does.
    """

    rows: ClassVar[Sequence[str]]
    seen: Callable[[Int, Bool], list[Guarded]]
    turned_up: Callable[[], Guarded]

    def obligations(self) -> dict[str, Obligations]:
        refusals = {f"twins refuse {kind}": partial(self._refusal, kind) for kind in self.kinds}
        return super().obligations() | {
            "view": {"view": self._view},
            "refusal_secrecy": {**refusals, "twins refuse withdraw": self._refused_withdrawal},
            "event_secrecy": {"the events of twins": self._events},
        }

    def summed(self, stage: object) -> list[Term]:
        """List the summands that mention a stage's cards. Z3 cannot compare the whole sums."""
        return []

    def _view(self) -> Obligation:
        """Any seat, or a spectator, gets the same view of both, with or without `recall`."""
        run, seat, recall = self.inspection(), z3.Int("viewer"), z3.Bool("recall")
        run.inputs = {"seat": run.one_of(seat, run.seats, absent=NONE), "recall": recall}
        view = run.call(self.game.view, self.mapping.state(run, self.s.before, STEP), **run.inputs)
        _expect_alike(run, "the view", view, self._swaps())
        given = And(self.sound, within(seat, range(NONE, self.players)))
        return self._twins(run, given, self.seen(seat, recall))

    def _refusal(self, kind: str) -> Obligation:
        """Any action, named or not, is refused alike. No seat sees less than a spectator."""
        run, given, question = self.asking(kind)
        _expect_alike(run, "the refusal", run.call(self.game.explain, *question), self._swaps())
        return self._twins(run, given, self.seen(NONE, False))

    def _refused_withdrawal(self) -> Obligation:
        run, s = self.inspection(), self.s
        question = self.mapping.state(run, s.before, STEP), run.one_of(s.action.seat, run.seats)
        refusal = run.call(self.game.legality.why_not_withdraw, *question)
        _expect_alike(run, "the refusal", refusal, self._swaps())
        given = And(self.sound, s.withdraws, s.seated(s.action.seat))
        return self._twins(run, given, self.seen(NONE, False))

    def _events(self) -> Obligation:
        """A step has the same events in both, unless it turns up a card in which they differ.

        `apply` and `withdraw` are proved to give the mapping's events, so this is about those.
        Stage by stage, all that the model works out is the same in both, the cards aside.
        """
        run, swaps = self.inspection(), self._swaps()
        swaps += [(tile, z3.FreshConst(tile.sort())) for tile in getattr(self.s, "deal", ())]
        for (shape, _), stage in zip(self.s.stages, self.model.definitions, strict=True):
            cards, others = set(self._cards(shape)), _swapped([term for _, term in stage], swaps)
            for (cell, term), other in zip(stage, others, strict=True):
                if cell in cards:
                    swaps.append((cell, other))
                else:
                    run.fail(f"{cell} is not the twin's", not term.eq(other) and term != other)
            _expect_alike(run, "a count", values.tuple_of(summands := self.summed(shape)), swaps)
            swaps += zip(summands, summands, strict=True)
        _expect_alike(run, "an event", values.items_of(tuple, self.mapping.events(run)), swaps)
        return self._twins(run, self.steps, [*self.seen(NONE, False), self.turned_up()])

    def _cards(self, table: object) -> list[Term]:
        return [card for row in self.rows for card in getattr(table, row, ())]

    def _swaps(self) -> _Swaps:
        return list(zip(self._cards(self.s.before), self._cards(self.s.state("twin")), strict=True))

    def _twins(self, run: Inspection, given: Bool, seen: list[Guarded]) -> Obligation:
        """Add to a premise that the twin is sound, and agrees on all that has been seen."""
        alike = every(Implies(when, it == z3.substitute(it, self._swaps())) for when, it in seen)
        sound, valid = _swapped([self.model.sound, self.model.valid], self._swaps())
        twin = self.s.state("twin")
        vars(twin).update({k: v for k, v in vars(self.s.before).items() if k not in self.rows})
        return Obligation(And(given, sound, alike), run, valid, twin)


class HoppTwins(Secrecy, HoppSubject):
    """All seats see the same: the face-up cards, the pile's height, and what they recall."""

    rows = ("circle", "pile")

    def seen(self, seat: Int, recall: Bool) -> list[Guarded]:
        t = self.s.before
        shown = [Or(t.face_up[i], And(recall, Not(t.unseen[i]))) for i in self.s.slots]
        return [*zip(shown, t.circle, strict=True), *((True, card == NO_CARD) for card in t.pile)]

    def turned_up(self) -> Guarded:
        return self.s.reveals, self.s.before.circle[self.s.action.slot]


class HamstersTwins(Secrecy, HamstersSubject):
    """A seat sees the flipped tiles, and those at which it has peeked."""

    rows = ("tiles",)

    def seen(self, seat: Int, recall: Bool) -> list[Guarded]:
        t = self.s.before
        peeked = (some(And(seat == i, t.peeked[i][p]) for i in t.peeked.keys) for p in self.s.pads)
        return list(zip(map(Or, t.face_up, peeked), t.tiles, strict=True))

    def turned_up(self) -> Guarded:
        return self.s.moves, self.s.tile

    def summed(self, stage: Any) -> list[Term]:
        return hippos_shown(stage).children() if stage is self.s.acted else []


def _expect_alike(run: Inspection, what: str, value: Value, swaps: _Swaps) -> None:
    """Demand that a value is the same with the twin's cards."""

    def terms(place: str, when: Bool, part: Value) -> Iterator[tuple[str, Bool, Term]]:
        match part:
            case z3.ExprRef():
                yield place, when, part
            case values.Bits(bits):
                yield from ((place, when, bit) for bit in bits if not isinstance(bit, bool))
            case values.Choice(entries) | values.Items(_, entries):
                for guard, entry in entries:
                    yield from terms(place, when, guard)
                    yield from terms(place, logic.all_of(when, guard), entry)
            case values.Record(kind, fields):
                for name, field in fields.items():
                    yield from terms(f"{kind.__name__}.{name}", when, field)
            case values.Symbolic() if getattr(part, "name", None) != "the deck":
                run.fail(f"{place} holds {getattr(part, 'name', 'what can change')}", when)

    found = list(terms(what, True, value))
    others = _swapped([term for *_, term in found], swaps)
    for (place, when, term), other in zip(found, others, strict=True):
        if not term.eq(other):
            run.fail(f"{place} is not the twin's", logic.all_of(when, term != other))


def _swapped(terms: Sequence[Term], swaps: _Swaps) -> list[Term]:
    """Substitute in all the terms at once, as they share most of their parts."""
    bundle = z3.Function("bundle", *(term.sort() for term in terms), z3.BoolSort())(*terms)
    return list(z3.substitute(bundle, swaps).children())
