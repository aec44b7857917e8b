import copy
import pickle
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty

from hippo_rules import (
    IllegalAction,
    InvalidFormat,
    InvalidSetup,
    Match,
    dumps,
    hamsters,
    hopp,
    loads,
    testing,
)
from tests.playing import random_game

BLANKS = hamsters.Options(deck={"blank": 25}, hippos_per_round=(0,))


def code_of(call, *arguments, **keywords):
    with pytest.raises(IllegalAction) as refused:
        call(*arguments, **keywords)
    return refused.value.violation.code


def test_a_match_follows_its_game_and_keeps_every_step(game):
    steps = list(random_game(game, 3, seed=4))
    match = Match.start(game.INFO.name, ["Ana", "Ben", "Cy"], seed=4)
    tokens = [match.token]
    for state, action, _ in steps:
        match = match.play(state.to_move, str(action), token=match.token)
        tokens.append(match.token)
    assert (match.game, match.names, match.step) == (game, ("Ana", "Ben", "Cy"), len(steps))
    assert match.outcome == game.outcome(steps[-1][2].state) is not None
    assert match.view(1, recall=True) == game.view(match.state, 1, recall=True)
    assert match.events_at(0) == match.events_since(match.token) == ()
    for at, (state, _, (_, events)) in enumerate(steps):
        assert (match.state_at(at), match.events_at(at + 1)) == (state, events)
        assert match.events_since(tokens[at]) == sum((t.events for *_, t in steps[at:]), ())
        assert match.undo(len(steps) - at, keep_secrets=False).token == tokens[at]
    assert code_of(match.play, 0, match.actions[-1]) == "game-over"


def test_playing_leaves_the_match_as_it_was():
    before = Match.start("hopp", 2, seed=1)
    assert before == Match.start(hopp, 2, seed=1) != before.play(0, "bird a")
    assert before.play(0, "bird a") != before.play(0, "bird b")
    assert (before.step, before.names) == (0, ("Player 1", "Player 2"))


def test_the_wrong_seat_is_refused():
    with pytest.raises(IllegalAction, match="turn of player 1, not of player 2") as refused:
        Match.start("hamsters", 2).play(1, "move a1")
    violation = refused.value.violation
    assert (violation.code, violation.rule) == ("not-your-turn", "hamsters.turn")
    assert violation.details == {"seat": 1, "to_move": 0}


def test_a_double_click_within_one_turn_is_refused():
    start = Match.start("hamsters", 2, options=BLANKS)
    moved = start.play(0, "move a1", token=start.token)
    assert moved.state.to_move == 0
    assert code_of(moved.play, 0, "move a2", token=start.token) == "stale-token"


def test_a_token_is_stale_after_an_undo_and_another_move():
    one = Match.start("hamsters", 2, options=BLANKS).play(0, "move a1")
    other = one.undo(keep_secrets=False).play(0, "move b1")
    assert code_of(other.play, 0, "move b2", token=one.token) == "stale-token"
    for token in one.token, "", "-1-0", "9" * 5000, "\N{SUPERSCRIPT TWO}-0":
        assert code_of(other.events_since, token) == "stale-token"


@pytest.mark.parametrize("how", ["dealt", "physical", "position"])
def test_a_token_of_the_last_game_is_stale_in_the_rematch(game, how):
    def start():
        if how == "position":
            return Match.from_state(game.new_game(2, seed=1), ["Ana", "Ben"])
        return Match.start(game, ["Ana", "Ben"], physical=how == "physical")

    last, rematch = start(), start()
    assert code_of(rematch.play, 0, rematch.view(0).legal_actions[0], last.token) == "stale-token"
    assert loads(dumps(last)).token == Match.from_record(last.to_record()).token == last.token


def test_tokens_follow_from_the_data_and_not_from_any_repr(monkeypatch):
    for kind in hopp.Options, hopp.PlaceBird:
        monkeypatch.setattr(kind, "__repr__", lambda _: "another")
    assert (
        Match.start("hopp", ["Ana", "Ben"], seed=7).play(0, "bird a").token
        == "1-c4f1f98365daf39b9aa0c40e"
    )


def test_undo_refuses_to_cross_a_flip_a_peek_or_a_deal():
    lotuses = hamsters.Options(deck={"double_lotus": 25}, hippos_per_round=(0, 0))
    match = Match.start("hamsters", 2, options=lotuses)
    assert code_of(match.undo) == "nothing-to-undo"
    script = {"move a1": True, "end": False, "move e5": True, "leave": False, "peek c3": True}
    for move, reveals in [*script.items(), ("leave", True)]:
        before, match = match, match.play(match.state.to_move, move)
        assert match.undo(keep_secrets=False) == before
        if reveals:
            assert code_of(match.undo) == "undo-reveals"
        else:
            assert match.undo() == before
            assert code_of(match.undo, 2) == "undo-reveals"
    assert match.state.round == 2


