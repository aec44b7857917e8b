"""Proving a theorem, checking that the proof is not an empty one, and showing a counterexample."""

import textwrap
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import z3

from hippo_rules.spec.model import ALWAYS, Kind, Model
from hippo_rules.spec.seats import Variables
from hippo_rules.spec.solver import solve
from hippo_rules.spec.terms import Bool, read, some
from hippo_rules.spec.theory import Claim

_LONG_RUN = 6


class NotProved(Exception):
    """A check failed. The message says which, with a counterexample if there is one."""


def prove(made: Iterable[Claim], model: Model[Any]) -> None:
    """Prove the claims that are made of a model, from premises that can hold.

    Raises:
        NotProved: A claim is false or empty, or its cases leave something out.
        Undecided: The solver gave up.
    """
    if not (claims := list(made)):
        raise NotProved("it claims nothing")
    for claim in claims:
        if claim.cases and (missed := solve(claim.given, z3.Not(some(claim.cases)))) is not None:
            raise NotProved(
                f"{claim.label}: no case covers this\n{_describe(missed, model.step, claim)}"
            )
        if (found := counterexample(claim)) is not None:
            raise NotProved(f"{claim.label}: false for this\n{_describe(found, model.step, claim)}")
    _can_hold((claim.label, claim.given) for claim in claims)


def satisfy_premises(model: Model[Any]) -> int:
    """Show that every clause applies to some start or legal step, and return how many there are.

    Raises:
        NotProved: A clause never applies.
        Undecided: The solver gave up.
    """
    setting = dict.fromkeys(Kind, z3.And(model.steps, model.chance)) | {Kind.START: model.start}
    wanted = [
        (f"{rule.__name__}, clause {n}", z3.And(setting[clause.kind], clause.premise))
        for rule, formula in model.formulas.items()
        for n, clause in enumerate(formula, 1)
    ]
    _can_hold(wanted)
    return len(wanted)


def counterexample(claim: Claim) -> z3.ModelRef | None:
    """Return values for which a claim is false, or `None` if it is proved."""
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


def _describe(solution: z3.ModelRef, step: Variables, claim: Claim) -> str:
    """Return the options, state, action and changes with which a claim fails."""
    before = read(solution, step.before)
    parts = {"options": read(solution, step.options), "before": before}
    both = z3.And(claim.given, claim.then)
    if _mentions(both, step.action.kind):
        parts["action"] = read(solution, step.action)
    if _mentions(both, step.after.phase):
        parts["after, where it differs"] = _differences(read(solution, step.after), before)
        parts["outcome"] = read(solution, step.outcome)
    if claim.twin is not None:
        parts["twin, where it differs"] = _differences(read(solution, claim.twin), before)

    lines = ["counterexample"]
    for title, fields in parts.items():
        lines.append(f"  {title}:")
        for name, value in fields.items():
            indent = f"    {name:<20}"
            lines += textwrap.wrap(
                _show(value), 96, initial_indent=indent, subsequent_indent=" " * len(indent)
            )
    return "\n".join(lines)


def _mentions(formula: Bool, variable: z3.ExprRef) -> bool:
    return not z3.substitute(formula, (variable, z3.FreshConst(variable.sort()))).eq(formula)


def _differences(new: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in new.items() if value != old[name]}


def _show(value: object) -> str:
    """Show a row of bools as the set of its true places, and shorten long runs."""
    if not isinstance(value, list):
        return str(value)
    if isinstance(value[0], bool):
        return "{" + ", ".join(str(place) for place, holds in enumerate(value) if holds) + "}"
    runs = [(text, len(list(run))) for text, run in groupby(map(_show, value))]
    shown = (f"{text} ({n} times)" if n >= _LONG_RUN else ", ".join([text] * n) for text, n in runs)
    return f"[{', '.join(shown)}]"
