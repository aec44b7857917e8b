"""The checks that the command runs. Each gives a line of its report, or raises."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import NamedTuple

from hippo_rules.spec.catalogue import FAULTS, THEOREMS, THEORIES
from hippo_rules.spec.engine import faults
from hippo_rules.spec.engine.checking import discharge, expose
from hippo_rules.spec.engine.duties import FUNCTIONS
from hippo_rules.spec.engine.scopes import SMALL, Scope
from hippo_rules.spec.proofs import NotProved, prove, prove_claims, refute, satisfy_premises
from hippo_rules.spec.solver import Undecided
from hippo_rules.spec.symbolic.values import Unsupported

Check = Callable[[], str]


class Result(NamedTuple):
    """How a check went."""

    passed: bool
    report: str
    cpu_seconds: float


class _Failed(Exception):
    """Holds the whole report of a check that did not pass."""


def timed(check: Check) -> Result:
    """Run a check."""
    started = time.process_time()
    try:
        passed, report = True, check()
    except _Failed as failure:
        passed, report = False, str(failure)
    return Result(passed, report, time.process_time() - started)


def of_the_spec(name: str) -> Check:
    """Give the check of a theorem, or for a game's name that of the premises of its rules."""
    return partial(_theorem if name in THEOREMS else _premises, name)


def of_the_engine(scope: Scope) -> list[Check]:
    """Give the checks that prove an engine in one scope."""
    return [partial(_lemmas, scope), *(partial(_function, scope, name) for name in FUNCTIONS)]


def of_planted_faults(game: str) -> list[Check]:
    """Give the checks that the proof of an engine finds each planted fault."""
    numbered = enumerate(faults.FAULTS)
    return [partial(_planted, n) for n, fault in numbered if fault.rule.startswith(f"{game}.")]


@contextmanager
def _checking(what: str) -> Iterator[None]:
    try:
        yield
    except (NotProved, Undecided, Unsupported) as error:
        raise _Failed(f"FAILED {what}\n  {error}") from None


def _theorem(name: str) -> str:
    theory = THEORIES[name.partition(".")[0]]
    for size in theory.sizes:
        with _checking(f"{name} at {size}"):
            prove(THEOREMS[name], theory.model(size))
    with _checking(f"{name} on its broken model"):
        refute(THEOREMS[name], theory.model(theory.sizes[0]), FAULTS[name])
    return f"proved {name} ({', '.join(map(str, theory.sizes))}); refuted if {FAULTS[name].words}"


def _premises(game: str) -> str:
    theory = THEORIES[game]
    for size in theory.sizes:
        with _checking(f"{game} at {size}"):
            clauses = satisfy_premises(theory.model(size))
    sizes = ", ".join(map(str, theory.sizes))
    return f"satisfiable: the premises of all {clauses} clauses of {game} ({sizes})"


def _lemmas(scope: Scope) -> str:
    subject, name = scope.subjects()[0], f"{scope.game}.engine.lemmas"
    with _checking(f"{name} at {scope.size}"):
        prove_claims([*chain(*subject.lemmas())], subject.model)
    return f"proved {name} ({scope.size})"


def _function(scope: Scope, function: str) -> str:
    name = f"{scope.game}.engine.{function}"
    for subject in scope.subjects():
        for part, make in subject.duties()[function].items():
            with _checking(f"{name} at {scope.size}, {subject.players} players, part: {part}"):
                discharge(subject, make)
    return f"proved {name} ({scope})"


def _planted(number: int) -> str:
    fault = faults.FAULTS[number]
    [subject] = SMALL[fault.rule.partition(".")[0]].subjects()
    with _checking(f"the fault planted in {fault.rule}"):
        expose(subject, fault)
    return f"refuted and replayed if {fault.words} ({fault.rule})"
