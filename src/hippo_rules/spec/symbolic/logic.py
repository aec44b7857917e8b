"""Conditions and numbers: plain bools and ints where they are known, and otherwise Z3 terms.

Z3's Python operators spend most of their time on coercion, so terms are made through its C API.
"""

from collections.abc import Iterable
from typing import Any

import z3

from hippo_rules.spec.terms import Bool, Int, constant

_CONTEXT = z3.main_ctx()


def is_same_term(left: object, right: object) -> bool:
    """Tell whether two values are one object, or one term, which Z3 stores only once."""
    if isinstance(left, z3.ExprRef) and isinstance(right, z3.ExprRef):
        return bool(left.ast.value == right.ast.value)
    return left is right


def all_of(*conditions: Bool) -> Bool:
    """All of the conditions hold."""
    return _connect(z3.Z3_mk_and, conditions, neutral=True)


def any_of(*conditions: Bool) -> Bool:
    """At least one of the conditions holds."""
    return _connect(z3.Z3_mk_or, conditions, neutral=False)


def negation(condition: Bool) -> Bool:
    """The condition does not hold."""
    if isinstance(condition, bool):
        return not condition
    return z3.BoolRef(z3.Z3_mk_not(_CONTEXT.ref(), condition.ast), _CONTEXT)


def either(condition: Bool, then: Bool, otherwise: Bool) -> Bool:
    """`then` if the condition holds, else `otherwise`."""
    if is_same_term(then, otherwise):
        return then
    return any_of(all_of(condition, then), all_of(negation(condition), otherwise))


def agree(left: Bool, right: Bool) -> Bool:
    """Both conditions hold, or neither does."""
    return is_same_term(left, right) or either(left, right, negation(right))


def number_if(condition: Bool, then: Int, otherwise: Int) -> Int:
    """The number `then` if the condition holds, else `otherwise`."""
    if isinstance(condition, bool) or is_same_term(then, otherwise):
        return otherwise if condition is False else then
    branches = constant(None, then), constant(None, otherwise)
    chosen = z3.Z3_mk_ite(_CONTEXT.ref(), condition.ast, *(branch.ast for branch in branches))
    return z3.ArithRef(chosen, _CONTEXT)


def how_many(conditions: Iterable[Bool]) -> Int:
    """The number of conditions that hold."""
    ones = [number_if(condition, 1, 0) for condition in conditions if condition is not False]
    return len(ones) if all(isinstance(one, int) for one in ones) else z3.Sum(ones)


def at_least(conditions: Iterable[Bool]) -> list[Bool]:
    """Whether at least 1, 2, 3 and so on of the conditions hold. Z3 compares these without sums."""
    marks: list[Bool] = []
    for condition in conditions:
        pairs = zip([*marks, False], [True, *marks], strict=True)
        marks = [any_of(mark, all_of(condition, one_less)) for mark, one_less in pairs]
    return marks


def _connect(make: Any, conditions: Iterable[Bool], *, neutral: bool) -> Bool:
    terms = {}
    for condition in conditions:
        if not isinstance(condition, bool):
            terms[condition.ast.value] = condition
        elif condition is not neutral:
            return condition
    if len(terms) < 2:
        return next(iter(terms.values()), neutral)
    operands = (z3.Ast * len(terms))(*(term.ast for term in terms.values()))
    return z3.BoolRef(make(_CONTEXT.ref(), len(terms), operands), _CONTEXT)
