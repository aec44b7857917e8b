"""Games whose cards lie on a real table, and are named as they turn up."""

import pickle
import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hippo_rules
from hippo_rules import (
    IllegalAction,
    InvalidFormat,
    InvalidSetup,
    Match,
    bots,
    hopp,
    render,
    testing,
)
from hippo_rules import hamsters as ham
from tests.playing import named, steps_of


def played(game, *moves, players=2, **options):
    options = hippo_rules.GAMES[game].Options(**options)
    match = Match.start(game, players, physical=True, options=options, seed=1)
    for move in moves:
        match = match.play(match.state.to_move, move)
    return match


def refusal(match, move):
    with pytest.raises(IllegalAction) as refused:
        match.play(match.state.to_move, move)
    return refused.value.violation


PEEKING = ("move a1 = double lotus", "end", "move e5 = Double-Lotus", "end")


def as_dealt(view, state):
    """At a real table nobody has named the cards of Hopp's opening look."""
    unseen = {"unseen": state.unseen} if isinstance(view, hopp.View) else {}
    return attrs.evolve(view, physical=False, **unseen)


@given(data=st.data())
def test_naming_the_cards_of_a_seeded_game_gives_that_game(game, data):
    dealt = data.draw(testing.matches(game, whole=True, max_steps=90, withdrawals=False))
    real = Match.start(game, dealt.names, options=dealt.options, physical=True)
    for before, action, after, events in steps_of(dealt):
        view = real.view(before.to_move, recall=True)
        told, choices = named(before, action), game.possible_names(view, action)
        assert not choices or told in [attrs.evolve(action, **{name_of(game): c}) for c in choices]
        assert game.explain(view, action) == game.explain(real.state, action)
        real = real.play(before.to_move, str(told if choices or real.step % 2 else action))
        assert real.events_at(real.step) == events
        seats = [None, *range(after.players)]
        assert [as_dealt(real.view(seat), after) for seat in seats] == [
            game.view(after, seat) for seat in seats
        ]
        game.check_state(real.state)
    assert real.outcome == dealt.outcome
    for value in real, real.state, real.view(0):
        assert (
            hippo_rules.loads(hippo_rules.dumps(value))
            == pickle.loads(pickle.dumps(value))
            == value
        )
    assert Match.from_record(real.to_record()) == real


@pytest.mark.parametrize("unnamed", [0, 1, 3])
def test_a_view_with_recall_refuses_every_name_as_the_state_does(unnamed):
    options = hopp.Options(deck=[1, 1, 2, 2], circle_size=3)
    state = attrs.evolve(
        hopp.new_game(2, options=options, physical=True),
        circle=(*[None] * unnamed, *(1, 2, 1)[unnamed:]),
        unseen=hopp.Slots(range(unnamed)),
        bird=0,
    )
    view = hopp.view(state, 0, recall=True)
    reveals = [hopp.Reveal(slot, value) for slot in range(3) for value in (None, 1, 2, 3)]
    refusals = [hopp.explain(state, reveal) for reveal in reveals]
    assert [hopp.explain(view, reveal) for reveal in reveals] == refusals
    assert None in refusals
    assert "not-physical" not in [refused.code for refused in refusals if refused]


def name_of(game):
    return "value" if game is hopp else "tile"


def test_nothing_shows_a_card_that_nobody_named():
    match = played("hopp")
    for view in match.view(0), match.view(None, recall=True), hopp.open_view(match.state):
        assert (set(view.circle), any(view.face_up)) == ({None}, False)
        assert render.text(view).count("[░░]") == 19
        assert "face up" not in render.svg(view)
    later = played("hopp", "bird a", "reveal b = 1")
    assert set(later.view(0, recall=True).circle) == set(later.state.pile) == {None}
    second_round = played("hamsters", "move a1 = hippo")
    assert {tile for row in ham.open_view(second_round.state).tiles for tile in row} == {None}


def test_a_known_card_needs_no_name_and_takes_no_other():
    match = played("hopp", "bird a", "reveal j = 1", "reveal c = 1")
    assert not match.view(0).face_up[9]
    for view in match.view(0), match.view(0, recall=True):
        assert hopp.possible_names(view, hopp.Reveal(9)) == ()
        assert hopp.explain(view, hopp.Reveal(9)) is None
        assert hopp.explain(view, hopp.Reveal(2)).code == "name-needed"
    assert match.play(0, "reveal j").state == match.play(0, "reveal j = 1").state
    violation = refusal(match, "reveal j = 5")
    assert (violation.code, violation.details) == ("name-differs", {"slot": "j"})


