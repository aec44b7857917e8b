"""Every planted fault is refuted. This is slow, so pytest runs it only if it is named."""

import attrs
import pytest

from hippo_rules.spec.engine.checking import discharge
from hippo_rules.spec.index import THEOREMS, THEORIES
from hippo_rules.spec.proofs import NotProved
from hippo_rules.spec.symbolic.values import Unsupported
from tests import engine_faults
from tests.spec import model_faults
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
