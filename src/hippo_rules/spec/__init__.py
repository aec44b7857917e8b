"""Formal specs of both games: transition relations in Z3, and theorems about them.

`python -m hippo_rules.spec` proves the theorems, and with `--engine` that the installed engines
follow the models. It needs the extra `spec`. `prove` proves the theorems at the size of your house
rules, and `find_position` makes a position to order.

Three mappings lead from a rule to its part of the spec:

- `FORMULAS[rule_id]` is the rule's formula function, named by the id with underscores.
  `inspect.getsource` gives its text.
- `THEOREMS_BY_RULE[rule_id]` holds the theorems that bear on the rule.
- `THEOREMS[name]` is a `Theorem`, with its `name`, `words`, `rules` and its `anchor` in the docs.
"""

import sys

from hippo_rules.core.errors import MissingExtra, needs_extra

try:
    with needs_extra("spec"):
        from hippo_rules.spec.index import FORMULAS, THEOREMS, THEOREMS_BY_RULE
        from hippo_rules.spec.requests import Position, Proof, find_position, prove
        from hippo_rules.spec.solver import Undecided
        from hippo_rules.spec.theory import Theorem
except MissingExtra as error:
    # `python -m` imports this package before `__main__`, which cannot catch the error itself.
    if sys.argv[0] == "-m" and __name__ in sys.orig_argv:
        raise SystemExit(f"Error: {error}") from None
    raise

__all__ = [
    "FORMULAS",
    "THEOREMS",
    "THEOREMS_BY_RULE",
    "Position",
    "Proof",
    "Theorem",
    "Undecided",
    "find_position",
    "prove",
]
