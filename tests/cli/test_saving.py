import errno
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from hippo_rules import Match, load, save
from hippo_rules.cli.saving import write_atomically

PLAY = "play hopp --player Ana --bot greedy:memory=0.2 --seed 7"
TYPED = "game: hopp\nplayer: Ana\nplayer: Ben\nseed: 7\n\nbird a  # my own note\n"


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("leaving", [["quit"], []], ids=["quit", "end of input"])
def test_leaving_saves_and_resuming_keeps_who_is_a_bot(run, leaving):
    assert "hippo-rules resume hopp-1.txt" in run(PLAY, "bird a", *leaving).stdout
    assert "Who plays" not in run("resume hopp-1.txt", "reveal e").stdout
    assert load("hopp-1.txt").step == 3
    assert "# p2 is played by: greedy:memory=0.2\n" in Path("hopp-1.txt").read_text()
    assert files() == ["hopp-1.txt"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
def test_a_save_that_went_through_windows_is_still_the_games_own(run, encoding):
    run("play hopp --player Zoë --seed 7", "bird a")
    path = Path("hopp-1.txt")
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    run("resume hopp-1.txt", "reveal e")
    assert (load(path).step, load(path).names[0]) == (3, "Zoë")


def test_a_save_of_an_older_format_is_still_the_games_own(run):
    seats = "# p1 is played by: person\n# p2 is played by: person\n"
    Path("old.txt").write_text(f"{seats}format: 1\n{TYPED}")
    run("resume old.txt", "reveal e")
    assert (files(), load("old.txt").step) == (["old.txt"], 2)


def test_the_first_move_is_saved_unasked_and_that_is_said_once(run):
    output = run(PLAY, "bird a", "reveal e", "reveal f").stdout
    assert output.count("is saved to hopp-1.txt after every move") == 1
    assert output.index("is saved to") < output.index("> reveal e")


@pytest.mark.parametrize(
    ("options", "typed", "left"),
    [
        ("", [], []),
        ("", ["save"], ["hopp-1.txt"]),
        ("", ["save mine.txt"], ["mine.txt"]),
        ("", ["save ../{folder}/hopp-1.txt"], ["hopp-1.txt"]),
        ("--save mine.txt", [], ["mine.txt"]),
        ("--physical", [], ["hopp-1.txt"]),
    ],
)
def test_only_a_file_that_was_asked_for_or_a_score_sheet_outlasts_the_game(
    run, options, typed, left
):
    typed = [line.format(folder=Path.cwd().name) for line in typed]
    run(f"{PLAY} {options}", "bird a", *typed, "withdraw")
    assert files() == left
    assert all(load(name).outcome for name in left)


def test_a_resumed_file_outlasts_the_game(run):
    run(PLAY, "bird a")
    run("resume hopp-1.txt", "withdraw")
    assert load("hopp-1.txt").outcome


def test_a_file_that_someone_has_changed_is_not_removed(run, monkeypatch):
    def lines():
        yield "bird a"
        Path("hopp-1.txt").write_text("someone else's")
        yield "withdraw"

    typed = lines()
    monkeypatch.setattr("hippo_rules.cli.terminal.Terminal.ask", lambda *_, **__: next(typed))
    run(PLAY)
    assert Path("hopp-1.txt").read_text() == "someone else's"


@pytest.mark.parametrize("replaced", [False, True], ids=["before", "after"])
@pytest.mark.parametrize("step", [1, 2, 3])
def test_ctrl_c_during_a_save_leaves_one_file_with_every_move(run, monkeypatch, step, replaced):
    saves = count(1)

    def interrupted(path, content):
        struck = next(saves) == step
        if replaced or not struck:
            write_atomically(path, content)
        if struck:
            raise KeyboardInterrupt

    monkeypatch.setattr("hippo_rules.cli.saving.write_atomically", interrupted)
    assert "Not saved" not in run(PLAY, "bird a", "reveal e", status=130).stdout
    assert (files(), load("hopp-1.txt").step) == (["hopp-1.txt"], step)


def test_a_game_without_a_move_leaves_no_file(run):
    run(PLAY, "quit")
    assert files() == []


@pytest.mark.parametrize("name", ["typed.txt", "typed.json"])
def test_resuming_another_file_asks_who_plays_and_leaves_it_alone(run, name):
    Path("typed.txt").write_text(TYPED)
    save(Match.from_record(TYPED), "typed.json")
    before = Path(name).read_bytes()
    output = run(f"resume {name}", "", "gready", "random", "reveal e").stdout
    assert "Who plays Ana?" in output
    assert "got 'gready'" in output
    assert Path(name).read_bytes() == before
    assert load("hopp-1.txt").step == 3
    assert "who plays Ben" in run(f"resume {name}", "", status=1).stderr


def test_no_way_of_saving_touches_another_file(run):
    Path("hopp-1.txt").write_text("precious")
    Path("hopp-2.txt").symlink_to("nowhere")
    assert "exists" in run(f"{PLAY} --save hopp-1.txt", status=1).stderr
    assert "exists" in run(PLAY, "bird a", "save hopp-1.txt", "save").stdout
    assert Path("hopp-1.txt").read_text() == "precious"
    assert files() == ["hopp-1.txt", "hopp-2.txt", "hopp-3.txt"]


@pytest.mark.parametrize("name", ["no/such/folder.txt", ".", "a\0b", "x" * 300, "game.json"])
def test_play_goes_on_after_a_failed_save(run, name):
    output = run(PLAY, "bird a", f"save {name}", "save 'My Game.txt'", "reveal e").stdout
    assert "Not saved to" in output
    assert "resume 'My Game.txt'" in output
    assert load("My Game.txt").step == 3


def test_a_file_that_changes_under_the_game_is_given_up(run, monkeypatch):
    def edit_then_quit(_terminal, _prompt):
        Path("game.txt").write_text("someone else's")
        return "quit"

    monkeypatch.setattr("hippo_rules.cli.terminal.Terminal.ask", edit_then_quit)
    assert "Saved to hopp-1.txt" in run(f"{PLAY} --save game.txt").stdout
    assert Path("game.txt").read_text() == "someone else's"


def test_when_nothing_can_be_written_the_record_is_printed(run, monkeypatch):
    def disk_full(_path, _content):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("hippo_rules.cli.saving.write_atomically", disk_full)
    result = run(PLAY, "bird a", "reveal e", status=1)
    assert "could not be saved" in result.stderr
    assert result.stdout.count("No space left") == 1
    assert Match.from_record(result.stdout[result.stdout.index("# p1") :]).step == 3


@pytest.mark.parametrize(
    ("platform", "path", "quoted"),
    [
        ("linux", "my game.txt", "'my game.txt'"),
        ("linux", "-a.txt", "./-a.txt"),
        ("win32", "Ana's game.txt", '"Ana\'s game.txt"'),
        ("win32", "a&b.txt", '"a&b.txt"'),
        ("win32", r"games\a.txt", r"games\a.txt"),
    ],
)
def test_the_hint_on_resuming_suits_the_shell(run, monkeypatch, platform, path, quoted):
    monkeypatch.setattr("hippo_rules.cli.saving.sys", SimpleNamespace(platform=platform))
    assert run("play hopp", f"save {path}").stdout.endswith(f"hippo-rules resume {quoted}\n")
