"""Proving a theorem, and checking that the proof is not an empty one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import z3

from hippo_rules.spec.clauses import ALWAYS, Kind
from hippo_rules.spec.counterexamples import describe
from hippo_rules.spec.model import Fault, Model
from hippo_rules.spec.solver import solve
from hippo_rules.spec.terms import Bool, some
from hippo_rules.spec.theory import Claim, Theorem


class NotProved(Exception):
    """A check failed. The message says which, with a counterexample if there is one."""


def prove(theorem: Theorem, model: Model[Any]) -> None:
    """Prove every claim of a theorem, from premises that can hold.

    Raises:
        NotProved: A claim is false or empty, or its cases leave something out.
        Undecided: The solver gave up.
    """
    prove_claims(list(theorem.claims(model)), model)


def prove_claims(claims: Sequence[Claim], model: Model[Any]) -> None:
    """Be `prove`, for claims that need not make up a theorem."""
    if not claims:
        raise NotProved("it claims nothing")
    for claim in claims:
        if claim.cases and (missed := solve(claim.given, z3.Not(some(claim.cases)))) is not None:
            raise NotProved(
                f"{claim.label}: no case covers this\n{describe(missed, model.step, claim)}"
            )
        if (found := _counterexample(claim)) is not None:
            raise NotProved(f"{claim.label}: false for this\n{describe(found, model.step, claim)}")
    _can_hold((claim.label, claim.given) for claim in claims)


def refute(theorem: Theorem, model: Model[Any], fault: Fault[Any]) -> None:
    """Find a counterexample to a theorem in a model that has been broken on purpose.

    Raises:
        NotProved: The theorem holds all the same.
        Undecided: The solver gave up.
    """
    if all(_counterexample(claim) is None for claim in theorem.claims(model.broken_by(fault))):
        raise NotProved(f"it still holds if {fault.words}")


def premises(model: Model[Any]) -> Iterator[tuple[str, Kind, Bool]]:
    """Yield each clause of each rule: a label, its kind and its premise."""
    for rule, formula in model.formulas.items():
        for number, clause in enumerate(formula, 1):
            yield f"{rule.__name__}, clause {number}", clause.kind, clause.premise


def satisfy_premises(model: Model[Any]) -> int:
    """Show that every clause applies to some start or legal step, and return how many there are.

    Raises:
        NotProved: A clause never applies.
        Undecided: The solver gave up.
    """
    step = z3.And(model.steps, model.chance)
    wanted = [
        (label, z3.And(model.start if kind is Kind.START else step, premise))
        for label, kind, premise in premises(model)
    ]
    _can_hold(wanted)
    return len(wanted)


def _counterexample(claim: Claim) -> z3.ModelRef | None:
    found = (solve(claim.given, case, z3.Not(claim.then)) for case in claim.cases or [ALWAYS])
    return next((solution for solution in found if solution is not None), None)


def _can_hold(formulas: Iterable[tuple[str, Bool]]) -> None:
    examples: list[z3.ModelRef] = []
    for label, formula in formulas:
        if any(z3.is_true(known.eval(formula, model_completion=True)) for known in examples):
            continue
        if (example := solve(formula)) is None:
            raise NotProved(f"{label}: its premise can never hold")
        examples.append(example)
