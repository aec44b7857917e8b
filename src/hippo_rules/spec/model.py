"""A game's rules, put together into a start predicate and a transition relation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

import attrs
import z3

from hippo_rules.spec.clauses import ALWAYS, Change, Clause, Formula, Kind
from hippo_rules.spec.terms import Bool, Term, constant, every, paired, some


class Variables(Protocol):
    """The variables of one step of a game."""

    size: Any
    options: Any
    before: Any
    action: Any
    after: Any
    outcome: Any

    @property
    def accepted(self) -> Bool:
        """The options are in their accepted ranges."""

    @property
    def stages(self) -> Sequence[tuple[Any, Any]]:
        """What a step works out, in order, each with its value if no rule changes it."""


S = TypeVar("S", bound=Variables)


@attrs.frozen
class Fault(Generic[S]):
    """A deliberate mistake in one rule, which a theorem has to notice.

    Attributes:
        words: What goes wrong.
        rule: The formula function that is damaged.
        swap: Gives a term of that formula and the wrong term that takes its place.
    """

    words: str
    rule: Callable[[S], Formula]
    swap: Callable[[S], tuple[Term, Term]]

    def damage(self, clause: Clause, step: S) -> Clause:
        """Return the clause with the mistake in it."""
        swap = self.swap(step)
        changes = (
            attrs.evolve(c, guard=z3.substitute(c.guard, swap), value=z3.substitute(c.value, swap))
            for c in clause.changes
        )
        premise, condition = (z3.substitute(f, swap) for f in (clause.premise, clause.condition))
        return Clause(clause.kind, premise, condition, tuple(changes))


class Model(Generic[S]):
    """One game at one size, as formulas over the variables in `step`.

    Attributes:
        step: The variables.
        formulas: The clauses of each formula function.
        invariants: Predicates on a state that proofs may assume, as each is itself a theorem.
        tallies: Further such predicates. A proof assumes them only if it needs them.
    """

    def __init__(
        self,
        step: S,
        formulas: Mapping[Callable[[S], Formula], Formula],
        invariants: Sequence[Callable[[S, Any], Bool]],
        tallies: Sequence[Callable[[S, Any], list[Bool]]] = (),
    ) -> None:
        self.step = step
        self.formulas = formulas
        self.invariants = invariants
        self.tallies = tallies

    def broken_by(self, fault: Fault[S]) -> Model[S]:
        """Return this model with a mistake in one rule."""
        damaged = [fault.damage(clause, self.step) for clause in self.formulas[fault.rule]]
        return Model(
            self.step, {**self.formulas, fault.rule: damaged}, self.invariants, self.tallies
        )

    @cached_property
    def start(self) -> Bool:
        """`before` is a game's first state."""
        return z3.And(self.step.accepted, self._conditions(Kind.START))

    @cached_property
    def chance(self) -> Bool:
        """What chance has chosen for this step is possible."""
        return self._conditions(Kind.CHANCE)

    @cached_property
    def sound(self) -> Bool:
        """`before` satisfies the invariants, as every reachable state does."""
        held = (invariant(self.step, self.step.before) for invariant in self.invariants)
        return z3.And(self.step.accepted, *held)

    @cached_property
    def valid(self) -> Bool:
        """`before` satisfies the tallies too, and so is a state that the engine accepts."""
        s = self.step
        return z3.And(self.sound, *(part for tally in self.tallies for part in tally(s, s.before)))

    @cached_property
    def legal(self) -> Bool:
        """`action` is legal in `before`."""
        return self._conditions(Kind.LEGALITY)

    @cached_property
    def effects(self) -> Bool:
        """Every change that a rule calls for happens, and nothing else changes."""
        facts = []
        for stage in self._stages:
            for variable, default, changes in stage:
                facts += [z3.Implies(guard, variable == value) for guard, value in changes]
                kept = variable == default
                facts.append(z3.Or(some(guard for guard, _ in changes), kept) if changes else kept)
        return every(facts)

    @cached_property
    def steps(self) -> Bool:
        """A legal action leads from the sound state `before` to `after`."""
        return z3.And(self.sound, self.legal, self.effects)

    def worked_out(self, formula: Bool, *, but: Sequence[object] = ()) -> Bool:
        """Replace what a step works out, the stages in `but` aside, by explicit terms.

        The terms follow the first change that applies. They need no trust: if the formula holds
        with any terms in place of its variables, then values exist for which it holds.
        """
        for (shape, _), terms in reversed(list(zip(self.step.stages, self._terms, strict=True))):
            if not any(shape is kept for kept in but):
                formula = z3.substitute(formula, *terms)
        return formula

    def _clauses(self, kind: Kind) -> list[Clause]:
        return [c for formula in self.formulas.values() for c in formula if c.kind is kind]

    def _conditions(self, kind: Kind) -> Bool:
        return every(z3.Implies(c.premise, c.condition) for c in self._clauses(kind))

    @cached_property
    def _stages(self) -> list[list[tuple[Term, Term, list[tuple[Bool, Term]]]]]:
        """By stage: each variable, its default, and its guarded values."""
        changes: defaultdict[int, list[tuple[Bool, Change]]] = defaultdict(list)
        for clause in self._clauses(Kind.EFFECT):
            for c in clause.changes:
                guard = clause.premise if c.guard is ALWAYS else z3.And(clause.premise, c.guard)
                changes[c.variable.get_id()].append((guard, c))

        def entry(variable: Term, default: Term) -> tuple[Term, Term, list[tuple[Bool, Term]]]:
            own = changes.pop(variable.get_id(), [])
            values = [(guard, default + c.value if c.relative else c.value) for guard, c in own]
            return variable, default, values

        stages = [
            [entry(cell, constant(cell, default)) for cell, default in paired(shape, defaults)]
            for shape, defaults in self.step.stages
        ]
        if changes:
            strays = [str(own[0][1].variable) for own in changes.values()]
            raise ValueError(f"a rule changes what belongs to no stage: {', '.join(strays)}")
        return stages

    @cached_property
    def _terms(self) -> list[list[tuple[Term, Term]]]:
        def explicit(term: Term, changes: list[tuple[Bool, Term]]) -> Term:
            for guard, value in reversed(changes):
                term = z3.If(guard, value, term)
            return term

        return [
            [(variable, explicit(default, changes)) for variable, default, changes in stage]
            for stage in self._stages
        ]
