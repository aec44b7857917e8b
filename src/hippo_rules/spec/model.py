"""The four kinds of clause in which a rule is written, and the model that a game's rules make up.

A rule's formula is the conjunction of its clauses. One convention keeps them short: whatever no
clause changes stays as it was. `Model` spells that out for the solver.
"""

import enum
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeAlias, TypeVar

import attrs
import z3

from hippo_rules.spec.seats import Variables
from hippo_rules.spec.terms import Bool, Int, Term, constant, every, paired, some


class Kind(enum.Enum):
    """What a clause speaks about."""

    START = enum.auto()
    CHANCE = enum.auto()
    LEGALITY = enum.auto()
    EFFECT = enum.auto()


@attrs.frozen(eq=False)
class Change:
    """If `guard` holds, `variable` takes `value`, or its former value plus `value`."""

    guard: Bool
    variable: Term
    value: Term
    relative: bool = False


@attrs.frozen(eq=False)
class Clause:
    """If `premise` holds, `condition` holds and `changes` happen."""

    kind: Kind
    premise: Bool
    condition: Bool
    changes: tuple[Change, ...] = ()


Formula: TypeAlias = list[Clause]

ALWAYS = z3.BoolVal(True)


def at_start(*facts: Bool | list[Change]) -> Clause:
    """The facts hold in a game's first state. A change counts as the fact that it brings about."""
    stated = (
        every(z3.Implies(c.guard, c.variable == c.value) for c in fact)
        if isinstance(fact, list)
        else fact
        for fact in facts
    )
    return Clause(Kind.START, ALWAYS, every(stated))


def by_chance(*facts: Bool) -> Clause:
    """Chance may choose anything for which the facts hold."""
    return Clause(Kind.CHANCE, ALWAYS, every(facts))


def requires(premise: Bool, *conditions: Bool) -> Clause:
    """If the premise holds, the action is legal only on these conditions."""
    return Clause(Kind.LEGALITY, premise, every(conditions))


def when(premise: Bool, *changes: list[Change]) -> Clause:
    """If the premise holds, these changes happen."""
    return Clause(Kind.EFFECT, premise, ALWAYS, tuple(c for group in changes for c in group))


def becomes(place: Any, value: Any, *, only_if: Bool = ALWAYS) -> list[Change]:
    """A variable, a whole row, or the cell that `Row.at` names takes a value."""
    if isinstance(place, list):
        guarded = [(g if only_if is ALWAYS else z3.And(only_if, g), cell) for g, cell in place]
        return [Change(guard, cell, constant(cell, value)) for guard, cell in guarded]
    return [Change(only_if, cell, constant(cell, new)) for cell, new in paired(place, value)]


def rises(place: Any, amount: Int) -> list[Change]:
    """A number is greater by `amount` than it was at the stage before."""
    return [attrs.evolve(change, relative=True) for change in becomes(place, amount)]


def falls(place: Any, amount: Int) -> list[Change]:
    """A number is less by `amount` than it was at the stage before."""
    return rises(place, -amount)


S = TypeVar("S", bound=Variables)


@attrs.frozen(eq=False)
class Model(Generic[S]):
    """One game at one size, as formulas over the variables in `step`.

    Attributes:
        step: The variables.
        formulas: The clauses of each formula function.
        invariants: Predicates on a state that proofs may assume, as each is itself a theorem.
        auxiliaries: The auxiliary invariants, which a proof assumes only if it needs them.
    """

    step: S
    formulas: Mapping[Callable[[S], Formula], Formula]
    invariants: Sequence[Callable[[S, Any], Bool]]
    auxiliaries: Sequence[Callable[[S, Any], list[Bool]]] = ()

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
        """`before` satisfies the auxiliary invariants too."""
        held = (auxiliary(self.step, self.step.before) for auxiliary in self.auxiliaries)
        return z3.And(self.sound, *chain(*held))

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

    def worked_out(self, formula: Bool) -> Bool:
        """Replace what a step works out by explicit terms.

        The terms follow the first change that applies. They need no trust: if the formula holds
        with any terms in place of its variables, then values exist for which it holds.
        """
        for terms in reversed(self.definitions):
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
    def definitions(self) -> list[list[tuple[Term, Term]]]:
        """By stage: each variable with its explicit term, which speaks of the earlier stages."""

        def explicit(term: Term, changes: list[tuple[Bool, Term]]) -> Term:
            for guard, value in reversed(changes):
                term = z3.If(guard, value, term)
            return term

        return [
            [(variable, explicit(default, changes)) for variable, default, changes in stage]
            for stage in self._stages
        ]
