"""What holds for text and pictures alike."""

from itertools import islice
from xml.etree.ElementTree import fromstring

import pytest

from hippo_rules import InvalidSetup, Match, render
from tests.playing import random_game
from tests.render.tables import NAMES, frames
from tests.twins import twin


@pytest.fixture(params=[render.text, render.svg])
def draw(request):
    return request.param


def test_twins_look_the_same(game, draw):
    told_apart = 0
    for _, _, (state, events) in islice(random_game(game, 3, 5), 2, None, 5):
        marks = {"legal": True, "last": events} if draw is render.svg else {}
        for seat in (state.to_move, None):
            other = twin(state, seat, state.step, recall=False)
            told_apart += other != state
            assert draw(game.view(other, seat), **marks) == draw(game.view(state, seat), **marks)
    assert told_apart > 10


@pytest.mark.parametrize(("players", "withdrawals"), [(2, ()), (2, (0,)), (4, (0, 12, 25))])
def test_every_view_between_two_events_draws(game, draw, players, withdrawals):
    for index, (view, _) in enumerate(frames(game, players, 3, withdrawals=withdrawals)):
        mover = view.outcome.winners[0] if view.outcome else view.to_move
        board = draw(view, NAMES[:players], render.LANGUAGES[index % len(render.LANGUAGES)])
        headline = fromstring(board)[0].text if draw is render.svg else board.splitlines()[0]
        assert NAMES[mover] in headline


def test_a_seat_that_withdrew_is_shown_as_withdrawn(game, draw):
    match = Match.start(game, 3, seed=1)
    assert ["withdrawn" in draw(it.view(0)) for it in (match, match.withdraw(1))] == [False, True]


def test_a_state_is_refused_without_showing_it(game, draw):
    with pytest.raises(InvalidSetup) as caught:
        draw(game.new_game(2, seed=1))
    expected = f"view: expected hopp.View or hamsters.View, got <{game.INFO.name} State>"
    assert str(caught.value) == expected


def test_each_seat_needs_a_name(game, draw):
    with pytest.raises(InvalidSetup, match=r"names: expected 2 names, got \['Ana'\]"):
        draw(game.view(game.new_game(2), 0), ["Ana"])
