"""The formulas and theorems of both games, looked up by name or by rule id."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from hippo_rules.spec.hamsters.theorems import HAMSTERS
from hippo_rules.spec.hopp.theorems import HOPP
from hippo_rules.spec.model import Formula
from hippo_rules.spec.theory import Theorem, Theory

THEORIES: Mapping[str, Theory[Any]] = {"hopp": HOPP, "hamsters": HAMSTERS}

FORMULAS: Mapping[str, Callable[[Any], Formula]] = MappingProxyType(HOPP.rules | HAMSTERS.rules)
"""Each rule id's formula function."""

THEOREMS: Mapping[str, Theorem] = MappingProxyType({**HOPP.theorems, **HAMSTERS.theorems})
"""Each theorem by name, in the order of the proof run."""

THEOREMS_BY_RULE: Mapping[str, tuple[Theorem, ...]] = MappingProxyType(
    {rule: tuple(t for t in THEOREMS.values() if rule in t.rules) for rule in FORMULAS}
)
"""The theorems that bear on each rule id."""
