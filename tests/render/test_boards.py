"""What holds for text and pictures alike."""

import unicodedata
from itertools import islice
from xml.etree.ElementTree import fromstring

import pytest

from hippo_rules import InvalidSetup, Match, hopp, render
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


@pytest.mark.parametrize(("players", "withdrawals"), [(2, ()), (2, (0,)), (4, (0, 12, 25))])
def test_every_view_between_two_events_draws(game, draw, players, withdrawals):
    for index, (view, _) in enumerate(frames(game, players, 3, withdrawals=withdrawals)):
        mover = view.outcome.winners[0] if view.outcome else view.to_move
        board = draw(view, NAMES[:players], render.LANGUAGES[index % len(render.LANGUAGES)])
        headline = fromstring(board)[0].text if draw is render.svg else board.splitlines()[0]
        assert NAMES[mover] in headline


def test_a_seat_that_resigned_and_then_withdrew_is_shown_as_withdrawn(game, draw):
    match = Match.start(game, 3, seed=1).resign(1)
    views = match.view(0), match.withdraw(1).view(0)
    assert [("resigned" in it, "withdrawn" in it) for it in map(draw, views)] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize("name", HOSTILE_NAMES.values(), ids=HOSTILE_NAMES)
def test_a_name_stays_short_harmless_text(game, name):
    view, names = game.view(game.new_game(2, seed=1), 0), [name, "Ben"]
    picture, usual = (fromstring(render.svg(view, it).encode()) for it in (names, NAMES[:2]))
    assert [part.tag for part in picture.iter()] == [part.tag for part in usual.iter()]
    sentence, board = render.describe(game.TurnStarted(0), names), render.text(view, names)
    assert len(sentence) < 40
    for shown in (sentence, *board.split("\n"), *picture.itertext()):
        unseen = {char for char in shown if unicodedata.category(char)[0] == "C"}
        assert unseen <= ({"\N{LEFT-TO-RIGHT MARK}"} if "\ufdfa" in name else set())
        assert len(shown.splitlines()) <= 1
    assert render.text(view, names, ascii_only=True).isascii()


@pytest.mark.parametrize(
    "name", [HOSTILE_NAMES["markup"], HOSTILE_NAMES["braces"], "نیک\u200cنژد", "van der Meer"]
)
def test_a_printable_name_comes_through_unchanged(game, name):
    view, names = game.view(game.new_game(2, seed=1), 0), [name, "Ben"]
    assert name in render.text(view, names)
    assert name in fromstring(render.svg(view, names))[0].text
    assert name in render.describe(game.TurnStarted(0), names)


@pytest.mark.parametrize(
    "name",
    [
        "Ana \U0001fa77",
        "Ana \U0001faff",  # No Python knows it yet.
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",  # Wales's flag
        "\u2764\ufe0f\u200d\U0001f525",
        "Ana \uf8ff",
    ],
)
def test_any_emoji_comes_through(game, name):
    view, names = game.view(game.new_game(2, seed=1), 0), [name, "Ben"]
    assert name in render.text(view, names)
    assert name in fromstring(render.svg(view, names))[0].text
    assert render.describe(game.TurnStarted(0), names) == f"{name} is to move."


@pytest.mark.parametrize(
    "names",
    [
        ["Maximilian Alexander von Hohenberg", "Maximilian Alexander von Hohenstein"],
        ["Christopher Robin A", "Christopher Robin B"],
        ["W" * 30 + middle + "W" * 30 for middle in "ab"],
        ["W" * 300 + end for end in "ab"],
        ["河馬" * 20 + end for end in "一二"],
        ["河馬", "太郎"],
    ],
)
def test_names_that_begin_alike_stay_apart(game, names):
    view = game.view(game.new_game(2, seed=1), 0)
    panels = fromstring(render.svg(view, names)).iterfind(".//*[@data-player]")
    first, second = (panel.find("{*}text").text for panel in panels)
    assert first != second
    for ascii_only in (False, True):
        first, second = (
            render.describe(game.TurnStarted(seat), names, ascii_only=ascii_only).removesuffix(
                " is to move."
            )
            for seat in (0, 1)
        )
        assert first != second
        board = render.text(view, names, ascii_only=ascii_only)
        assert f"p1  {first}" in board
        assert f"p2  {second}" in board


@pytest.mark.parametrize(
    ("tag", "lang"),
    [
        *((tag, "de") for tag in ("de-DE", "de_DE.UTF-8", "de_AT@euro", "German_Germany.1252")),
        *((tag, "fr") for tag in ("FR", "fr-Latn-CA", "fr-CH, fr;q=0.9, en;q=0.8", "fr:en")),
        *((tag, "en") for tag in ("en-US", "C", "C.UTF-8", "POSIX")),
    ],
)
def test_a_language_tag_gives_its_language(draw, tag, lang):
    view = hopp.view(hopp.new_game(2, seed=1), 0)
    assert draw(view, lang=tag) == draw(view, lang=lang)


@pytest.mark.parametrize("tag", ["", "es-ES", "den", "x-de", "de\x00", None])
def test_a_tag_of_another_language_is_refused(draw, tag):
    with pytest.raises(InvalidSetup, match=r"^lang: expected one of en, "):
        draw(hopp.view(hopp.new_game(2, seed=1), 0), lang=tag)


def test_a_state_is_refused_without_showing_it(game, draw):
    with pytest.raises(InvalidSetup) as caught:
        draw(game.new_game(2, seed=1))
    expected = f"view: expected hopp.View or hamsters.View, got <{game.INFO.name} State>"
    assert str(caught.value) == expected


def test_each_seat_needs_a_name(game, draw):
    with pytest.raises(InvalidSetup, match=r"names: expected 2 names, got \['Ana'\]"):
        draw(game.view(game.new_game(2), 0), ["Ana"])