def test_a_count_as_the_reason_says_how_to_enter_ones_own_deck():
    match = played("hopp", "bird a", "reveal b = 8", "reveal c = 8", "reveal d = 8")
    assert hopp.possible_names(match.view(1, recall=True), hopp.Reveal(4)) == (1, 2, 3, 4, 5, 6, 7)
    for move in "reveal e = 8", "reveal e = 9":
        assert "list its cards in the option deck" in refusal(match, move).message
    stars = played("hamsters", "move a1 = star_lotus", "move b1 = star lotus", "end")
    assert "options deck and hippos_per_round" in refusal(stars, "move e5 = star lotus").message


def test_a_named_peek_is_its_seats_alone():
    told, kept = (played("hamsters", *PEEKING, peek) for peek in ("peek d4 = hippo", "peek d4"))
    pad = ham.Pad(3, 3)
    assert [told.view(seat).tiles[3][3] for seat in (0, 1, None)] == ["hippo", None, None]
    assert kept.view(0).tiles[3][3] is None
    assert (ham.hippo_odds(told.view(0), pad), ham.hippo_odds(kept.view(0), pad) * 47) == (1, 1)
    for seen in (
        lambda match: hippo_rules.dumps(match.view(1)),
        lambda match: (match.token, match.events_at(match.step)),
        lambda match: render.describe(match.actions[-1]),
        lambda match: ham.possible_names(match.view(1), ham.Move(pad)),
        lambda match: refusal(match, "move d4"),
    ):
        assert seen(told) == seen(kept)


def test_undo_forgets_a_mistyped_card():
    match = played("hamsters", "move a1 = hippo").undo()
    assert match.play(0, "move a1 = blank").state == played("hamsters", "move a1 = blank").state


def test_the_record_reads_like_a_score_sheet():
    assert played("hopp", "bird a", "Reveal e=4").withdraw(1).to_record() == (
        "format: 4\ngame: hopp\nplayer: Player 1\nplayer: Player 2\nmatch_id: 1\nphysical: true\n\n"
        "bird a\nreveal e = 4\np2 withdraws\n"
    )
    typed = "game: hamsters\nplayer: A\nplayer: B\nphysical: yes\nmove a1 = double lotus, end."
    assert Match.from_record(typed).view(None).hamsters[0].carried == 2


@pytest.mark.parametrize("bot", ["greedy", "greedy:memory=0.5", "search:iterations=4"])
def test_a_bot_takes_a_seat(game, bot):
    match, chooser = Match.start(game, 3, physical=True), random.Random(0)
    player = bots.create(bot, game, seed=0)
    while not match.outcome:
        view = match.view(match.state.to_move, recall=True)
        action = player.choose(view)
        if (choices := game.possible_names(view, action)) and not isinstance(action, ham.Peek):
            action = f"{action} = {chooser.choice(choices)}"
        match = match.play(view.seat, action)
    assert match.physical


def test_odds_take_a_name():
    view = played("hopp", "bird a").view(0)
    assert [hopp.hop_odds(view, hopp.Reveal(1, value)) for value in (1, 2)] == [(1, 0), (0, 1)]
    with pytest.raises(IllegalAction, match="No 9 is left"):
        hopp.hop_odds(view, hopp.Reveal(1, 9))


def test_odds_and_samples_rest_on_what_was_named():
    opening, match = played("hopp"), played("hopp", "bird a")
    assert hopp.hop_odds(match.view(0, recall=True), hopp.Reveal(1)).catch * 28 == 4
    for view in opening.view(0), match.view(0):
        sample = hopp.sample_state(view, seed=0)
        assert hopp.view(attrs.evolve(sample), 0) == attrs.evolve(view, physical=False)
        assert hippo_rules.loads(hippo_rules.dumps(sample)) == sample


def test_a_dealt_game_takes_no_name_right_or_wrong():
    match = Match.start("hopp", 2, seed=7).play(0, "bird a")
    assert {refusal(match, f"reveal e = {value}").code for value in range(1, 9)} == {"not-physical"}
    assert hopp.possible_names(match.view(0), hopp.Reveal(4)) == ()
    assert not match.physical


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Match.start("hopp", 2, physical=1), InvalidSetup, "physical: expected a bool"),
        (lambda: hopp.new_game(2, physical=True, cards=[1]), InvalidSetup, "none in a physical"),
        (lambda: ham.new_game(2, physical=True, ponds=[[[]]]), InvalidSetup, "none in a physical"),
        (lambda: ham.with_pond(played("hamsters").state, []), InvalidSetup, "one by one"),
        (lambda: attrs.evolve(played("hopp").state, physical=False), InvalidSetup, "impossible"),
        (lambda: attrs.evolve(hopp.new_game(2), physical=True), InvalidSetup, "impossible"),
        (lambda: attrs.evolve(played("hamsters").state, physical=False), InvalidSetup, "unknown"),
        (lambda: ham.parse_action("move a1 = frog"), InvalidFormat, "tile: expected one of blank"),
        (lambda: hopp.parse_action("bird a = 4"), InvalidFormat, "something like 'bird a'"),
    ],
)
def test_bad_input_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()
