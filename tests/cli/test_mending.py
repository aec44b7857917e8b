"""Mending a score sheet in the command: `history`, `amend`, the card's prompt and `--options`."""

from pathlib import Path

import pytest

from hippo_rules import Match, hopp, load, save
from tests.cli.test_real_tables import moves

WITH_BOT = "play hamsters --physical --player Ana --bot greedy --seed 1"
EIGHTS = ["bird a", "reveal b = 8", "reveal c = 8", "reveal d = 8"]
NAMED_PEEK = ["move a1 = lookout", "peek b2 = hippo", "end", "move e5 = blank"]


def test_history_numbers_the_moves_and_amend_mends_one(run):
    typed = ["bird a", "reveal k = 4", "reveal c = 8", "history", "AMEND 2. Reveal k=3", "history"]
    output = run("play hopp --physical --player Ana --player Ben", *typed).stdout
    assert "  1  Ana: bird a\n  2  Ana: reveal k = 4\n  3  Ben: reveal c = 8\n" in output
    assert "Move 2 is now: reveal k = 3" in output
    assert moves("hopp-1.txt") == ["bird a", "reveal k = 3", "reveal c = 8"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("amend", "Give a number that history lists"),
        ("amend 2", "Give a number that history lists"),
        ("amend 0 bird b", "Give a number that history lists"),
        ("amend 5 bird b", "Give a number that history lists"),
        ("amend \N{SUPERSCRIPT TWO} bird b", "Give a number that history lists"),
        ("amend 2 hop", "neither a move nor a command"),
        ("amend 2 p3 withdraws", "A bot cannot withdraw"),
        ("amend 2 reveal k", "Move 2 (Player 1, reveal k): what does it show?"),
        ("amend 2 reveal c = 8", "Move 3 (reveal c = 8) would no longer fit."),
    ],
)
def test_a_bad_amendment_changes_nothing(run, line, told):
    assert told in run("play hopp --physical", *EIGHTS, line).stdout
    assert moves("hopp-1.txt") == EIGHTS


def test_a_dealt_game_has_a_history_and_cannot_be_amended(run):
    output = run("play hopp --seed 1", "bird a", "amend 1 bird b", "history", "help").stdout
    assert "Only a game at a real table can be amended" in output
    assert "  1  Player 1: bird a\n" in output
    assert "Correct the card" not in output


def test_neither_history_nor_a_misfit_tells_a_named_peek(run):
    typed = [*NAMED_PEEK, "history", "amend 1 move a1 = lookout", "amend 2 peek b2 = hippo"]
    output = run("play hamsters --physical", *typed).stdout
    assert "  2  Player 1: peek b2\n" in output
    assert output.count("= hippo") == 2, "only where it was typed"
    Path("none.toml").write_text("hippos_per_round = [0]")
    assert "= hippo" not in run("resume hamsters-1.txt --options none.toml").output
    assert moves("hamsters-1.txt")[1] == "peek b2"


def test_a_finished_sheet_can_be_amended(run):
    typed = ["bird a", "reveal b = 8", "withdraw", "udno", "history", "amend 3 p1 withdraws", ""]
    output = run("play hopp --physical --player Ana --player Ben", *typed).stdout
    assert (
        output.index("Ana wins") < output.index("3  Ben: p2 withdraws") < output.index("Ben wins")
    )
    assert load("hopp-1.txt").outcome.winners == (1,)


def test_a_finished_sheet_can_be_resumed_and_amended(run):
    run("play hopp --physical", "bird a", "reveal b = 8", "withdraw", "")
    run("resume hopp-1.txt", "amend 2 reveal b = 3", "")
    assert moves("hopp-1.txt") == ["bird a", "reveal b = 3", "p2 withdraws"]


def test_the_refusals_of_a_name_say_how_to_mend(run):
    output = run("play hopp --physical", *EIGHTS, "reveal e = 8").stdout
    assert "amend to correct it. For another deck, quit and then resume with --options." in output
    typed = [*NAMED_PEEK, "end", "move b2 = lotus"]
    assert "Type history to find the slip" in run("play hamsters --physical", *typed).stdout


def test_resume_takes_another_deck_and_keeps_the_other_rules(run):
    run("play hopp --physical --first-seat p2 --save a.txt", *EIGHTS)
    Path("box.toml").write_text(f"deck = {[*hopp.Options().deck, 8]}")
    output = run("resume a.txt --options box.toml", "reveal e = 8").stdout
    assert "stays as it is" not in output
    assert moves("a.txt") == [*EIGHTS, "reveal e = 8"]
    assert load("a.txt").options == hopp.Options(deck=(*hopp.Options().deck, 8), first_seat=1)
    before = Path("a.txt").read_bytes()
    Path("box.toml").write_text(f"deck = {list(hopp.Options().deck)}")
    error = run("resume a.txt --options box.toml", status=1).stderr
    assert "box.toml: Move 5 (reveal e = 8) would no longer fit. No 8 is left" in error
    assert Path("a.txt").read_bytes() == before


def test_a_larger_deck_reopens_a_game_that_ended_too_soon(run):
    options = hopp.Options(circle_size=3, deck=(1, 1, 2))
    over = Match.start("hopp", 2, physical=True, options=options).play(0, "bird a")
    save(over.play(0, "reveal b = 1"), "a.txt")
    Path("box.toml").write_text("deck = [1, 1, 2, 2]")
    run("resume a.txt --options box.toml", "", "")
    assert (load("hopp-1.txt").step, load("hopp-1.txt").outcome) == (2, None)


