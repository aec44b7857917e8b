"""Theorems at the size of house rules, and positions made to order."""

import pytest
import z3
from click.testing import CliRunner

from hippo_rules import InvalidSetup, hamsters, hopp, spec
from hippo_rules.spec import command, solver
from hippo_rules.spec.hamsters import variables as v
from hippo_rules.spec.hopp.variables import Size
from hippo_rules.spec.index import THEORIES
from hippo_rules.spec.terms import count
from tests.spec.model_faults import FAULTS

TINY = hopp.Options(deck=[1, 1, 2], circle_size=3)


def run_with(tmp_path, game, text):
    (file := tmp_path / "house.toml").write_text(text, encoding="utf-8")
    return CliRunner().invoke(command.main, [game, "--options", str(file)])


def test_the_smallest_game_is_proved_in_its_own_words():
    proofs = {proof.name: proof for proof in spec.prove(hopp, options=TINY)}
    assert list(proofs) == [name for name in spec.THEOREMS if name.startswith("hopp.")]
    assert {(p.verdict, p.size, p.reason) for p in proofs.values()} == {
        ("proved", "3 + 0 cards", "")
    }
    assert "at most 3 turns" in proofs["hopp.length_bounded"].words
    assert "at most 199 turns" in spec.THEOREMS["hopp.length_bounded"].words


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        (None, {"5x5", "7x7"}),
        (hamsters.Options(pond_size=3), {"3x3"}),
        (hamsters.Options(deck={"lotus": 30}), {"5x5"}),
        (hamsters.Options(first_seat=4), {"7x7"}),
    ],
)
def test_an_undecided_invariant_leaves_every_pond_undecided(options, sizes, monkeypatch):
    monkeypatch.setattr(solver, "RLIMIT", 1)
    first, second, *_ = proofs = spec.prove("hamsters", options=options)
    assert {(proof.verdict, proof.size) for proof in proofs} == {("undecided", s) for s in sizes}
    assert "the solver gave up" in first.reason
    assert second.reason == "it assumes hamsters.well_formed, which is not proved"


def test_a_false_theorem_comes_with_its_counterexample(monkeypatch):
    broken = FAULTS["hopp.seats_take_turns"].planted_in(THEORIES["hopp"].model(Size(3, 0, 2)))
    monkeypatch.setattr(THEORIES["hopp"], "model", lambda size: broken)
    [failed] = [proof for proof in spec.prove("hopp", options=TINY) if proof.verdict != "proved"]
    assert (failed.name, failed.verdict) == ("hopp.seats_take_turns", "failed")
    assert "\ncounterexample\n" in failed.reason


def test_the_command_proves_a_file_of_house_rules(tmp_path):
    result = run_with(tmp_path, "hopp", "deck = [1, 1, 2, 2]\ncircle_size = 3\n")
    assert result.exit_code == 0
    assert "proved hopp.length_bounded (3 + 1 cards): A game has at most 7 turns" in result.output


def test_the_command_fails_on_what_is_undecided(tmp_path, monkeypatch):
    monkeypatch.setattr(solver, "RLIMIT", 1)
    result = run_with(tmp_path, "hopp", "deck = [1, 1, 2, 2]\ncircle_size = 3\n")
    assert result.exit_code == 1
    assert result.output.startswith("undecided hopp.well_formed (3 + 1 cards)")


@pytest.mark.parametrize(
    ("game", "text", "complaint"),
    [
        ("hopp", "circle_size = 30", "circle_size: expected"),
        ("hamsters", "first_seat = 5\ndeck = {lotus = 30}", "to fill a 7 by 7 pond"),
    ],
)
def test_the_command_names_what_is_wrong_in_the_file(tmp_path, game, text, complaint):
    result = run_with(tmp_path, game, text)
    assert (result.exit_code, complaint in result.output) == (2, True)


def test_a_position_with_a_catch():
    state, action = spec.find_position("hopp", lambda s: s.caught, players=2)
    assert (state.players, state.options) == (2, hopp.Options())
    assert hopp.BirdCaught in map(type, hopp.apply(state, action).events)


def test_a_position_under_house_rules():
    options = hopp.Options(deck=[1, 2, 3] * 3, circle_size=5, first_seat=2)
    found = spec.find_position(
        hopp, lambda s: [s.game_ends, count(s.outcome.winners) == 3], players=3, options=options
    )
    assert found.state.options == options
    assert hopp.outcome(hopp.apply(*found).state).winners == (0, 1, 2)


def test_a_position_has_the_next_pond_arranged():
    state, action = spec.find_position(
        "hamsters", lambda s: [s.deals, s.after.tiles[7] == v.STAR_LOTUS], players=2
    )
    assert state.options == hamsters.Options()
    assert hamsters.apply(state, action).state.pond[1][2] == "star_lotus"


def test_a_seat_withdraws_only_where_the_position_needs_it():
    def wanted(s):
        return [s.outcome.winners[0], s.outcome.scores[0] < s.outcome.scores[1]]

    assert spec.find_position("hopp", wanted, players=3, options=TINY, withdrawals=False) is None
    assert not spec.find_position("hopp", lambda s: s.hops, players=3, options=TINY).state.withdrawn
    found = spec.find_position("hopp", lambda s: [*wanted(s), s.hops], players=3, options=TINY)
    assert found.state.withdrawn == (1,)
    assert 0 in hopp.outcome(hopp.apply(*found).state).winners


def test_a_withdrawal_made_to_order():
    def lapses(s):
        return [
            s.withdraws,
            s.before.phase == v.STEALING,
            s.after.phase == v.TURN,
            z3.Not(s.turn_ends),
        ]

    state, withdrawal = spec.find_position(
        "hamsters", lapses, players=3, options=hamsters.Options(pond_size=3)
    )
    events = hamsters.withdraw(state, withdrawal.seat).events
    assert events[-1] == hamsters.ChoiceLapsed(state.to_move, "steal")


def test_no_position_is_none():
    assert spec.find_position("hopp", lambda s: z3.And(s.places, s.caught), players=2) is None


def test_a_search_that_gives_up_is_no_answer(monkeypatch):
    monkeypatch.setattr(solver, "RLIMIT", 1)
    with pytest.raises(spec.Undecided):
        spec.find_position("hopp", lambda s: s.caught, players=2)


def test_a_position_is_checked_on_the_engine(monkeypatch):
    monkeypatch.setattr(hopp.rules, "next_seat", lambda seat, *others: seat)
    with pytest.raises(AssertionError, match="apply gives to_move="):
        spec.find_position("hopp", lambda s: s.safe, players=2, options=TINY)


@pytest.mark.parametrize(
    "wanted",
    [lambda s: s.caught and s.reuses, lambda s: s.passed == 1 and s.safe, lambda s: s.passed, "x"],
)
def test_what_is_no_condition_is_refused(wanted):
    with pytest.raises(InvalidSetup, match="wanted: expected a function that gives Z3 conditions"):
        spec.find_position("hopp", wanted, players=2, options=TINY)


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        (lambda: spec.prove("chess"), "game"),
        (lambda: spec.prove("hopp", options=hamsters.Options()), "options"),
        (lambda: spec.find_position("hopp", lambda s: s.caught, players=5), "players"),
        (lambda: spec.find_position("hopp", lambda s: [], players=2, withdrawals=1), "withdrawals"),
    ],
)
def test_a_bad_argument_is_named(request_, field):
    with pytest.raises(InvalidSetup) as refusal:
        request_()
    assert refusal.value.field == field
