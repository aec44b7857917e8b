from functools import reduce
from textwrap import dedent

import pytest

from hippo_rules import hamsters, hopp, render
from hippo_rules.render import text_boards
from hippo_rules.render.typesetting import columns
from hippo_rules.render.wording import Wording
from tests.render.tables import EXTREME_OPTIONS, NAMES, frames, played


def test_a_circle_with_recalled_cards_in_ascii():
    state, _ = played(hopp, 24, "bird a, reveal r, reveal a, reveal g")
    lines = render.text(hopp.view(state, 0, recall=True), NAMES[:2], ascii_only=True).splitlines()
    assert lines[:4] == [
        "Ben to move",
        "Bird on a - 8 cards in the pile",
        "",
        "     va    b    c    d    e    f    g    h    i    j",
    ]
    assert lines[4].startswith(f" +> [##] ( {state.circle[1]}) ")
    assert lines[4].index("[ 7]") + 2 == lines[3].index("g")
    assert lines[5].index("[ 8]") + 2 == lines[6].index("r")
    assert lines[-2:] == [
        "  p1  Ana  score -2  0 points  penalty card 4",
        "> p2  Ben  score 0   0 points  no penalty cards",
    ]


def test_a_pond_shows_a_peek_to_its_player_alone():
    state, _ = played(hamsters, 28, "move a1, move b2, move e2, end, peek a3")
    board = dedent("""\
        Ben to move
        Round 1 of 4 · 1 hippo in the deck · 2 moves left

              a       b       c       d       e
         1    .     (   )   (   )   (   )   (   )
         2  (   )  [p1 +1]  ( ✿ )   ( ✿ )  [p2 .]
         3  ( H )   ( ✿ )   ( ✿ )   ( ✿ )   (   )
         4  (   )   ( ✿ )   ( ✿ )   ( ✿ )   (   )
         5  (   )   (   )   (   )   (   )   (   )

        ( ) face down   ✿ flower   . blank   +1 lotus   H hippo

          p1  Ana  0 banked  0 carried  on b2  saw a3
        ▶ p2  Ben  0 banked  0 carried  on e2""")
    assert render.text(hamsters.view(state, 0), NAMES[:2]) == board
    unseen = board.replace("( H )", "(   )").replace("   H hippo", "")
    assert render.text(hamsters.view(state, 1), NAMES[:2]) == unseen


def test_the_gap_shows_from_the_catch_until_the_refill():
    before, _ = played(hopp, 33, "bird a")
    view, gaps = hopp.view(before, None), []
    for event in hopp.apply(before, hopp.Reveal(2)).events:
        view = hopp.advance(view, event)
        gaps += [type(event)] * render.text(view).count("__")
    assert gaps == [hopp.BirdCaught]


def test_a_hamster_that_was_just_eaten_is_not_asked_to_move():
    before, _ = played(hamsters, 77, "move c5, move b4, move e1")
    events = hamsters.apply(before, hamsters.parse_action("move d2")).events
    view = reduce(hamsters.advance, events[:-2], hamsters.view(before, None))
    assert render.text(view, NAMES[:2]).splitlines()[:2] == [
        "Ben: eaten",
        "Round 1 of 4 · 1 hippo in the deck",
    ]


@pytest.mark.parametrize(
    ("lang", "word"), [("en", "withdrawn"), ("de", "ausgestiegen"), ("fr", "forfait")]
)
def test_a_withdrawn_seat_says_so_and_is_not_asked_to_move(game, lang, word):
    before = game.new_game(3, seed=1)
    after, events = game.withdraw(before, 0)
    between = game.advance(game.view(before, None), events[0])
    for view, marks in (between, "   "), (game.view(after, None), " ▶ "):
        headline, *_, ana, ben, chloe = render.text(view, NAMES[:3], lang).splitlines()
        assert [word in row for row in (ana, ben, chloe)] == [True, False, False]
        assert ana[0] + ben[0] + chloe[0] == marks
        assert (word in headline) == (view is between)


def test_the_end_marks_the_winners(game):
    view, _ = frames(game, 4, 1)[-1]
    lines = render.text(view, NAMES[:4]).splitlines()
    assert [seat for seat in range(4) if lines[seat - 4][0] == "★"] == list(view.outcome.winners)
    assert [seat for seat in range(4) if NAMES[seat] in lines[0]] == list(view.outcome.winners)


@pytest.mark.parametrize("lang", render.LANGUAGES)
def test_boards_fit_a_terminal(game, lang):
    players = game.INFO.players[-1]
    for options in [None, *EXTREME_OPTIONS[game]]:
        for index, (view, _) in enumerate(frames(game, players, 2, options)[::-23]):
            plain = index % 2 == 1
            board = render.text(view, ["河馬" * 20] * players, lang, ascii_only=plain)
            assert max(map(columns, board.splitlines())) <= 79
            assert board.isascii() == plain


def test_wide_names_keep_the_columns_straight():
    board = render.text(hopp.view(hopp.new_game(3, seed=1), 0), ["河馬", "q\u0301", "Ana"])
    assert [line.partition("score")[0] for line in board.splitlines()[-3:]] == [
        "▶ p1  河馬  ",
        "  p2  q\u0301     ",
        "  p3  Ana   ",
    ]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1251", "Юрий"), ("cp1252", "Gal·la O\u2019Neil"), ("cp932", "★太郎"), ("cp437", "Zoë")],
)
def test_a_code_page_keeps_all_that_it_can_write_of_a_name(game, encoding, name):
    view, _ = frames(game, 2, 1)[-1]
    board = text_boards.board(view, Wording([name, "Ben"], "en", encoding))
    assert f"p1  {name}" in board.encode(encoding).decode(encoding)
    assert board.splitlines()[2:7] == render.text(view, ascii_only=True).splitlines()[2:7]
