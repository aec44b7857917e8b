"""The one place that asks Z3 whether a formula can be satisfied."""

from __future__ import annotations

import z3

from hippo_rules.spec.terms import Bool

TIMEOUT_SECONDS = 120

# Each pass lets a case's facts settle more guards, until the sums cancel without any search.
_TACTICS = [*["simplify", "propagate-values", "solve-eqs"] * 3, "simplify", "smt"]
_CLASSIC_SIMPLEX = 2


class Undecided(Exception):
    """The solver answered `unknown`, which never counts as an answer."""


def solve(*facts: Bool, seed: int = 0) -> z3.ModelRef | None:
    """Return values that satisfy all the facts, or `None` if it is proved that there are none.

    Raises:
        Undecided: The solver gave up.
    """
    # A fresh context makes the search the same whatever this process has built before.
    context = z3.Context()
    solver = z3.Then(*_TACTICS, ctx=context).solver()
    solver.set("timeout", round(TIMEOUT_SECONDS * 1000))
    solver.set("arith.solver", _CLASSIC_SIMPLEX, "relevancy", 0, "random_seed", seed)
    solver.add(z3.And(facts).translate(context))
    answer = solver.check()
    if answer == z3.unknown:
        raise Undecided(solver.reason_unknown())
    return solver.model().translate(z3.main_ctx()) if answer == z3.sat else None
