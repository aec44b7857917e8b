"""The parts of the proof for Hamsters vs. Hippos.

A whole action is too much for the solver, so the turn's end, the round's end and the deal are each
proved apart, for one state of the model. Each call of them is then checked to pass that state.
"""

from collections.abc import Mapping
from functools import partial
from itertools import combinations_with_replacement, zip_longest
from operator import itemgetter
from typing import ClassVar

import attrs
import z3
from z3 import And, Not, Or

from hippo_rules import hamsters
from hippo_rules.core import chance
from hippo_rules.core.results import Transition, after
from hippo_rules.core.values import FrozenMap
from hippo_rules.hamsters import Tile, rules, transitions
from hippo_rules.hamsters.dealing import deal
from hippo_rules.hamsters.options import check_deck
from hippo_rules.hamsters.state import check_pond
from hippo_rules.spec.engine import obligations
from hippo_rules.spec.engine.hamsters import mapping
from hippo_rules.spec.engine.hamsters.mapping import ROUNDS_END, TURNS_END
from hippo_rules.spec.engine.inspection import ANYTHING, Inspection, answered, record
from hippo_rules.spec.engine.obligations import STEP, Lemmas, Obligation, Obligations, Subject
from hippo_rules.spec.hamsters.conditions import deck_allows, eaten, has_way_on
from hippo_rules.spec.hamsters.theorems import one_hamster_a_hippo
from hippo_rules.spec.hamsters.variables import HIPPO, SCHEDULE, State
from hippo_rules.spec.seats import in_order_from
from hippo_rules.spec.symbolic import logic, sequences, values
from hippo_rules.spec.symbolic.expressions import attribute
from hippo_rules.spec.symbolic.operators import MOST_COPIES
from hippo_rules.spec.symbolic.values import Guarded, Opaque, Value, items_of, merge, tuple_of
from hippo_rules.spec.terms import Bool, Int, Row, Term, between, every, first, read, smaller, some
from hippo_rules.spec.theory import Claim

_NEXT_STATE = Opaque("the state that a later stage returns")
_LEFT = Opaque("the arranged ponds that are left")
_PONDS = [(n == 1 or z3.Int("ponds") >= n, Opaque(f"arranged pond {n}")) for n in SCHEDULE]


