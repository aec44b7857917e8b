from pathlib import Path

import pytest

from hippo_rules import hopp, load, render
from hippo_rules.cli.terminal import phrases
from tests.playing import random_match

TWO = "--player Ana --player Ben --seed 7"


@pytest.mark.parametrize("lang", render.LANGUAGES)
def test_bots_play_a_whole_game_and_the_last_line_names_the_winner(run, game, lang):
    command = f"play {game.INFO.name} --bot greedy --bot greedy --seed 7 --lang {lang}"
    output = run(command).stdout
    assert not list(Path().iterdir())
    assert run(f"{command} --save game.txt").stdout.startswith(output)
    match = load("game.txt")
    assert match.names == ("Greedy 1", "Greedy 2")
    ending = render.describe(match.events_at(match.step)[-1], match.names, lang)
    assert output.splitlines()[-1] == ending
    assert match.names[match.outcome.winners[0]] in ending


def test_people_can_type_a_whole_game(run, game):
    match = random_match(game, ["Ana", "Ben"], seed=7)
    run(f"play {game.INFO.name} {TWO} --save game.txt", *match.actions)
    assert load("game.txt") == match


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        ("", "Player 1 (p1), Greedy (p2)"),
        ("--bot random", "Player 1 (p1), Random (p2)"),
        ("--player Ana", "Ana (p1), Greedy (p2)"),
        ("--bot random --player Ana --bot=random", "Random 1 (p1), Ana (p2), Random 3 (p3)"),
        ("--player Greedy --bot greedy:memory=0.1", "Greedy (p1), Greedy 2 (p2)"),
    ],
)
def test_seats_go_in_the_order_typed(run, seats, expected):
    assert run(f"play hopp {seats}").stdout.startswith(f"Hippo Hopp: {expected}\n")


def test_a_typo_or_an_illegal_move_gets_the_reason_and_another_try(run):
    output = run(f"play hopp {TWO}", "brid a\x1b[2J", "", "bird z", "BIRD  A").stdout
    assert r"'brid a\x1b[2J' is neither a move nor a command. Try bird a" in output
    assert "There is no slot z" in output
    assert "\x1b" not in output
    assert list(map(str, load("hopp-1.txt").actions)) == ["bird a"]


def test_help_names_every_command_and_a_hint_is_legal(run, game):
    output = run(f"play {game.INFO.name} {TWO}", "help", "hint").stdout
    for command in ("board", "look", "hint", "undo", "save", "quit"):
        assert f"\n  {command} " in output
    hint = output.partition("would play: ")[2].splitlines()[0]
    assert game.parse_action(hint) in game.legal_actions(game.new_game(2, seed=7))


def test_help_says_how_to_play_and_warns_of_house_rules(run):
    Path("house.toml").write_text("penalty_cost = 3")
    usual = run(f"play hopp {TWO} --lang de", "help").stdout
    assert all(line in usual for line in render.describe(hopp.INFO, lang="de").splitlines())
    warning = phrases("de")["house-rules"]
    assert warning not in usual
    assert warning in run(f"play hopp {TWO} --lang de --options house.toml", "help").stdout


def test_undo_gives_no_second_opening_look(run):
    output = run(f"play hopp {TWO}", "bird a", "undo", "undo anyway", "board", "look").stdout
    look, _, later = output.partition(phrases("en")["cannot-hide"])
    assert "[ 8]" in look
    assert "[ 8]" not in later
    assert "Taken back: bird a." in later


def test_undo_asks_before_it_crosses_a_reveal_and_takes_back_the_bot_too(run):
    start = ("play hopp --seed 7 --save", "bird a", "reveal e")
    asked = run(f"{start[0]} kept.txt", *start[1:], "undo").stdout
    assert "undo anyway" in asked
    assert load("kept.txt").step == 3
    undone = run(f"{start[0]} undone.txt", *start[1:], "undo anyway").stdout
    assert "What was seen is still known" in undone
    assert load("undone.txt").step == 1


def test_undo_that_shows_nothing_needs_no_agreement(run):
    output = run(f"play hamsters {TWO}", "move e3", "leave", "undo").stdout
    assert "Taken back: leave." in output
    assert "still known" not in output


def test_a_bots_opening_move_is_not_a_persons_to_undo(run):
    output = run("play hopp --bot random --player Ana --seed 7", "undo anyway").stdout
    assert "There is no move to take back." in output


def test_a_person_alone_sees_their_own_peek_but_not_a_bots(run):
    assert "(H" in run("play hamsters --seed 7", "move a1", "peek c3").stdout
    Path("bot.txt").write_text("game: hamsters\nplayer: A\nplayer: B\nseed: 7\nmove a1\npeek c3")
    output = run("resume bot.txt", "greedy", "", "look").stdout
    assert "(H" not in output
    assert "You have no peek" in output


def test_house_rules_reach_the_game(run):
    Path("rules.toml").write_text("penalty_cost = 5")
    run("play hopp --options rules.toml", "bird a")
    assert load("hopp-1.txt").options.penalty_cost == 5


def test_bots_that_can_never_finish_are_cut_off(run, monkeypatch):
    monkeypatch.setattr("hippo_rules.cli.session._LONGEST_BOT_GAME", 20)
    result = run("play hopp --bot greedy --bot greedy --seed 7", status=1)
    assert result.stderr == "Error: cut off without a result after 20 actions\n"
