"""Mending a score sheet: `amend`, `with_options` and `open_view`."""

import importlib
import pickle

import attrs
import pytest

from hippo_rules import IllegalAction, InvalidFormat, InvalidSetup, Match, hamsters, hopp
from tests.match.test_beginnings import copies
from tests.playing import random_match

SHEET = """\
Sunday at the lake
game: hopp
player: Ana
player: Ben
player: Cy
match_id: 5
physical: true

bird a
reveal k = 4  # lucky
# tea break
p3 withdraws
reveal c = 8
"""


def refusal(call, *arguments):
    with pytest.raises(IllegalAction) as caught:
        call(*arguments)
    return caught.value


def test_an_amended_match_is_the_one_that_was_typed_right():
    wrong, right = (Match.from_record(SHEET.replace("k = 4", k)) for k in ("k = 4", "k = 3"))
    amended = wrong.amend(2, "reveal k = 3")
    assert amended == right == wrong.amend(2, hopp.Reveal(10, 3))
    assert (amended.state, amended.token) == (right.state, right.token)
    assert amended.to_record() == right.to_record()
    assert "reveal k = 3  # lucky\n# tea break" in amended.to_record()
    assert amended.step_of(wrong.undo(3).token) == 1
    assert refusal(amended.step_of, wrong.token).violation.code == "stale-token"


def test_a_withdrawal_can_be_amended():
    assert Match.from_record(SHEET).amend(3, "p1 withdraws").withdrawn == (0,)


@pytest.mark.parametrize(
    ("action", "step", "code"), [("reveal c = 8", 4, "card-face-up"), ("bird b", 2, "bird-already")]
)
def test_the_error_tells_which_action_no_longer_fits(action, step, code):
    error = refusal(Match.from_record(SHEET).amend, 2, action)
    assert error.violation.code.startswith(code)
    for told in error, pickle.loads(pickle.dumps(error)):
        assert (told.step, str(told)) == (step, f"step {step}: {error.violation}")


def test_an_amendment_that_ends_the_match_leaves_later_actions_over():
    match = Match.start("hopp", 2, physical=True).play(0, "bird a").play(0, "reveal b = 1")
    error = refusal(match.amend, 1, "p2 withdraws")
    assert (error.step, error.violation.code) == (2, "game-over")


@pytest.mark.parametrize("step", [0, 5, -1, True, "2", None])
def test_only_an_action_can_be_amended(step):
    match = Match.from_record(SHEET)
    for played in match, match.undo(4):
        with pytest.raises(InvalidSetup, match="step: expected"):
            played.amend(step, "bird b")


@pytest.mark.parametrize("action", ["hop", hamsters.Leave(), None])
def test_an_amendment_must_be_an_action_of_the_game(action):
    with pytest.raises(InvalidFormat, match="action: expected"):
        Match.from_record(SHEET).amend(2, action)


def test_a_real_table_can_change_its_deck_and_keeps_its_notes():
    match = Match.from_record(SHEET + "reveal d = 8\nreveal e = 8")
    assert refusal(match.play, match.to_move, "reveal f = 8").violation.code == "none-left"
    box = match.with_options(hopp.Options(deck=(*hopp.Options().deck, 8)))
    assert box.play(box.to_move, "reveal f = 8").actions[:-1] == match.actions
    assert box.with_options(match.options).to_record() == match.to_record()
    assert copies(box) == [box] * 3
    two_eights = hopp.Options(deck=hopp.Options().deck[:-1])
    assert refusal(match.with_options, two_eights).step == 6


def test_other_rules_rescore_a_dealt_game():
    match = random_match(hopp, 2, 0)
    free = match.with_options(hopp.Options(penalty_cost=0))
    assert (free.actions, free.seed) == (match.actions, match.seed)
    assert free.outcome.scores == match.state.points != match.outcome.scores


@pytest.mark.parametrize(
    "options",
    [
        hopp.Options(circle_size=18),
        hopp.Options(deck=(*hopp.Options().deck, 8)),
        hamsters.Options(pond_size=7),
        hamsters.Options(deck={"blank": 40}),
        hamsters.Options(hippos_per_round=(2, 2, 3, 4)),
    ],
)
def test_a_dealt_game_keeps_its_cards(options):
    match = Match.start(options.game, 2, seed=1)
    for start in match, Match.from_state(match.state):
        with pytest.raises(InvalidSetup, match="the same cards"):
            start.with_options(options)


def test_only_the_rounds_dealt_so_far_must_stay():
    match, options = random_match(hamsters, 2, 0), hamsters.Options(hippos_per_round=(1, 9))
    assert match.undo(match.step - 1, keep_secrets=False).with_options(options).options == options
    with pytest.raises(InvalidSetup, match="the same cards"):
        match.with_options(options)


def test_a_position_takes_other_rules():
    state = attrs.evolve(hopp.new_game(2, seed=7), points=(0, 5))
    match = Match.from_state(state).play(0, "bird a").with_options(hopp.Options(reuse_cap=1))
    assert (match.state.options.reuse_cap, match.state.points) == (1, (0, 5))
    assert copies(match) == [match] * 3


