"""What a front end gets from a match: moves, places, updates, frames and the rematch."""

import importlib

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import validate

from hippo_rules import (
    Frame,
    InvalidFormat,
    InvalidSetup,
    Match,
    Played,
    Update,
    Withdrawal,
    dumps,
    from_dict,
    hamsters,
    hopp,
    json_schema,
    loads,
    testing,
    to_dict,
)
from tests.match.test_amending import played


def test_moves_tell_who_moved_and_name_no_hidden_card():
    pond = played(Match.start("hamsters", 3, physical=True), "move a1=lookout", "peek c3=hippo")
    assert pond.withdraw(2).moves == (
        Played(1, 0, hamsters.parse_action("move a1=lookout")),
        Played(2, 0, hamsters.parse_action("peek c3")),
        Played(3, 2, Withdrawal(2)),
    )
    circle = played(Match.start("hopp", 2, physical=True), "bird a", "reveal b=2", "reveal e=1")
    assert circle.moves[1:] == (Played(2, 0, hopp.Reveal(1)), Played(3, 1, hopp.Reveal(4)))


def test_equal_scores_share_a_place_and_the_later_leaver_comes_first():
    match = Match.from_state(attrs.evolve(hopp.new_game(4), points=(3, 5, 5, 9)))
    assert match.places == (4, 2, 2, 1)
    assert match.withdraw(3).places == (3, 1, 1, 4)
    assert match.withdraw(3).withdraw(0).places == (3, 1, 1, 4)
    assert match.withdraw(3).withdraw(1).withdraw(2).places == (1, 3, 2, 4)
    assert Match.from_state(match.withdraw(3).state).withdraw(0).places == (3, 1, 1, 4)


@given(data=st.data())
def test_place_one_is_exactly_the_winners(game, data):
    match = data.draw(testing.matches(game, whole=True))
    firsts = tuple(seat for seat, place in enumerate(match.places) if place == 1)
    assert match.to_move is not None or firsts == match.outcome.winners


@given(data=st.data())
def test_an_update_and_its_frames_tell_what_a_client_missed(game, data):
    match = data.draw(testing.matches(game, max_steps=40))
    seat = data.draw(st.sampled_from([None, *range(len(match.names))]))
    known = match.undo(data.draw(st.integers(0, match.step)), keep_secrets=False)
    update, frames = match.update(seat, since=known.token), match.frames(seat, since=known.token)
    view, missed = match.view(seat), match.events_since(known.token)
    moves = match.moves[known.step :]
    assert update == Update(match.token, view, view.scores, match.places, moves, missed)
    steps = range(known.step + 1, match.step + 1)
    assert [(it.step, it.event) for it in frames] == [
        (step, event) for step in steps for event in match.events_at(step)
    ]
    assert not frames or frames[-1].view == view
    for value in update, *frames[:3], *moves[:3]:
        assert loads(dumps(value), type(value)) == value


@pytest.mark.parametrize("since", [None, "", "1-00", "0-" + "0" * 24])
def test_with_no_valid_token_an_update_has_every_move_and_no_events(since):
    match = played(Match.start("hopp", 2), "bird a", "reveal b")
    update = match.update(1, since=since)
    assert (update.moves, update.events, match.frames(1, since=since)) == (match.moves, (), ())


@pytest.mark.parametrize("call", [Match.update, Match.frames])
def test_a_wrong_seat_or_token_is_refused(call):
    with pytest.raises(InvalidSetup, match="seat: expected"):
        call(Match.start("hopp", 2), 2)
    with pytest.raises(InvalidFormat, match="token: expected"):
        call(Match.start("hopp", 2), 0, since=1)


def test_no_frame_shows_the_opening_look_once_the_bird_is_placed():
    start = Match.start("hopp", 3)
    looking = start.withdraw(0)
    assert all(all(frame.view.circle) for frame in looking.frames(1, since=start.token))
    frames = looking.play(1, "bird a").frames(1, since=start.token)
    assert len(frames) == 5
    assert not any(any(frame.view.circle) for frame in frames)


def test_a_peeker_follows_a_flip_that_overrules_the_peek():
    peeked = played(Match.start("hamsters", 2, physical=True), "move a1=lookout", "peek e1=hippo")
    for flip in "move e1=lotus", "move a5=hippo":
        match = played(peeked, "end", flip)
        assert match.frames(0, since=peeked.token)[-1].view == match.view(0)


@pytest.mark.parametrize("physical", [False, True])
def test_a_rematch_has_the_same_table_and_the_next_seat_starts(game, physical):
    options = game.Options(first_seat=1)
    last = Match.start(game, ["Ana", "Ben", "Cy"], seed=1, options=options, physical=physical)
    match = last.withdraw(0).rematch()
    assert (match.names, match.physical, match.step) == (last.names, physical, 0)
    assert (match.options, match.rematch().to_move) == (game.Options(first_seat=2), 0)
    assert match.token != last.rematch().token
    assert physical or match.seed.bit_length() > 64


def test_a_rematch_leaves_an_arranged_deal_and_a_position_behind():
    arranged = Match.start("hopp", 2, cards=hopp.Options().deck)
    head_start = Match.from_state(attrs.evolve(arranged.state, points=(0, 5)))
    for match in arranged.rematch(), head_start.rematch():
        assert (match.state.circle != arranged.state.circle, match.state.points) == (True, (0, 0))


def test_any_game_of_the_protocol_has_all_of_these(third_games):
    straws = importlib.import_module("straws")
    match = start = Match.start(straws, 3, seed=1)
    assert (start.places, start.update(0).scores, start.rematch().step) == ((1, 1, 1), (0, 0, 0), 0)
    while match.to_move is not None:
        match = match.play(match.to_move, "take 1")
    update = match.update(None, since=start.token)
    assert (update.scores, sorted(update.places)) == (match.outcome.scores, [1, 2, 2])
    assert len(match.frames(0, since=start.token)) == len(update.moves) == match.step
    validate(to_dict(update), json_schema(straws))
    assert from_dict(to_dict(update)) == update


def test_an_update_holds_only_what_belongs_there():
    match = Match.start("hopp", 2)
    with pytest.raises(InvalidFormat, match=r"view: type: expected hopp\.View or hamsters\.View"):
        from_dict(to_dict(match.update(0)) | {"view": to_dict(match.state)})
    with pytest.raises(InvalidFormat, match="type: expected Frame"):
        from_dict(to_dict(match.update(0)), Frame)
