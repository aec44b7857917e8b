"""A solver's values as text that a person can read."""

from __future__ import annotations

import textwrap
from itertools import groupby
from typing import Any

import z3

from hippo_rules.spec.model import Variables
from hippo_rules.spec.terms import Bool, read
from hippo_rules.spec.theory import Claim

_LONG_RUN = 6


def describe(solution: z3.ModelRef, step: Variables, claim: Claim) -> str:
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