class HamstersSubject(Subject):
    """Holds `hamsters` to its model."""

    game = hamsters
    mapping = mapping
    kinds = ("move", "peek", "leave", "end", "steal", "shift")
    naming: ClassVar = {"move": "tile", "peek": "tile"}
    names = tuple(Tile)

    def lemmas(self) -> Lemmas:
        s = self.s
        steps = And(self.model.steps, *one_hamster_a_hippo(s, s.before))
        fatal = And(s.flips(HIPPO), eaten(s.resolved) >= s.options.hippos_to_end_round)
        counted = s.hippo_ends_round == fatal
        cases = [Not(s.moves), *(And(s.moves, s.action.pad == pad) for pad in s.pads)]
        return Lemmas([], [Claim("the eaten count the hippos", steps, counted, cases)])

    def opaque_values(self, solution: z3.ModelRef, table: State) -> dict[Opaque, object]:
        deals = table is self.s.before and read(solution, And(self.model.legal, self.s.deals))
        ponds = [values.under(solution, mapping.pond(self.inspection(), self.s.deal))] * deals
        deck = {tile: read(solution, count) for tile, count in self.deck.items()}
        return {mapping.DECK: deck, mapping.SEED: 0, mapping.ARRANGED: ponds}

    def dealing(self) -> Obligations:
        parts = {"new_game": _new_game, "the deal": _deal, "the round's deck": _round_deck}
        return {name: partial(part, self) for name, part in parts.items()}

    def apply(self) -> Obligations:
        seats, others = range(self.players), [kind for kind in self.kinds if kind != "move"]
        return {
            "the seats": self._seats,
            "the later events": self._later_events,
            **{f"apply move of seat {seat}": partial(self.play, "move", seat) for seat in seats},
            **{f"apply {kind}": partial(self.play, kind) for kind in others},
            **{f"{TURNS_END} of seat {seat}": partial(self._turns_end, seat) for seat in seats},
            ROUNDS_END: self._rounds_end,
        }

    def inspection(self) -> Inspection:
        run = super().inspection()
        run.stubs[after], run.at_once = _after, 100
        return run

    def _later_events(self) -> Obligation:
        """`after` keeps all events, for rows that are longer than any that a step can have."""
        run, told = self.inspection(), [Opaque(f"event {n}") for n in range(40)]
        for own, last in combinations_with_replacement(range(len(told)), 2):
            rest = items_of(Transition, [(True, _NEXT_STATE), (True, tuple_of(told[own:last]))])
            wanted = tuple_of([_NEXT_STATE, tuple_of(told[:last])])
            found = run.interpret(after, tuple_of(told[:own]), rest)
            run.expect("what is handed back", run.call(tuple, found), wanted)
        return Obligation(self.sound, run)

    def _seats(self) -> Obligation:
        run = self.inspection()
        run.fail("no part covers this seat", Not(some(self.s.mover == seat for seat in run.seats)))
        return Obligation(self.steps, run)

    def play(self, kind: str, seat: int | None = None) -> Obligation:
        run, s = self.inspection(), self.s
        run.stubs[transitions._pass_turn] = _at_the_turns_end
        run.stubs[transitions._round_end] = _at_the_rounds_end
        before = mapping.state(run, s.before, STEP, **{} if seat is None else {"to_move": seat})
        result = self.result_of(run, before, kind)
        _expect(run, result, Not(Or(s.hands_on, s.round_ends)), mapping.of_the_action(run))
        return Obligation(And(self.steps, self.is_kind(kind), seat is None or s.mover == seat), run)

    def _turns_end(self, mover: int) -> Obligation:
        """By induction: the turn may have gone past any number of seats, and then goes further."""
        run, s = self.inspection(), self.s
        order, past = dict(enumerate(in_order_from(mover + 1, run.seats), 1)), z3.Int("past")
        further = first(order, lambda n: And(n > past, s.resolved.in_round(order[n])))
        goes_on = And(further > past, _nobody_is_free(run, order, further))

        def again(run: Inspection, *given: Value) -> Value:
            run.require("the moment to look further", goes_on)
            run.expect("what is handed on", tuple_of(given), _handed_on(run, order, further))
            return _result_of(TURNS_END)

        run.stubs |= {
            transitions._pass_turn: again,
            transitions._round_end: _at_the_rounds_end,
            rules.next_in_round: _next_in_round,
        }
        state, previous = sequences.exactly(run, _handed_on(run, order, past), 2)
        result = run.interpret(transitions._pass_turn, state, previous)
        due = []
        for n, seat in order.items():
            here = And(n > past, Or(n <= further, Not(goes_on)))
            due += mapping.only_if(here, mapping.of_a_trap(run, seat))
        due += [(goes_on, TURNS_END), *mapping.only_if(Not(goes_on), mapping.after_the_traps(run))]
        _expect(run, result, Not(s.round_ends), due)
        so_far = And(between(0, past, self.players), _nobody_is_free(run, order, past))
        return Obligation(And(self.steps, s.hands_on, s.mover == mover, so_far), run)

    def _rounds_end(self) -> Obligation:
        run, s = self.inspection(), self.s
        run.at_once, due = 1, s.options.first_seat + s.before.round
        for n in run.seats:  # A milestone: remainders are hard for the solver amid other questions.
            seat, following = (due + n) % self.players, (due + n + 1) % self.players
            run.require("the next seat", following == z3.If(seat < run.seats[-1], seat + 1, 0))
        _let_deal(run, s.deal, s.before.round + 1, mapping.SEED, mapping.ARRANGED)
        result = run.call(transitions._round_end, _between_turns(run, s.passed), mapping.cause(s))
        _expect(run, result, True, mapping.of_the_rounds_end(run))
        return Obligation(And(self.steps, s.round_ends), run)


def _between_turns(run: Inspection, table: State, **instead: Value) -> Value:
    unread = dict.fromkeys(["phase", "to_move", "moves_left"], ANYTHING)
    return mapping.state(run, table, STEP, **unread, **instead)


def _nobody_is_free(run: Inspection, order: Mapping[int, int], past: Int) -> Bool:
    free = has_way_on(run.s, run.s.resolved)
    return every(Or(n > past, Not(free[seat])) for n, seat in order.items())


def _handed_on(run: Inspection, order: Mapping[int, int], past: Int) -> Value:
    """Give the state and the previous seat, once the turn has gone past a number of seats."""

    def hamster(n: int, seat: int) -> Value:
        later, earlier = (mapping.hamster(run, t, seat) for t in (run.s.passed, run.s.resolved))
        return merge(n <= past, later, earlier)

    seats = tuple_of(hamster(n, seat) for n, seat in sorted(order.items(), key=itemgetter(1)))
    previous = run.one_of(past, {0: order[len(order)], **order})
    return tuple_of([_between_turns(run, run.s.resolved, hamsters=seats), previous])


def _at_the_turns_end(run: Inspection, state: Value, previous: Value) -> Value:
    run.require(f"the moment of {TURNS_END}", run.s.hands_on)
    run.expect("the seat whose turn ends", previous, run.s.mover)
    run.expect("state", state, _between_turns(run, run.s.resolved))
    return _result_of(TURNS_END)


def _at_the_rounds_end(run: Inspection, state: Value, cause: Value) -> Value:
    run.require(f"the moment of {ROUNDS_END}", run.s.round_ends)
    run.expect("why the round ends", cause, mapping.cause(run.s))
    run.expect("state", state, _between_turns(run, run.s.passed))
    return _result_of(ROUNDS_END)


@attrs.frozen
class LaterResult:
    """What a later stage returns. The engine can only return it too, or give it to `after`."""

    sealed: Transition[Value, Value]


def _result_of(stage: str) -> Value:
    return record(LaterResult, items_of(Transition, [(True, _NEXT_STATE), (True, (stage,))]))


