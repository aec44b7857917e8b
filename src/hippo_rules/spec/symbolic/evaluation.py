"""From a symbolic value back to a plain one."""

from __future__ import annotations

from typing import Any

import z3

from hippo_rules.spec.symbolic.values import Bits, Choice, Items, List, Record, Value, simplest
from hippo_rules.spec.terms import read


def under(solution: z3.ModelRef, value: Value) -> Any:
    """Give the plain value that a symbolic one has in a solution."""
    match value:
        case z3.ExprRef():
            return read(solution, value)
        case Choice(options):
            [chosen] = [option for guard, option in options if under(solution, guard)]
            return under(solution, chosen)
        case Bits(bits):
            return simplest(Bits([under(solution, bit) for bit in bits]))
        case Record(kind, fields):
            return kind(**{name: under(solution, field) for name, field in fields.items()})
        case List(items):
            return under(solution, items)
        case Items(kind, entries):
            present = [item for guard, item in entries if under(solution, guard)]
            return getattr(kind, "_make", kind)(under(solution, item) for item in present)
    return value
