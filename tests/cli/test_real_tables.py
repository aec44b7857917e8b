"""The command as a score keeper, with another first seat, and with players who withdraw."""

from pathlib import Path

import pytest

from hippo_rules import load

THREE = "--player Ana --player Ben --player Cy"


def moves(name):
    return [str(action) for action in load(name).actions]


def test_it_keeps_score_and_asks_for_a_card_that_was_left_out(run):
    typed = ["bird a", "reveal e = 4", "reveal f", "9", "reveal f", "3", "undo", "reveal f = 2"]
    output = run("play hopp --physical", *typed).stdout
    assert "reveal f): what does it show? (1, 2, 3, 4, 5, 6, 7, 8)" in output
    assert "list its cards in the option deck" in output
    assert "memorise the cards" not in output
    assert moves("hopp-1.txt") == ["bird a", "reveal e = 4", "reveal f = 2"]
    run("resume hopp-1.txt", "reveal g = 1")
    assert moves("hopp-1.txt")[-1] == "reveal g = 1"


def test_a_named_peek_is_not_told_to_the_table(run):
    typed = ["move a1 = double lotus", "end", "move e5 = blank", "end", "peek c3 = splash"]
    output = run("play hamsters --physical", *typed, "undo", typed[-1]).stdout
    assert output.count("splash") == 2, "only where it was typed"
    assert "splash" not in run("replay hamsters-1.txt").stdout


def test_a_bot_at_a_real_table_keeps_its_move_when_its_card_is_mended(run):
    run(
        "play hopp --physical --player Ana --bot greedy:memory=0 --seed 1",
        "bird a",
        "reveal e = 4",
        "7",
        "quit",
    )
    assert moves("hopp-1.txt")[2].endswith(" = 7")
    typed = ["bird a", "reveal e = 4", "help", "7", "undo", "1"]
    output = run("play hopp --physical --player Ana --bot greedy:memory=0 --seed 1", *typed).stdout
    move = moves("hopp-2.txt")[2]
    assert move.endswith(" = 1")
    assert f"Taken back: {move[:-1]}7." in output


@pytest.mark.parametrize("words", ["resign", "p1 resigns"])
def test_whoever_resigns_withdraws_even_while_a_bots_card_is_asked_for(run, words):
    run("play hopp --physical --player Ana --bot greedy", "bird a", "reveal e = 3", words, "")
    assert moves("hopp-1.txt")[2:] == ["p1 withdraws"]


def test_undo_gets_past_a_bots_move_that_needed_no_card(run):
    typed = ["move a1 = lotus", "end", "steal", "undo", "blank", "quit"]
    run("play hamsters --physical --player Ana --bot greedy --seed 1", *typed)
    assert moves("hamsters-1.txt")[2].endswith(" = blank")


def test_the_last_line_of_a_score_sheet_can_be_mended_and_the_sheet_is_kept(run):
    run("play hopp --physical", "bird a", "resign", "undo", "reveal e = 2", "resign", "")
    assert moves("hopp-1.txt") == ["bird a", "reveal e = 2", "p2 withdraws"]


def test_another_seat_can_start(run):
    assert "Cy> bird a" in run(f"play hopp {THREE} --first-seat p3", "bird a").stdout
    for seat in "p3", "1":
        assert "expected p1 or p2" in run(f"play hopp --first-seat {seat}", status=2).stderr


def test_resuming_gives_no_second_opening_look(run):
    assert "memorise the cards" in run("play hopp --save a.txt", "bird a", "undo anyway").stdout
    assert "memorise the cards" not in run("resume a.txt", "bird b").stdout
    assert "look" not in Path("a.txt").read_text()


def test_notes_of_ones_own_survive_a_resumed_game(run):
    run("play hopp --seed 7 --save a.txt", "bird a")
    Path("a.txt").write_bytes(
        Path("a.txt").read_bytes().replace(b"bird a", "bird a # café".encode())
    )
    run("resume a.txt", "reveal e")
    assert "bird a  # café\nreveal e\n" in Path("a.txt").read_text("utf-8")
    assert Path("a.txt").read_text("utf-8").count("played by") == 2


def test_nobody_plays_for_whoever_withdrew(run):
    typed = ["bird a", "p3 withdraws", "undo", "withdraw", "p1 withdraws", "reveal e = 4", "quit"]
    output = run(f"play hopp {THREE} --physical", *typed).stdout
    assert "Taken back: p3 withdraws." in output
    assert "Ana has already withdrawn." in output
    assert "Ben> reveal e = 4" in output
    output = run("resume hopp-1.txt", "reveal f = 1", "p2 withdraws", "").stdout
    assert "Cy> reveal f = 1" in output
    assert "Cy wins" in output
    assert moves("hopp-1.txt")[1::3] == ["p1 withdraws", "p2 withdraws"]
    assert "Ana withdraws from the game." in run("replay hopp-1.txt --boards").stdout
    assert "A bot cannot withdraw" in run("play hopp", "p2 withdraws").stdout


@pytest.mark.parametrize("line", ["Ben withdraws", "withdraw p2", "Resign Ben"])
def test_another_way_to_say_who_leaves_gets_the_right_one(run, line):
    assert "as in: p1 withdraws" in run(f"play hopp {THREE} --physical", line).stdout


def test_bots_play_on_without_the_last_person(run):
    run("play hamsters --player Ana --bot greedy --bot greedy --seed 1 --save a.txt", "withdraw")
    assert (load("a.txt").withdrawn, load("a.txt").state.to_move) == ((0,), None)
