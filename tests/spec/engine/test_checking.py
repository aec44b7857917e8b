"""The engine's proof must fail whenever it should. CI runs all of it as a command of its own."""

import signal

import attrs
import pytest
import z3
from click.testing import CliRunner

import hippo_rules
from hippo_rules import hamsters, hopp
from hippo_rules.core import results
from hippo_rules.hamsters import transitions
from hippo_rules.hopp.refusals import GAME_OVER
from hippo_rules.spec import command, solver
from hippo_rules.spec.engine.checking import Scope, discharge
from hippo_rules.spec.engine.obligations import Obligation
from hippo_rules.spec.hopp.variables import Size
from hippo_rules.spec.proofs import NotProved
from hippo_rules.spec.symbolic.values import Unsupported
from tests.engine_faults import FAULTS, EngineFault
from tests.spec.refuting import SMALL, expose, part_of


def check(game, part):
    [subject] = SMALL[game].subjects()
    discharge(subject, part_of(subject, part))


def planted(module, name, wrong):
    return EngineFault("", "", "", module, name, wrong).planted()


def fault_of(rule):
    return next(fault for fault in FAULTS if fault.rule == rule)


@pytest.fixture
def run(monkeypatch):
    """The command, on the smallest game."""
    monkeypatch.setattr(command, "USUAL", [Scope("hopp", Size(3, 1, 2), [2])])
    return lambda: CliRunner().invoke(command.main, ["--engine", "hopp", "--jobs", "1"])


def test_every_rule_has_a_planted_fault():
    assert {fault.rule for fault in FAULTS} == set(hippo_rules.RULES)


def test_the_command_prints_a_line_per_function(run):
    result = run()
    assert result.exit_code == 0
    names = "new_game explain legal_actions apply withdraw outcome view"
    assert result.output.splitlines()[1:-1] == [
        f"proved hopp.engine.{name} (3 + 1 cards, 2 players)"
        for name in [*names.split(), "refusal_secrecy", "event_secrecy"]
    ]


def test_a_counterexample_is_a_real_state_that_is_replayed(run):
    with planted(hopp.rules, "next_seat", lambda real, seat, *rest: seat):
        result = run()
    assert result.exit_code == 1
    state, action, replay = result.output.partition("\ncounterexample\n")[2].splitlines()[:3]
    found = {}
    exec(f"{state.strip()}\n{action.strip()}", vars(hopp).copy(), found)
    mover = found["state"].to_move
    assert replay == f"  on the engine: apply gives to_move={mover}, the spec says {1 - mover}"
    assert hopp.apply(found["state"], found["action"]).state.to_move == 1 - mover


def test_unknown_is_a_failure(run, monkeypatch):
    monkeypatch.setattr(solver, "RLIMIT", 1)
    result = run()
    assert (result.exit_code, "proved" in result.output) == (1, False)
    assert "the solver gave up" in result.output


def test_source_that_cannot_be_followed_is_a_failure(run):
    with planted(hopp.rules, "points_won", lambda real, passed, *rest: len(passed) / 1):
        result = run()
    assert result.exit_code == 1
    assert f"{__file__}:" in result.output
    assert "the interpreter does not support the expression len(passed) / 1" in result.output


def test_an_engine_that_stops_the_proof_itself_is_a_failure_too(run, monkeypatch):
    monkeypatch.delattr(hopp.rules, "take_penalty")
    result = run()
    assert result.exit_code == 1
    assert "part: apply place\n  the proof was stopped by AttributeError(" in result.output
    assert "checks passed" in result.output.splitlines()[-1]


def test_the_command_gives_ctrl_c_back_to_python(run):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    run()
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def test_an_exception_is_found_and_replayed():
    with (
        planted(hopp.rules, "catch_ends_game", lambda real, pile: pile[0] == 0),
        pytest.raises(NotProved, match=r"(?s)no such index.*on the engine: it raises IndexError"),
    ):
        check("hopp", "apply reveal")


def test_the_trapped_hamster_with_twelve_flowers():
    fault = fault_of("hamsters.trapped")
    with fault.planted(), pytest.raises(NotProved, match="apply gives hamsters=") as failure:
        check("hamsters", fault.part)
    assert "banked is not the spec's" in str(failure.value)


def test_a_stage_must_be_handed_the_state_that_its_part_is_about():
    def forgetful(real, state, seat):
        return transitions._pass_turn(transitions.changed(state, round=1), seat)

    with planted(transitions, "_board_exit", forgetful), pytest.raises(NotProved, match="round is"):
        check("hamsters", "apply leave")


def test_a_later_stage_may_not_read_what_its_part_leaves_open():
    def nosy(real, state, cause):
        return real(state, cause if state.moves_left else "hippo")

    with planted(transitions, "_round_end", nosy), pytest.raises(Unsupported, match="leaves open"):
        check("hamsters", "the round's end")


def test_joining_two_stages_must_keep_every_event(monkeypatch):
    def cutting(events, rest):
        return results.done(rest.state, events + rest.events[:6])

    monkeypatch.setattr("hippo_rules.spec.engine.hamsters.obligations.after", cutting)
    with pytest.raises(NotProved, match="the length of what is handed back"):
        check("hamsters", "the later events")


def test_every_pad_that_can_be_named_is_covered():
    def lenient(real, state, action):
        return None if action.pad == hamsters.Pad(98, 25) else real(state, action)

    with planted(hamsters, "explain", lenient), pytest.raises(NotProved, match="row=98, column=25"):
        check("hamsters", "explain peek")


@pytest.mark.parametrize(
    ("wrong", "part"),
    [
        (
            lambda real, state, seat: None if state.to_move is None else real(state, seat),
            "refuse withdraw",
        ),
        (
            lambda real, state, seat: None if seat in state.withdrawn else real(state, seat),
            "refuse withdraw",
        ),
        (lambda real, state, seat: real(state, seat) or (seat == 1 and GAME_OVER()), "withdraw"),
    ],
    ids=["after the end", "twice", "never seat 1"],
)
def test_a_withdrawal_is_refused_just_when_the_spec_forbids_it(wrong, part):
    [subject] = attrs.evolve(SMALL["hopp"], players=[3]).subjects()
    where = hopp.transitions, "why_not_withdraw"
    expose(subject, EngineFault("", "", part, *where, wrong))


def test_a_withdrawal_is_no_legal_action():
    def offers(real, state):
        return (*real(state), hippo_rules.Withdrawal(0)) if state.to_move == 0 else real(state)

    with planted(hopp, "legal_actions", offers), pytest.raises(NotProved, match="no action of"):
        check("hopp", "legal_actions")


def test_an_impossible_premise_proves_nothing():
    [subject] = SMALL["hopp"].subjects()
    never = z3.And(subject.steps, subject.s.places, subject.s.caught)
    with pytest.raises(NotProved, match="can never hold"):
        discharge(subject, lambda: Obligation(never, subject.inspection()))


def test_a_kind_of_action_without_a_part_is_noticed(monkeypatch):
    monkeypatch.setattr(type(*SMALL["hopp"].subjects()), "kinds", ("place", "reveal"))
    [subject] = SMALL["hopp"].subjects()
    with pytest.raises(NotProved, match="no part covers this action"):
        discharge(subject, subject.obligations()["apply"]["the kinds"])


def test_a_fault_that_no_longer_bites_is_a_failure():
    harmless = attrs.evolve(fault_of("hopp.setup"), wrong=lambda real, *given: real(*given))
    with pytest.raises(NotProved, match="still holds if seat 0 starts"):
        expose(*SMALL["hopp"].subjects(), harmless)
