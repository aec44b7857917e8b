"""Showing that a proof can fail: it has to find the fault that is planted."""

from hippo_rules.spec import proofs
from hippo_rules.spec.engine import checking
from hippo_rules.spec.hamsters.variables import Size as Pond
from hippo_rules.spec.hopp.variables import Size as Cards

SMALL = {
    "hopp": checking.Scope("hopp", Cards(5, 2, 4), [2]),
    "hamsters": checking.Scope("hamsters", Pond(3), [2]),
}


def refute(theorem, model, fault):
    """Find a counterexample to a theorem in a model that has been broken on purpose."""
    claims = theorem.claims(fault.planted_in(model))
    if all(proofs.counterexample(claim) is None for claim in claims):
        raise proofs.NotProved(f"it still holds if {fault.words}")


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
    case = checking.real_case(subject, solution, obligation)
    with fault.planted():
        assert any(case.disagreements()), "the faulty engine passes the counterexample"
    assert not any(case.disagreements()), "the real engine fails the counterexample"
