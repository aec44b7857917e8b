"""Told the cards of a dealt game, a physical game takes the same step, with the same events.

The parts of `apply` and `withdraw` are proved again, for both kinds of game at once. In a physical
one each state, given or expected, lacks the cards that nobody has named.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import z3
from z3 import And, Implies, Not, Or

from hippo_rules import hamsters, hopp
from hippo_rules.hamsters import Tile
from hippo_rules.hamsters.physical import overruled_peek
from hippo_rules.spec import terms
from hippo_rules.spec.engine.hamsters import mapping
from hippo_rules.spec.engine.hamsters.obligations import HamstersSubject
from hippo_rules.spec.engine.hopp.obligations import HoppSubject
from hippo_rules.spec.engine.inspection import Inspection, answered
from hippo_rules.spec.engine.obligations import STEP, Obligation, Obligations, Subject
from hippo_rules.spec.symbolic.values import Function, Record, Value, merge
from hippo_rules.spec.terms import Bool, Int, Row

PHYSICAL, NAMES = z3.Bools("physical names")
"""The game is a physical one, and its action names the card that it turns up or peeks at."""

Questions = dict[Callable[..., Any], tuple[Value, ...]]


class Physical(Subject):
    """A subject whose game may be physical.

    Attributes:
        on_a_table: Gives a dealt state as a physical one. The interpreter runs it, as does CPython.
        named: Gives what that needs to know of the names so far, for one of the model's states.
        card: Gives the card that the action is about, and the condition that it must be named.
        with_deck: Lets a run count the cards in the deck of a state, and gives that state.
    """

    on_a_table: Callable[[Any, Any], Any]
    named: Callable[[Any], Value]
    card: Callable[[Inspection], tuple[Value, Bool]]
    with_deck: Callable[[Inspection, Record], Record]

    def obligations(self) -> dict[str, Obligations]:
        names = {f"the name in {kind}": partial(self._name, kind) for kind in self.naming}
        parts: Obligations = {**names, **self.apply(), "withdraw": partial(self.play, "withdraw")}
        return {"physical": {name: partial(self._told, make) for name, make in parts.items()}}

    def inspection(self) -> Inspection:
        run = super().inspection()
        run.presented = lambda dealt, table: merge(
            PHYSICAL, run.call(self.on_a_table, dealt, self.named(table)), dealt
        )
        return run

    def legal_action(self, run: Inspection, kind: str) -> Value:
        action = super().legal_action(run, kind)
        if kind in self.naming:
            action.fields[self.naming[kind]] = merge(NAMES, self.card(run)[0], None)
            state = self.mapping.state(run, self.s.before, STEP)
            for function, question in self.about_the_name(run, state, action).items():
                run.stubs[function] = partial(answered, question, None)
        return action

    def about_the_name(self, run: Inspection, state: Record, action: Record) -> Questions:
        """Give the functions that count the deck, each with the arguments that a step passes."""
        return {self.game.legality.why_refused: (state, action)}

    def _name(self, kind: str) -> Obligation:
        """The true name is never refused, and overrules no peek. Only this part counts the deck."""
        run = self.inspection()
        state = self.with_deck(run, self.mapping.state(run, self.s.before, STEP))
        action = self.legal_action(run, kind)
        for function, question in self.about_the_name(run, state, action).items():
            run.confirmed(function, None, *question)
        return Obligation(And(self.steps, self.model.valid, self.is_kind(kind)), run)

    def _told(self, make: Callable[[], Obligation]) -> Obligation:
        given, run, *_ = make()
        told = z3.If(PHYSICAL, Implies(self.card(self.inspection())[1], NAMES), Not(NAMES))
        return Obligation(And(given, told), run)


class PhysicalHopp(Physical, HoppSubject):
    """The unseen cards are the unnamed ones. Before the bird is placed, that may be all of them."""

    @staticmethod
    def on_a_table(state: hopp.State, laid_open: bool) -> hopp.State:
        if not laid_open:
            every = hopp.board.all_slots(len(state.circle))
            state = hopp.unchecked.changed(state, face_down=every, unseen=every)
        circle = [None if slot in state.unseen else card for slot, card in enumerate(state.circle)]
        pile = tuple([None for _ in state.pile])
        return hopp.unchecked.changed(state, circle=tuple(circle), pile=pile, physical=True)

    def named(self, table: Any) -> Bool:
        return Or(self.s.before.bird != terms.NONE, z3.Bool("laid_open"))

    def card(self, run: Inspection) -> tuple[Value, Bool]:
        t, slot = self.s.before, self.s.action.slot
        return run.one_of(t.circle[slot], self.s.values), And(self.s.reveals, t.unseen[slot])

    def with_deck(self, run: Inspection, state: Record) -> Record:
        state.fields["options"].fields["deck"] = _deck(run, self.deck)
        return state


class PhysicalHamsters(Physical, HamstersSubject):
    """The flipped tiles are named, and any others may be. A new round forgets them all."""

    @staticmethod
    def on_a_table(state: hamsters.State, named: Any) -> hamsters.State:
        rows = [zip(row, named[at], strict=True) for at, row in enumerate(state.pond)]
        pond = tuple([tuple([tile if known else None for tile, known in row]) for row in rows])
        return hamsters.unchecked.changed(state, pond=pond, next_ponds=(), physical=True)

    def named(self, table: Any) -> Value:
        s = self.s
        kept, names = Not(And(table is s.after, s.deals)), And(table is not s.before, NAMES)
        now = (And(names, Or(s.moves, s.peeks), s.action.pad == pad) for pad in s.pads)
        return mapping.grid(s, (And(kept, known) for known in map(Or, self._earlier(), now)))

    def card(self, run: Inspection) -> tuple[Value, Bool]:
        s, pad = self.s, self.s.action.pad
        peeked = Row(s.before.peeked.keys, lambda seat: s.before.peeked[seat][pad])[s.mover]
        must = And(s.moves, Not(And(peeked, self._earlier()[pad])))
        return run.one_of(s.tile, Tile), must

    def about_the_name(self, run: Inspection, state: Record, action: Record) -> Questions:
        naming = state, action.fields["pad"], self.card(run)[0]
        return super().about_the_name(run, state, action) | {overruled_peek: naming}

    def with_deck(self, run: Inspection, state: Record) -> Record:
        """The proof of `new_game` shows that a round's deck has these counts."""
        number, o = self.s.before.round, self.s.options
        deck = _deck(run, self.deck | {Tile.HIPPO: o.hippos[terms.smaller(number, o.rounds)]})
        asked = number, mapping.options(run)
        run.stubs[hamsters.rules.round_deck] = partial(answered, asked, deck)
        run.stubs[hamsters.physical._copy_is_left] = self._copy_is_left
        return state

    def _copy_is_left(self, run: Inspection, state: Value, tile: Value) -> Value:
        """A milestone: an unnamed pad's true tile is left. The solver needs one tile at a time."""
        run.at_once, unnamed = 1, Not(self._earlier()[self.s.action.pad])

        def is_left(one: Value) -> Bool:
            left = run.interpret(hamsters.physical._copy_is_left, state, one)
            run.require(f"the count of {one}", Implies(unnamed, left))
            return Or(unnamed, left)

        return run.each(tile, is_left)

    def _earlier(self) -> Row[Bool]:
        return Row(self.s.pads, lambda p: Or(self.s.before.face_up[p], z3.Bool(f"named[{p}]")))


def _deck(run: Inspection, counts: dict[Any, Int]) -> Record:
    """Give a deck that can only be asked how many of a card it has."""
    return Record(object, {"count": Function(partial(run.each, work=lambda c: counts.get(c, 0)))})
