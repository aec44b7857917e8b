"""Having the solver discharge the obligations at each size, or show a counterexample."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

import attrs
import z3

from hippo_rules.spec.engine import physical, secrecy
from hippo_rules.spec.engine.obligations import Obligation, Subject
from hippo_rules.spec.engine.replay import case_of, real_state
from hippo_rules.spec.hamsters.variables import Size as Pond
from hippo_rules.spec.hopp.variables import Size as Cards
from hippo_rules.spec.index import THEORIES
from hippo_rules.spec.model import ALWAYS
from hippo_rules.spec.proofs import NotProved
from hippo_rules.spec.solver import Session, solve
from hippo_rules.spec.symbolic.logic import any_of
from hippo_rules.spec.symbolic.values import under
from hippo_rules.spec.terms import Bool, constant, read

DEALT: dict[str, type[Subject]] = {"hopp": secrecy.HoppTwins, "hamsters": secrecy.HamstersTwins}
_PHYSICAL = {"hopp": physical.PhysicalHopp, "hamsters": physical.PhysicalHamsters}


@attrs.frozen
class Scope:
    """A game at one size, for some numbers of players. A physical one has a proof of its own."""

    game: str
    size: Hashable
    players: Sequence[int]
    physical: bool = False
    only: Sequence[str] = ()  # The lines of the report, if they are not all to be proved.

    def __str__(self) -> str:
        fewest, most = self.players[0], self.players[-1]
        return f"{self.size}, {fewest if fewest == most else f'{fewest} to {most}'} players"

    def subjects(self) -> list[Subject]:
        """Give the engine beside its model, for each number of players."""
        model = THEORIES[self.game].model(self.size)
        kind: Any = (_PHYSICAL if self.physical else DEALT)[self.game]
        return [kind(model, players) for players in self.players]


USUAL = (
    Scope("hopp", Cards(), range(2, 5)),
    Scope("hamsters", Pond(5), range(2, 5)),
    Scope("hamsters", Pond(3), range(5, 7)),
    Scope("hopp", Cards(5, 2, 4), range(2, 5), physical=True),
    Scope("hamsters", Pond(3), range(2, 4), physical=True),
)
LARGE = Scope("hamsters", Pond(7), range(5, 7))
LARGE_TABLES = attrs.evolve(LARGE, only=["legal_actions"])
"""The quick part of `LARGE`. No smaller pond reaches the last tables of `core.bitsets`."""


def discharge(subject: Subject, make: Callable[[], Obligation]) -> None:
    """Prove that nothing in an obligation can fail in a valid state.

    Raises:
        NotProved: With a counterexample, or because the premise can never hold.
        Undecided: The solver gave up.
        Unsupported: The interpreter cannot follow the source.
    """
    obligation = make()
    if (solution := counterexample(subject, obligation)) is None:
        return
    reason = obligation.inspection.first_failure(solution)
    lines = _replayed(subject, solution, obligation)
    raise NotProved(f"{reason}\n" + "\n  ".join(["counterexample", *lines]))


def counterexample(subject: Subject, obligation: Obligation) -> z3.ModelRef | None:
    """Return a valid step in which something fails, or `None` if it is proved that none does."""
    given, run, real, _ = obligation
    session, model = Session(given), subject.model
    if session.solve() is None:
        raise NotProved("its premise can never hold")
    reasons: dict[str, int] = {}
    questions: defaultdict[int, list[Bool]] = defaultdict(list)
    for failed, why in run.failures:
        questions[reasons.setdefault(why, len(reasons)) // run.at_once].append(failed)

    # The auxiliary invariants would slow the proof down, but only they make a real state.
    playable = z3.And(model.valid, z3.Implies(model.legal, z3.And(model.effects, model.chance)))
    for failures in questions.values():
        fails = constant(None, any_of(*failures))
        if (found := session.solve(fails)) is not None:
            # A new deal would hide a fault in the old pond, so a step without one is preferred.
            for wish in (z3.Not(subject.s.deals), ALWAYS):
                if (solution := solve(given, playable, real, fails, wish)) is not None:
                    return solution
            raise NotProved(f"{run.first_failure(found)}, in no valid state: a lemma is missing")
        session.assume(z3.Not(fails))
    return None


def _replayed(subject: Subject, solution: z3.ModelRef, obligation: Obligation) -> Iterator[str]:
    """Describe a counterexample. The engine is faulty, so any call of it may raise anything."""
    yield from (f"{k} = {under(solution, v)}" for k, v in obligation.inspection.inputs.items())
    try:
        case = case_of(subject, solution, obligation.inspection.action)
        twin = obligation.twin and real_state(subject, solution, obligation.twin, case.state.step)
    except Exception as error:
        for name in ("options", "before", "action"):
            yield f"{name} = {read(solution, getattr(subject.s, name))}"
        yield f"on the engine: building these values raises {error!r}"
        return
    yield from (f"state = {case.state!r}", f"action = {case.action!r}")
    if twin:
        yield f"twin = {twin!r}"
        return
    try:
        found = list(case.disagreements()) or ["this step alone does not show the difference"]
    except Exception as error:
        found = [f"it raises {error!r}"]
    yield from (f"on the engine: {line}" for line in found)
