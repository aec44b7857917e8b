"""Every planted fault is refuted. This is slow, so pytest runs it only if it is named."""

import attrs
import pytest

from hippo_rules.core import bitsets
from hippo_rules.spec.engine.checking import LARGE_TABLES, discharge
from hippo_rules.spec.index import THEOREMS, THEORIES
from hippo_rules.spec.proofs import NotProved
from hippo_rules.spec.symbolic.values import Unsupported
from tests import engine_faults
from tests.spec import model_faults, secrecy_faults
from tests.spec.refuting import SMALL, expose, part_of, refute


@pytest.mark.parametrize(
    ("name", "fault"),
    [*model_faults.FAULTS.items(), *model_faults.OF_WITHDRAWAL],
    ids=lambda part: getattr(part, "words", part),
)
def test_a_theorem_is_false_in_its_broken_model(name, fault):
    theory = THEORIES[name.partition(".")[0]]
    refute(THEOREMS[name], theory.model(theory.sizes[0]), fault)


@pytest.mark.parametrize("fault", engine_faults.FAULTS, ids=lambda fault: fault.words)
def test_a_mistake_in_a_rule_is_refuted_and_replayed(fault):
    scope = attrs.evolve(SMALL[fault.rule.partition(".")[0]], players=[fault.players])
    expose(*scope.subjects(), fault)


@pytest.mark.parametrize(
    ("fault", "says"), engine_faults.SLIPS, ids=[fault.words for fault, _ in engine_faults.SLIPS]
)
def test_a_mistake_of_another_kind_fails_the_proof_for_its_own_reason(fault, says):
    [subject] = attrs.evolve(SMALL[fault.rule], players=[fault.players]).subjects()
    with fault.planted(), pytest.raises((NotProved, Unsupported), match=says):
        discharge(subject, part_of(subject, fault.part))


@pytest.mark.parametrize("fault", secrecy_faults.LEAKS, ids=lambda fault: fault.words)
def test_a_leak_is_refuted_and_replayed(fault):
    expose(*attrs.evolve(SMALL[fault.rule], players=[fault.players]).subjects(), fault)


@pytest.mark.parametrize("fault", secrecy_faults.PHYSICAL, ids=lambda fault: fault.words)
def test_a_slip_of_a_physical_game_is_refuted_and_replayed(fault):
    expose(*attrs.evolve(SMALL[fault.rule], physical=True).subjects(), fault)


@pytest.mark.parametrize(
    ("fault", "told"), secrecy_faults.SHARED, ids=lambda part: getattr(part, "words", "")
)
def test_a_leak_that_the_spec_shares_is_refuted_and_replayed(fault, told, monkeypatch):
    [subject] = SMALL[fault.rule].subjects()
    events = subject.mapping.events
    monkeypatch.setattr(subject.mapping, "events", lambda run: [told(run.s), *events(run)])
    expose(subject, attrs.evolve(fault, part="the events of twins"))


@pytest.mark.parametrize("fault", secrecy_faults.USES, ids=lambda fault: fault.words)
def test_a_use_of_the_seed_or_a_later_pond_fails_with_its_line(fault):
    [subject] = SMALL[fault.rule].subjects()
    use = r"secrecy_faults\.py:\d+: .* a use of the (seed|arranged ponds)"
    with fault.planted(), pytest.raises(Unsupported, match=use):
        discharge(subject, part_of(subject, fault.part))


def test_a_slip_in_the_bit_tables_of_the_large_pond_is_refuted(monkeypatch):
    monkeypatch.setattr(bitsets, "_FIVE_RUNS", bitsets._FIVE_RUNS + 1)
    subject = LARGE_TABLES.subjects()[0]
    with pytest.raises(NotProved, match="the list of legal actions"):
        discharge(subject, part_of(subject, *LARGE_TABLES.only))
