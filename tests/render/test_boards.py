"""What holds for text and pictures alike."""

import unicodedata
from itertools import islice
from xml.etree.ElementTree import fromstring

import pytest

from hippo_rules import InvalidSetup, render
from tests.playing import random_game
from tests.render.tables import HOSTILE_NAMES, NAMES, frames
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


def test_every_view_between_two_events_draws(game, draw):
    for index, (view, _) in enumerate(frames(game, 2, 3)):
        mover = view.outcome.winners[0] if view.outcome else view.to_move
        board = draw(view, NAMES[:2], render.LANGUAGES[index % len(render.LANGUAGES)])
        headline = fromstring(board)[0].text if draw is render.svg else board.splitlines()[0]
        assert NAMES[mover] in headline


@pytest.mark.parametrize("name", HOSTILE_NAMES.values(), ids=HOSTILE_NAMES)
def test_a_name_stays_short_harmless_text(game, name):
    view, names = game.view(game.new_game(2, seed=1), 0), [name, "Ben"]
    picture, usual = (fromstring(render.svg(view, it).encode()) for it in (names, NAMES[:2]))
    assert [part.tag for part in picture.iter()] == [part.tag for part in usual.iter()]
    sentence, board = render.describe(game.TurnStarted(0), names), render.text(view, names)
    assert len(sentence) < 40
    for shown in (sentence, *board.split("\n"), *picture.itertext()):
        assert not [char for char in shown if unicodedata.category(char)[0] == "C"]
        assert len(shown.splitlines()) <= 1
    assert render.text(view, names, ascii_only=True).isascii()


@pytest.mark.parametrize(
    "name", [HOSTILE_NAMES["markup"], HOSTILE_NAMES["braces"], "نیک\u200cنژد", "van der Meer"]
)
def test_a_printable_name_comes_through_unchanged(game, name):
    view, names = game.view(game.new_game(2, seed=1), 0), [name, "Ben"]
    assert name in render.text(view, names)
    assert name in fromstring(render.svg(view, names))[0].text
    assert render.describe(game.TurnStarted(0), names) == f"{name} is to move."


def test_a_state_is_refused_without_showing_it(game, draw):
    with pytest.raises(InvalidSetup) as caught:
        draw(game.new_game(2, seed=1))
    expected = f"view: expected hopp.View or hamsters.View, got <{game.INFO.name} State>"
    assert str(caught.value) == expected


def test_each_seat_needs_a_name(game, draw):
    with pytest.raises(InvalidSetup, match=r"names: expected 2 names, got \['Ana'\]"):
        draw(game.view(game.new_game(2), 0), ["Ana"])