def test_undo_refuses_a_second_opening_look_or_a_revealed_card():
    match = Match.start("hopp", 2).play(0, "bird a")
    assert code_of(match.undo) == "undo-reveals"
    assert code_of(match.play(0, "reveal b").undo) == "undo-reveals"


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (("chess", 2), {}, "game: expected one of hopp, hamsters"),
        ((pickle, 2), {}, "game: expected a Game"),
        (("hopp", 5), {}, "players: expected an integer from 2 to 4"),
        (("hopp", "Ana"), {}, "a number or a list of names"),
        (("hopp", ["Ana"]), {}, "expected 2 to 4 names, got 1"),
        (("hopp", ["Ana", None]), {}, "a name of 1 to 100 characters"),
        (("hopp", ["Ana", " "]), {}, "a name of 1 to 100 characters"),
        (("hopp", 2), {"options": BLANKS}, "options: expected hopp.Options"),
        (("hopp", 2), {"card": []}, "did you mean 'cards'"),
    ],
)
def test_a_bad_setup_is_refused(arguments, keywords, message):
    with pytest.raises(InvalidSetup, match=message):
        Match.start(*arguments, **keywords)


@pytest.mark.parametrize("char", "\0\t\n\r\x1b\x7f\x85\u2028\u202e\u2066\ud800", ids=ascii)
def test_a_control_character_in_a_name_is_refused(char):
    with pytest.raises(InvalidSetup, match=r"players\[1\]: expected a name without control"):
        Match.start("hopp", ["Ana", f"B{char}en"])


def test_bad_arguments_to_a_running_match_are_refused():
    match = Match.start("hopp", 2)
    for call in (lambda: match.play(None, "bird a")), (lambda: match.state_at(1)):
        with pytest.raises(InvalidSetup, match="expected an integer from 0 to"):
            call()
    with pytest.raises(InvalidFormat, match="token: expected a str"):
        match.play(0, "bird a", token=0)


@given(data=st.data())
def test_a_match_survives_copying_and_pickling(game, data):
    match = data.draw(testing.matches(game, max_steps=40))
    for clone in copy.copy(match), copy.deepcopy(match), pickle.loads(pickle.dumps(match)):
        assert (clone, hash(clone), clone.token) == (match, hash(match), match.token)


def endless_match(steps):
    """Players who leave at once never bank a flower, so they stay tied."""
    match = Match.start("hamsters", 2, seed=0, options=BLANKS)
    while match.step < steps:
        legal = hamsters.legal_actions(match.state)
        match = match.play(match.state.to_move, "leave" if hamsters.Leave() in legal else legal[0])
    return match


def test_a_long_match_needs_no_recursion():
    match = endless_match(5 * sys.getrecursionlimit())
    assert loads(dumps(match)) == Match.from_record(match.to_record()) == copy.deepcopy(match)
    assert match.undo(match.step, keep_secrets=False) == endless_match(0)


def test_hypothesis_can_print_a_long_match():
    assert pretty(endless_match(300)).count("leave") == 150


def work_done(job):
    """Count the lines of Python that a job runs: unlike time, it is the same on every run."""
    lines = 0

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        job()
    finally:
        sys.settrace(tracer)
    return lines


def test_the_work_is_linear_at_ten_times_a_usual_game():
    def work(steps):
        match = endless_match(steps)
        text, record = dumps(match), match.to_record()

        def undo_all(match=match):
            while match.step:
                match = match.undo(keep_secrets=False)

        jobs = [lambda: endless_match(steps), undo_all, lambda: loads(text)]
        return [work_done(job) for job in [*jobs, lambda: Match.from_record(record)]]

    work(80)
    assert all(long < 11 * short for short, long in zip(work(80), work(800), strict=True))


def test_any_past_step_is_found_without_walking_there():
    match = endless_match(2000)
    assert max(work_done(lambda at=at: match.state_at(at)) for at in range(0, 2000, 37)) < 150


def test_a_token_tells_apart_what_the_same_moves_turned_up():
    deck = hopp.Options().deck
    one, other = (
        Match.start("hopp", 2, seed=0, cards=it).play(0, "bird a") for it in (deck, deck[::-1])
    )
    assert one.token == other.token
    assert one.play(0, "reveal b").token != other.play(0, "reveal b").token
