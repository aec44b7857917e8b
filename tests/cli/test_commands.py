"""`replay`, `simulate`, `rules`, and the errors of every command."""

import json
import sys
from pathlib import Path
from string import Formatter

import pytest

from hippo_rules import RULES, hopp, render, save, simulate
from hippo_rules.cli.terminal import phrases
from tests.playing import random_match

SIMULATE = "simulate hopp --bot random --bot random --games 6 --seed 3"


def simulated(**more):
    return simulate("hopp", ["random", "random"], games=6, seed=3, **more)


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
def test_replay_tells_every_event_in_order(run, game, name):
    match = random_match(game, ["Zoë", "Ben"], seed=1)
    save(match, name)
    rest = run(f"replay {name} --lang fr").stdout
    for event in match.events_since(match.undo(match.step, keep_secrets=False).token):
        if not isinstance(event, game.TurnStarted):
            _, found, rest = rest.partition(render.describe(event, match.names, "fr"))
            assert found


@pytest.mark.parametrize("tag", ["de-DE", "de_DE.UTF-8", "DE"])
def test_lang_takes_a_tag(run, tag):
    assert run(f"rules hopp --lang {tag}").stdout == run("rules hopp --lang de").stdout


def test_replay_draws_every_step(run, game):
    match = random_match(game, 2, seed=1, steps=3)
    save(match, "game.txt")
    boards = run("replay game.txt --boards").stdout
    run("replay game.txt --svg pictures")
    assert len(list(Path("pictures").iterdir())) == 4
    for step in (1, 2, 3):
        view = game.view(match.state_at(step), None)
        assert render.text(view, match.names) in boards
        picture = render.svg(view, match.names, last=match.events_at(step))
        assert Path(f"pictures/step-00{step}.svg").read_text("utf-8") == picture
    assert "empty folder" in run("replay game.txt --svg pictures", status=1).stderr


@pytest.mark.parametrize(("steps", "shown"), [(1, False), (None, True)])
def test_replay_shows_the_opening_look_only_of_a_finished_game(run, steps, shown):
    match = random_match(hopp, 2, seed=1, steps=steps)
    save(match, "game.txt")
    look = render.text(hopp.view(match.state_at(0), None), match.names)
    assert (look in run("replay game.txt").stdout) == shown


def test_simulate_prints_the_librarys_report_and_nothing_else(run):
    assert run(SIMULATE).output == f"{simulated()}\n"
    assert run(f"{SIMULATE} --csv").stdout_bytes == simulated().to_csv().encode()
    Path("rules.json").write_text('{"penalty_cost": 9}')
    printed = run(f"{SIMULATE} --json --jobs 2 --options rules.json").output
    expected = simulated(options=hopp.Options(penalty_cost=9)).to_json()
    assert json.loads(printed) == json.loads(expected)


def test_simulate_plots(run):
    pytest.importorskip("matplotlib")
    run(f"{SIMULATE} --plot wins.png")
    assert Path("wins.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("path", "cause"),
    [("a.jpg", ".svg"), ("a", ".svg"), ("nowhere/a.png", "no folder"), ("a.png", "permission")],
)
def test_a_chart_that_cannot_be_saved_is_refused_before_the_run(run, monkeypatch, path, cause):
    pytest.importorskip("matplotlib")
    monkeypatch.setattr("os.access", lambda *_: False)
    result = run(f"{SIMULATE} --plot {path}", status=1)
    assert result.stdout == ""
    assert cause in result.stderr


def test_simulate_on_a_cluster_gives_the_same_report(run):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        output = run(f"{SIMULATE} --scheduler {cluster.scheduler_address}").stdout
        assert cluster.scheduler.n_tasks >= 6
    assert output == f"{simulated()}\n"