def test_a_dealt_game_takes_other_rules_but_no_other_cards(run):
    run("play hopp --seed 1 --save a.txt", "bird a")
    Path("house.toml").write_text("penalty_cost = 3")
    run("resume a.txt --options house.toml")
    assert load("a.txt").options.penalty_cost == 3
    Path("house.toml").write_text("circle_size = 18")
    assert "the same cards" in run("resume a.txt --options house.toml", status=1).stderr
    assert "no.toml: No such file" in run("resume a.txt --options no.toml", status=1).stderr


def test_resume_says_first_if_the_game_goes_to_another_file(run):
    save(Match.start("hopp", 2, physical=True), "a.json")
    run("resume a.json", "", "")
    assert not Path("hopp-1.txt").exists()
    output = run("resume a.json", "", "", "bird a").stdout
    told = "a.json stays as it is. From here on, the game is saved to hopp-1.txt."
    assert output.index(told) < output.index("> bird a")
    assert (moves("a.json"), moves("hopp-1.txt")) == ([], ["bird a"])


def test_a_bots_move_stays_when_an_earlier_card_is_mended(run):
    again = ["undo", "undo", "undo", "move a1=double_lotus", "end", "blank"]
    run(WITH_BOT, "move a1=lotus", "end", "blank", *again)
    assert moves("hamsters-1.txt")[:3] == ["move a1 = double_lotus", "end", "move c5 = blank"]
    run("resume hamsters-1.txt", *again[:3], "move b1=lotus", "end", "blank")
    assert moves("hamsters-1.txt")[:3] == ["move b1 = lotus", "end", "move c5 = blank"]


@pytest.mark.parametrize("typed", [["move e2 = lotus"], ["move c3", "move e2", "lotus"]])
def test_the_move_that_a_bot_really_made_can_be_typed(run, typed):
    output = run(WITH_BOT, "move a1=lotus", "end", *typed).stdout
    assert "If it has made another move on the table, type that move." in output
    assert moves("hamsters-1.txt")[2] == "move e2 = lotus"


def test_a_typo_at_the_cards_prompt_asks_again(run):
    output = run(
        "play hamsters --physical", "move a1", "lotsu", "lotus", "move a2", "", "end"
    ).stdout
    assert "'lotsu' is neither a move nor a command. Try blank, or help." in output
    assert moves("hamsters-1.txt") == ["move a1 = lotus", "end"]


@pytest.mark.parametrize(
    ("lang", "name", "tile"),
    [
        ("de", "Strömung", "shift"),
        ("de --ascii", "Stroemung", "shift"),
        ("fr", "lotus étoilé", "star_lotus"),
        ("en", "double lotus", "double_lotus"),
    ],
)
def test_a_tile_is_named_as_the_board_shows_it(run, lang, name, tile):
    command = f"play hamsters --physical --lang {lang}"
    assert f", {name}, " in run(command, "move a1", name.upper()).stdout
    run(command, f"move a1={name}")
    run(command, "move a1 = blank", f"amend 1 move a1 = {name}")
    assert {moves(f"hamsters-{n}.txt")[0] for n in (1, 2, 3)} == {f"move a1 = {tile}"}


@pytest.mark.parametrize("command", ["look", "board", "hint"])
def test_at_a_bots_prompt_a_person_sees_only_their_own_peeks(run, command):
    typed = [*NAMED_PEEK[:3], "move e5 = lookout", "peek b4 = star_lotus", command]
    shown = run(WITH_BOT, *typed).stdout.rpartition(f"= {command}\n")[2]
    assert "+3" not in shown
    assert ("A bot is to move" if command == "hint" else "H hippo") in shown


SLIP = ["bird a", *(f"reveal {card}" for card in ["i=6", "j=6", "e=5", "n=5", "q=5", "c=8", "n"])]
THREE = "play hopp --physical --player Ana --player Ben --player Cy"


def test_a_correction_asks_for_what_a_later_card_showed(run):
    output = run(THREE, *SLIP, "amend 3 reveal j = 3", "4").stdout
    assert "Move 8 (Ana, reveal n): what does it show?" in output
    assert moves("hopp-1.txt")[2::5] == ["reveal j = 3", "reveal n = 4"]


@pytest.mark.parametrize(("answer", "kept"), [("back", ["bird a", "reveal c = 8"]), ("", EIGHTS)])
def test_where_later_moves_cannot_stay_one_may_go_back_to_the_first_of_them(run, answer, kept):
    run("play hopp --physical", *EIGHTS, "amend 2 reveal c = 8", answer)
    assert moves("hopp-1.txt") == kept


def test_a_peek_stays_secret_when_another_person_withdraws(run):
    Path("pond.toml").write_text("hippos_per_round = [0]\ndeck = {lookout = 25}")
    table = "play hamsters --player Ana --player Ben --bot greedy --options pond.toml"
    output = run(table, "move a1", "peek c3", "p2 withdraws", "board").stdout
    board = output.rpartition("Ana> board")[2]
    assert "saw c3" in board
    assert "oo" not in next(line for line in board.splitlines() if line.startswith(" 3"))