@pytest.mark.parametrize("options", [None, hamsters.Options(), hopp.Options(first_seat=3)])
def test_unusable_options_are_refused(options):
    with pytest.raises(InvalidSetup, match=r"options: expected|first_seat: expected"):
        Match.from_record(SHEET).with_options(options)


def test_a_third_game_can_be_mended(third_games, monkeypatch):
    straws = importlib.import_module("straws")
    match = Match.start(straws, 2, seed=1).play(0, "take 3").play(1, "take 1")
    assert match.amend(1, "take 2").state.straws == match.state.straws + 1
    assert match.with_options(straws.Options(most=4)).state.straws == match.state.straws
    assert refusal(match.with_options, straws.Options(most=2)).step == 1
    with pytest.raises(InvalidSetup, match="straws has no open_view"):
        match.open_view()

    def new_game(players, *, seed, options):
        return straws.State(options, players, 10 * options.most, 0, 0)

    monkeypatch.setattr(straws, "new_game", new_game)
    with pytest.raises(InvalidSetup, match="the same cards"):
        match.with_options(straws.Options(most=4))


def played(match, *moves):
    for move in moves:
        match = match.play(match.to_move, move)
    return match


def test_the_open_view_waits_for_the_end(game):
    start = Match.start(game, 2, seed=1)
    assert refusal(start.open_view).violation.code == "not-over"
    assert start.withdraw(0).open_view() == game.open_view(start.withdraw(0).state)


def test_a_finished_dealt_game_stays_finished(game):
    over = Match.start(game, 2, seed=1).withdraw(0)
    assert refusal(over.undo).violation.code == "undo-reveals"
    assert refusal(over.amend, 1, "p2 withdraws").violation.code == "undo-reveals"
    assert (over.undo(0), over.undo(keep_secrets=False).outcome) == (over, None)
    assert Match.start(game, 2, physical=True).withdraw(0).undo().outcome is None


def test_other_rules_do_not_reopen_a_pond_that_was_reviewed():
    options = hamsters.Options(hippos_per_round=(1,), tie_break="shared")
    over = played(Match.start("hamsters", 2, seed=66, options=options), "move a1")
    assert over.outcome
    with pytest.raises(InvalidSetup, match="a finished game stays so"):
        over.with_options(attrs.evolve(options, hippos_to_end_round=2))


def test_amending_a_dealt_game_tries_out_no_tile():
    match = played(Match.start("hamsters", 2, seed=7), "move b1")
    assert refusal(match.amend, 1, "move a1").violation.code == "undo-reveals"
    assert match.amend(1, "move a1", keep_secrets=False).step == 1
    # Nor may the fate of a later step tell what an amended one turned up.
    ended = played(Match.start("hamsters", 3, seed=7), "move b1", "end").withdraw(2)
    assert refusal(ended.amend, 2, "move a1").violation.code == "undo-reveals"
    assert ended.amend(2, "leave").moves[1].action == hamsters.Leave()


def test_other_rules_change_no_tile_that_was_seen():
    match = played(Match.start("hamsters", 2, seed=66), "move a1", "move c1")
    with pytest.raises(InvalidSetup, match="the same cards turn up"):
        match.with_options(hamsters.Options(hippos_to_end_round=2))


def test_a_later_move_stays_with_the_seat_that_made_it():
    sheet = played(Match.start("hopp", 2, physical=True), "bird a", "reveal b = 2")
    error = refusal(sheet.with_options, hopp.Options(first_seat=1))
    assert (error.violation.code, error.step) == ("not-your-turn", 1)
    moves = (
        "move a1=double_lotus",
        "move b2=blank",
        "move e1=lotus",
        "move d2=blank",
        "peek c3=hippo",
    )
    sheet = played(Match.start("hamsters", 2, physical=True), *moves)
    error = refusal(sheet.amend, 4, "move d2=lookout")
    assert (error.violation.code, error.step) == ("not-your-turn", 5)


def test_a_peek_that_no_longer_fits_loses_its_name_and_is_not_betrayed():
    sheet = played(Match.start("hamsters", 2, physical=True), "move a1=lookout", "peek c3=hippo")
    mended = sheet.with_options(hamsters.Options(hippos_per_round=(0,)))
    assert list(map(str, mended.actions)) == ["move a1 = lookout", "peek c3"]


def test_a_card_that_no_longer_fits_is_never_renamed():
    # With a 1 on m the bird is caught on j, and with a 2 on k. Either way m turns face down again.
    moves = "bird a", "reveal j = 4", "reveal k = 4", "reveal m = 1", "reveal m = 1"
    sheet = played(Match.start("hopp", 2, physical=True), *moves)
    error = refusal(sheet.amend, 4, "reveal m = 2")
    assert (error.violation.code, error.step) == ("name-differs", 5)