@pytest.mark.parametrize(
    ("module", "option", "extra"),
    [("matplotlib.axes", "--plot a.png", "plot"), ("distributed", "--scheduler unused", "dask")],
)
def test_a_missing_extra_is_named(run, monkeypatch, module, option, extra):
    monkeypatch.delitem(sys.modules, "hippo_rules.simulation.charts", raising=False)
    monkeypatch.delattr("hippo_rules.simulation.charts", raising=False)
    monkeypatch.setitem(sys.modules, module, None)
    assert f'pip install ".[{extra}]"' in run(f"{SIMULATE} {option}", status=1).stderr


def test_rules_lists_and_prints_every_rule(run):
    listing = run("rules").stdout
    for rule in RULES.values():
        assert f"  {rule.id} " in listing
        text = run(f"rules {rule.id}").stdout
        assert text in run(f"rules {rule.id.partition('.')[0]}").stdout
        for statement in rule.statements:
            basis = "ruling   " if statement.basis == "ruling" else "published"
            assert f"{basis}  {statement.text}\n" in text
    assert run("rules Flip_Back").stdout == run("rules hopp.flip-back").stdout


def test_rules_speaks_each_language(run, game):
    for lang in render.LANGUAGES:
        listing, text = (run(f"rules {name} --lang {lang}").stdout for name in ("", game.INFO.name))
        for subject in (game.INFO, *game.INFO.rules):
            lines = render.describe(subject, lang=lang).splitlines()
            assert all(f"{line}\n" in text for line in lines)
            assert (f"  {lines[0]}\n" in listing) == (subject is not game.INFO)
    assert run("rules hopp.refill --lang de --ascii").stdout.splitlines()[2:] == [
        "  veroeffentlicht  Die neue Karte liegt verdeckt.",
        "  Festlegung       Niemand bekommt sie zu sehen, und der Vogel sitzt auf ihr.",
    ]


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("--nonsense", 2, "--nonsense"),
        ("dance", 2, "dance"),
        ("play", 2, "hopp, hamsters"),
        ("play hopp --bot", 2, "--bot"),
        ("play hopp --lang xx", 2, "'xx'"),
        ("play hopp --bot clever", 1, "'clever'"),
        ("play hopp --seed -1", 1, "seed"),
        ("play hopp" + " --bot random" * 5, 1, "2 to 4"),
        ("play hopp --player 'a\x1b[2J'", 1, "control characters"),
        ("play hopp --options missing.toml", 1, "missing.toml: No such file"),
        ("play hopp --options typo.toml", 1, "penalty_cost"),
        ("replay 'a\x1b[2J\nb'", 1, "No such file"),
        ("replay illegal.txt", 1, "illegal.txt: line 5: The bird must be placed"),
        ("resume state.json", 1, "Match"),
        ("resume over.txt", 1, "replay"),
        ("rules flipback", 1, "did you mean hopp.flip-back?"),
        ("simulate hopp --games 0", 2, "--games"),
        ("simulate hopp --bot greedy", 1, "2 to 4"),
        ("simulate hopp --json --csv", 2, "not both"),
        ("simulate hopp --jobs 2 --scheduler unused", 2, "not both"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(run, command, status, cause):
    Path("typo.toml").write_text("penalty_cots = 3")
    Path("illegal.txt").write_text("game: hopp\nplayer: A\nplayer: B\nseed: 1\nreveal a")
    save(hopp.new_game(2, seed=1), "state.json")
    save(random_match(hopp, 2, seed=1), "over.txt")
    result = run(command, status=status)
    assert result.stdout == ""
    assert result.stderr.removesuffix("\n").isprintable()
    assert cause in result.stderr


@pytest.mark.parametrize("lang", render.LANGUAGES)
def test_each_language_has_every_phrase_with_its_placeholders(lang):
    def placeholders(catalogue):
        return {
            key: {name for _, name, _, _ in Formatter().parse(text) if name}
            for key, text in catalogue.items()
        }

    assert placeholders(phrases(lang)) == placeholders(phrases("en"))