def _after(run: Inspection, events: Value, rest: Value) -> Value:
    def put_in_front(one: Value) -> Value:
        joined = run.interpret(after, events, _unsealed(one))
        return record(LaterResult, joined) if values.type_of(one) is LaterResult else joined

    return run.each(rest, put_in_front)


def _unsealed(result: Value) -> Value:
    return result.fields["sealed"] if values.type_of(result) is LaterResult else result


def _expect(run: Inspection, result: Value, ends_here: Bool, due: list[Guarded]) -> None:
    def judge(state: Value) -> None:
        if state is not _NEXT_STATE:
            run.require("where the step ends", ends_here)
            ponds = merge(run.s.deals, _LEFT, mapping.ARRANGED)
            run.expect("state", state, mapping.state(run, run.s.after, STEP + 1, next_ponds=ponds))

    result = run.each(result, _unsealed)
    run.each(attribute(run, result, "state"), judge)
    run.expect_events(attribute(run, result, "events"), due)


def _next_in_round(run: Inspection, *given: Value) -> Value:
    """A milestone: run the real function, and confirm what `trapped` says of the seat it gives."""
    seat, free = run.interpret(rules.next_in_round, *given), has_way_on(run.s, run.s.resolved)
    run.milestone(rules.is_trapped, run.each(seat, lambda one: Not(free[one])))
    return seat


def _let_deal(run: Inspection, tiles: Row[Term], number: Value, seed: Value, ponds: Value) -> None:
    """Let `deal` give these tiles, if it is asked for this round with this seed and these ponds."""
    asked = number, run.s.size.side, mapping.options(run), seed, ponds
    run.stubs[deal] = partial(answered, asked, tuple_of([mapping.pond(run, tiles), _LEFT]))


def _new_game(subject: Subject) -> Obligation:
    """A new game is the model's start, with the pond that `deal` gives."""
    run, table, arranged = subject.inspection(), subject.s.before, items_of(tuple, _PONDS)
    run.stubs |= obligations.STAND_INS | dict.fromkeys([check_pond, check_deck], lambda *_: None)
    wanted = mapping.state(run, table, 0, seed=obligations.ANY_SEED, next_ponds=_LEFT)
    for given, ponds in [(None, ()), (arranged, arranged)]:
        _let_deal(run, table.tiles, 1, obligations.ANY_SEED, ponds)
        for state in obligations.new_games(run, hamsters, mapping.options(run), ponds=given):
            run.expect("state", state, wanted)
    return Obligation(subject.start, run)


def _deal(subject: Subject) -> Obligation:
    """`deal` takes the next arranged pond, or else lays out a shuffle of the round's deck."""
    run, s, deck = subject.inspection(), subject.s, Opaque("the round's deck")
    number, options = s.before.round, mapping.options(run)
    shuffle = deck, tuple_of(["deal", "hamsters", obligations.ANY_SEED, number]), len(s.pads)
    tiles = run.new_list(items_of(list, ((True, run.one_of(t, Tile)) for t in s.deal)))
    run.inputs["seed"] = obligations.ANY_SEED
    run.stubs |= obligations.STAND_INS | {
        rules.round_deck: partial(answered, [number, options], deck),
        chance.shuffled: partial(answered, shuffle, tiles),
    }
    for length in range(len(_PONDS) + 1):
        ponds = [pond for _, pond in _PONDS[:length]]
        found = run.call(deal, number, s.size.side, options, obligations.ANY_SEED, tuple_of(ponds))
        dealt = ponds[0] if ponds else mapping.pond(run, s.deal)
        run.expect("the deal", found, tuple_of([dealt, tuple_of(ponds[1:])]))
    return Obligation(subject.sound, run)


def _round_deck(subject: Subject) -> Obligation:
    """A round's deck is the tiles of the options in their order, and then that round's hippos."""
    run, s, o = subject.inspection(), subject.s, subject.s.options
    hippos = o.hippos[smaller(s.before.round, o.rounds)]
    counts = [(n > 0, tile, n) for tile, n in zip(Tile, o.deck, strict=False)]
    pairs = items_of(tuple, ((used, tuple_of([tile, n])) for used, tile, n in counts))
    run.stubs[FrozenMap.items] = lambda run, deck: pairs
    run.milestone(rules.hippos_in_round, hippos)
    fields = mapping.options(run).fields | {"deck": values.Record(FrozenMap, {})}
    found = run.call(rules.round_deck, s.before.round, values.Record(hamsters.Options, fields))
    due = [
        (logic.all_of(used, n > copy), tile)
        for used, tile, n in [*counts, (True, Tile.HIPPO, hippos)]
        for copy in range(MOST_COPIES)
    ]
    places = zip_longest(sequences.collected(run, found).entries, due, fillvalue=(False, None))
    for (there, tile), (wanted, wanted_tile) in places:
        run.require("the round's deck", logic.agree(there, wanted))
        run.fail("a tile of the round's deck is out of place", tile is not wanted_tile and there)
    return Obligation(And(subject.sound, deck_allows(s, s.before.tiles, s.before.round)), run)
