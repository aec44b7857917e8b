"""The one place that asks Z3 whether a formula can be satisfied."""

import z3

from hippo_rules.core.errors import HippoRulesError
from hippo_rules.spec.terms import Bool

RLIMIT = 100_000_000
"""The work allowed for one question, in Z3's own steps, which a busy machine does not use up."""

# Each pass lets a case's facts settle more guards, until the sums cancel without any search.
_TACTICS = [*["simplify", "propagate-values", "solve-eqs"] * 3, "simplify", "smt"]
_CLASSIC_SIMPLEX = 2


class Undecided(HippoRulesError):
    """The solver gave up, which never counts as an answer."""


def solve(*facts: Bool) -> z3.ModelRef | None:
    """Return values that satisfy all the facts, or `None` if it is proved that there are none.

    Raises:
        Undecided: The solver gave up.
    """
    # A fresh context makes the search the same whatever this process has built before.
    context = z3.Context()
    solver = _limited(z3.Then(*_TACTICS, ctx=context).solver())
    solver.add(z3.And(facts).translate(context))
    return _answer(solver)


class Session:
    """Many questions under one premise. The solver keeps what it learns from each for the next."""

    def __init__(self, premise: Bool) -> None:
        self._premise = [premise]
        self._start()

    def assume(self, fact: Bool) -> None:
        """Add to the premise."""
        self._premise.append(fact)
        self._solver.add(fact.translate(self._solver.ctx))

    def solve(self, *facts: Bool) -> z3.ModelRef | None:
        """Return values that satisfy the premise and these facts, or `None` if there are none."""
        try:
            return _answer(self._solver, *(fact.translate(self._solver.ctx) for fact in facts))
        except Undecided:
            # Now and then what it has learnt leads the search astray, and a fresh start is quick.
            self._start()
            return solve(*self._premise, *facts)

    def _start(self) -> None:
        self._solver = _limited(z3.SimpleSolver(z3.Context()))
        self._solver.add(*(fact.translate(self._solver.ctx) for fact in self._premise))


def _limited(solver: z3.Solver) -> z3.Solver:
    solver.set("rlimit", RLIMIT, "arith.solver", _CLASSIC_SIMPLEX, "relevancy", 0)
    solver.set("ctrl_c", False)  # Z3 would swallow it, and answer `unknown`.
    return solver


def _answer(solver: z3.Solver, *assumptions: Bool) -> z3.ModelRef | None:
    answer = solver.check(*assumptions)
    if answer == z3.unknown:
        raise Undecided(f"the solver gave up within its limit of work ({solver.reason_unknown()})")
    return solver.model().translate(z3.main_ctx()) if answer == z3.sat else None
