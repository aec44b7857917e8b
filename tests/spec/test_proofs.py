"""The prover must fail whenever it should. CI runs the whole proof as a command of its own."""

import subprocess
import sys

import attrs
import pytest
import z3
from click.testing import CliRunner

import hippo_rules
from hippo_rules import spec
from hippo_rules.spec import command, proofs, solver
from hippo_rules.spec.hopp import rules
from hippo_rules.spec.index import THEORIES
from hippo_rules.spec.model import Model, becomes, when
from hippo_rules.spec.proofs import NotProved, satisfy_premises
from hippo_rules.spec.theory import Claim
from tests.spec.model_faults import FAULTS
from tests.spec.model_faults.fault import Fault
from tests.spec.refuting import refute

HOPP = THEORIES["hopp"]


@pytest.fixture
def model():
    return HOPP.model(HOPP.sizes[0])


def prove(theorem, model):
    proofs.prove(theorem.claims(model), model)


def claiming(*claims):
    return attrs.evolve(spec.THEOREMS["hopp.well_formed"], claims=lambda model: claims)


def with_formula(model, rule, formula):
    return Model(model.step, {**model.formulas, rule: formula}, model.invariants)


def run(*arguments):
    return CliRunner().invoke(command.main, ["--jobs", "1", *arguments])


def test_every_rule_has_a_formula_and_a_theorem():
    assert set(spec.FORMULAS) == set(hippo_rules.RULES)
    for rule, formula in spec.FORMULAS.items():
        assert formula.__name__ == rule.partition(".")[2].replace("-", "_")
        assert spec.THEOREMS_BY_RULE[rule]


def test_every_theorem_has_a_fault():
    assert set(FAULTS) == set(spec.THEOREMS)


def test_a_false_claim_comes_with_its_counterexample(model):
    s = model.step
    given = z3.And(model.steps, s.reveals, s.action.slot == 4, s.options.players == 3)
    with pytest.raises(NotProved, match="never caught: false for") as failure:
        prove(claiming(Claim("never caught", given, z3.Not(s.caught))), model)
    lines = [" ".join(line.split()) for line in str(failure.value).splitlines()]
    assert {"players 3", "kind reveal", "slot 4", "after, where it differs:"} <= set(lines)


def test_a_counterexample_to_a_start_shows_no_action(model):
    with pytest.raises(NotProved, match="before:") as failure:
        prove(claiming(Claim("start", model.start, model.step.before.bird == 1)), model)
    assert "action:" not in str(failure.value)


def test_a_counterexample_shows_the_twin(model):
    name = "hopp.legality_is_public"
    with pytest.raises(NotProved, match=r"twin, where it differs:\n    circle"):
        prove(spec.THEOREMS[name], FAULTS[name].planted_in(model))


def test_cases_must_be_exhaustive(model):
    s = model.step
    with pytest.raises(NotProved, match="no case covers"):
        prove(claiming(Claim("hops", model.steps, s.hops, [s.reveals, s.reuses])), model)


def test_every_case_is_tried(model):
    s = model.step
    with pytest.raises(NotProved, match="false for"):
        prove(claiming(Claim("hops", model.steps, s.hops, [s.hops, z3.Not(s.hops)])), model)


def test_an_impossible_premise_proves_nothing(model):
    given = z3.And(model.steps, model.step.places, model.step.caught)
    with pytest.raises(NotProved, match="can never hold"):
        prove(claiming(Claim("empty", given, z3.BoolVal(False))), model)


def test_no_claims_prove_nothing(model):
    with pytest.raises(NotProved, match="claims nothing"):
        prove(claiming(), model)


def test_a_rule_that_never_applies_is_noticed(model):
    s = model.step
    dead = when(z3.And(s.caught, s.places), becomes(s.after.bird, 0))
    with pytest.raises(NotProved, match="refill, clause 2"):
        satisfy_premises(with_formula(model, rules.refill, [*rules.refill(s), dead]))


def test_a_rule_cannot_change_the_past(model):
    rewrites = [when(model.step.caught, becomes(model.step.before.bird, 0))]
    with pytest.raises(ValueError, match=r"before\.bird"):
        satisfy_premises(with_formula(model, rules.refill, rewrites))


def test_a_result_that_is_left_open_is_noticed(model):
    circular = [when(model.step.caught, becomes(model.step.passed, model.step.passed))]
    with pytest.raises(NotProved, match="has one value"):
        prove(spec.THEOREMS["hopp.one_result"], with_formula(model, rules.flip_back, circular))


def test_a_fault_that_goes_unnoticed_is_a_failure(model):
    harmless = Fault("nothing is wrong", rules.refill, lambda s: (s.caught, s.caught))
    with pytest.raises(NotProved, match="still holds if nothing is wrong"):
        refute(spec.THEOREMS["hopp.bird_face_down"], model, harmless)


def test_the_command_prints_a_line_per_theorem():
    names = ["hopp.never_stuck", "hamsters.legality_is_public"]
    line = [sys.executable, "-m", "hippo_rules.spec", "--jobs", "2", *names]
    printed = subprocess.run(line, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line.split()[:2] for line in printed[:-1]] == [["proved", name] for name in names]


def test_the_command_fails_on_a_broken_model_and_goes_on(model, monkeypatch):
    broken = FAULTS["hopp.catch_scores_nothing"].planted_in(model)
    monkeypatch.setattr(HOPP, "model", lambda size: broken)
    result = run("hopp.catch_scores_nothing", "hopp.legality_is_public")
    assert result.exit_code == 1
    assert result.output.startswith("FAILED hopp.catch_scores_nothing at 19 + 9 cards\n")
    assert "\ncounterexample\n" in result.output
    assert "face_up" in result.output
    assert "\nproved hopp.legality_is_public" in result.output


def test_unknown_is_a_failure(monkeypatch):
    monkeypatch.setattr(solver, "RLIMIT", 1000)
    result = run("hamsters.pads_not_shared")
    assert result.exit_code == 1
    assert "the solver gave up" in result.output
    assert "proved" not in result.output


def test_the_command_refuses_an_unknown_name():
    result = run("hopp.nonsense")
    assert result.exit_code == 2
    assert "no game or theorem 'hopp.nonsense'" in result.output


def test_without_z3_the_command_says_how_to_install_it(tmp_path):
    (tmp_path / "z3.py").write_text("raise ModuleNotFoundError(name='z3')")
    command = [sys.executable, "-m", "hippo_rules.spec"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    [line] = done.stderr.splitlines()
    assert (done.returncode, 'pip install "hippo-rules[spec]"' in line) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--engine", "hopp.never_stuck"], "take whole games"),
        (["--large"], "goes with --engine"),
        (["--options", __file__], "takes the name of one game"),
        (["hopp", "--engine", "--options", __file__], "and no --engine"),
    ],
)
def test_the_command_refuses_flags_that_do_not_go_together(arguments, complaint):
    result = run(*arguments)
    assert (result.exit_code, complaint in result.output) == (2, True)
