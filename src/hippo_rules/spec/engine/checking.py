"""Having the solver discharge a duty, and showing a counterexample if it cannot."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable

import z3

from hippo_rules.core.errors import InvalidSetup
from hippo_rules.spec.clauses import ALWAYS
from hippo_rules.spec.engine.duties import Duty, Subject
from hippo_rules.spec.engine.faults import EngineFault
from hippo_rules.spec.engine.replay import Case, case_of
from hippo_rules.spec.proofs import NotProved
from hippo_rules.spec.solver import Session, solve
from hippo_rules.spec.symbolic.logic import any_of, as_term
from hippo_rules.spec.symbolic.values import under
from hippo_rules.spec.terms import Bool, read

_CELL = re.compile(r"(?<!events)(\[\d+])+(?= is)")
"""The place of a cell in its row or grid, as the reason for a failure names it."""


def discharge(subject: Subject, make: Callable[[], Duty]) -> None:
    """Prove that nothing in a duty can fail in a valid state.

    Raises:
        NotProved: With a counterexample, or because the premise can never hold.
        Undecided: The solver gave up.
        Unsupported: The interpreter cannot follow the source.
    """
    duty = make()
    if (solution := _counterexample(subject, duty)) is None:
        return
    reason = next(why for failed, why in duty.inspection.failures if under(solution, failed))
    try:
        case = case_of(subject, solution, duty.inspection.action)
    except InvalidSetup as error:
        table = read(solution, subject.s.before)
        raise NotProved(f"{reason}\ncounterexample\n  {table}\n  is refused: {error}") from None
    raise NotProved(f"{reason}\n{_report(case)}")


def expose(subject: Subject, fault: EngineFault) -> None:
    """Plant a fault, have the proof find a counterexample, and see the faulty engine fail on it.

    Raises:
        NotProved: The fault went unnoticed, or the counterexample does not show it.
    """
    with fault.planted():
        parts = {
            name: make for duties in subject.duties().values() for name, make in duties.items()
        }
        duty = parts[fault.part]()
    if (solution := _counterexample(subject, duty)) is None:
        raise NotProved(f"the proof still holds if {fault.words}")
    # The constructors check a state by the rules, so they get the engine without the fault.
    case = case_of(subject, solution, duty.inspection.action)
    with fault.planted():
        shows = any(case.disagreements())
    if not shows or any(case.disagreements()):
        raise NotProved(f"this does not show that {fault.words}\n{_report(case)}")


def _counterexample(subject: Subject, duty: Duty) -> z3.ModelRef | None:
    session, model = Session(duty.given), subject.model
    if session.solve() is None:
        raise NotProved("its premise can never hold")
    questions: defaultdict[str, list[Bool]] = defaultdict(list)
    for failed, why in duty.inspection.failures:
        questions[why if subject.cell_by_cell else _CELL.sub("", why)].append(failed)

    # The tallies would slow the proof down, but a counterexample needs them to be a real state.
    playable = z3.And(model.valid, z3.Implies(model.legal, z3.And(model.effects, model.chance)))
    for question, failures in questions.items():
        fails = as_term(any_of(*failures))
        if session.solve(fails) is not None:
            for wish in (subject.telling, ALWAYS):
                if (solution := solve(duty.given, playable, fails, wish)) is not None:
                    return solution
            raise NotProved(f"{question}, though in no valid state: a lemma is missing")
        session.assume(z3.Not(fails))
    return None


def _report(case: Case) -> str:
    try:
        found = list(case.disagreements())
    except Exception as error:
        found = [f"it raises {error!r}"]
    found = found or ["it agrees with the spec here, so the fault may lie in the proof"]
    lines = [f"state = {case.state!r}", f"action = {case.action!r}"]
    return "\n  ".join(["counterexample", *lines, *(f"on the engine: {line}" for line in found)])
