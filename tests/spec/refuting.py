"""Showing that a proof can fail: it has to find the fault that is planted."""

import attrs

from hippo_rules import Withdrawal, hamsters
from hippo_rules.spec import proofs
from hippo_rules.spec.engine import checking
from hippo_rules.spec.engine.replay import case_of, real_state
from hippo_rules.spec.hamsters.variables import Size as Pond
from hippo_rules.spec.hopp.variables import Size as Cards
from hippo_rules.spec.symbolic.values import under

SMALL = {
    "hopp": checking.Scope("hopp", Cards(5, 2, 4), [2]),
    "hamsters": checking.Scope("hamsters", Pond(3), [2]),
}


def refute(theorem, model, fault):
    """Find a counterexample to a theorem in a model that has been broken on purpose."""
    claims = theorem.claims(fault.planted_in(model))
    if all(proofs.counterexample(claim) is None for claim in claims):
        raise proofs.NotProved(f"it still holds if {fault.words}")


@attrs.frozen
class Twins:
    """Two real states, about which a part of the proof says that a seat is told the same."""

    game: object
    part: str
    state: object
    twin: object
    action: object
    inputs: dict

    def disagreements(self):
        return [repr(self.answer(self.state)) != repr(self.answer(self.twin))]

    def answer(self, state):
        game, refused = self.game, "refuse" in self.part
        if self.part == "view":
            return game.view(state, **self.inputs)
        if isinstance(self.action, Withdrawal):
            step = game.legality.why_not_withdraw if refused else game.withdraw
            answer = step(state, self.action.seat)
        else:
            answer = (game.explain if refused else game.apply)(state, self.action)
        return answer if refused else answer.events


def reseeded(twin):
    """Give a twin another seed and another next pond, if its game has those."""
    if not isinstance(twin, hamsters.State):
        return twin
    pond, _ = hamsters.dealing.deal(twin.round + 1, twin.pond_size, twin.options, 1, ())
    return attrs.evolve(twin, seed=1, next_ponds=(pond,))


def part_of(subject, name):
    """Give what makes the obligation of this name."""
    return next(parts[name] for parts in subject.obligations().values() if name in parts)


def expose(subject, fault):
    """Plant a fault, have the proof find a counterexample, and see the faulty engine fail on it."""
    with fault.planted():
        obligation = part_of(subject, fault.part)()
    if (solution := checking.counterexample(subject, obligation)) is None:
        raise proofs.NotProved(f"the proof still holds if {fault.words}")
    # The constructors check a state by the rules, so they get the engine without the fault.
    case = case_of(subject, solution, obligation.inspection.action)
    if obligation.twin:
        twin = reseeded(real_state(subject, solution, obligation.twin, case.state.step))
        inputs = {name: under(solution, it) for name, it in obligation.inspection.inputs.items()}
        case = Twins(subject.game, fault.part, case.state, twin, case.action, inputs)
    with fault.planted():
        assert any(case.disagreements()), "the faulty engine passes the counterexample"
    assert not any(case.disagreements()), "the real engine fails the counterexample"
