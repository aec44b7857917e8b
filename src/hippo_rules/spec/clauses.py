"""The four kinds of clause in which a rule is written.

A rule's formula is the conjunction of its clauses. One convention keeps them short: whatever no
clause changes stays as it was. `hippo_rules.spec.model` spells that out for the solver.
"""

from __future__ import annotations

import enum
from typing import Any, TypeAlias

import attrs
import z3

from hippo_rules.spec.terms import Bool, Int, Term, constant, every, paired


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
