"""A deliberate mistake in a model."""

from collections.abc import Callable

import attrs
import z3

from hippo_rules.spec.model import Clause, Model


@attrs.frozen
class Fault:
    """A mistake in one rule, which a theorem has to notice.

    Attributes:
        words: What goes wrong.
        rule: The formula function that is damaged.
        swap: Gives a term of that formula and the wrong term that takes its place.
    """

    words: str
    rule: Callable
    swap: Callable

    def planted_in(self, model):
        """Give a copy of the model with the mistake in it."""
        swap = self.swap(model.step)
        damaged = [_damaged(clause, swap) for clause in model.formulas[self.rule]]
        return Model(
            model.step, {**model.formulas, self.rule: damaged}, model.invariants, model.auxiliaries
        )


def _damaged(clause, swap):
    changes = (
        attrs.evolve(c, guard=z3.substitute(c.guard, swap), value=z3.substitute(c.value, swap))
        for c in clause.changes
    )
    premise, condition = (z3.substitute(f, swap) for f in (clause.premise, clause.condition))
    return Clause(clause.kind, premise, condition, tuple(changes))
