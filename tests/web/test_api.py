"""The web example's server, without a browser."""

import json
import mimetypes
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from fastapi.testclient import TestClient

from hippo_rules import Match, from_dict, hamsters, hopp
from tests.web.positions import RICH, played, pond_after

PEOPLE = [{"name": "Ana"}, {"name": "Ben"}]
BOT = {"name": "Robo", "bot": "greedy"}


class Player:
    def __init__(self, client, key):
        self.client, self.key = client, key

    def ask(self, method, path, **more):
        return self.client.request(method, f"/api/{path}", headers={"X-Key": self.key}, **more)

    def news(self, **params):
        return self.ask("GET", "table", params=params).json()

    def ready(self):
        assert self.ask("POST", "ready").status_code == 204

    def play(self, action, token=None):
        token = token or self.news()["token"]
        return self.ask("POST", "actions", json={"action": action, "token": token})


@pytest.fixture
def client(example, tmp_path, seed):
    with TestClient(example["create_app"](tmp_path)) as client:
        yield client


def sit_down(client, game, seats=PEOPLE):
    links = client.post("/api/games", json={"game": game, "seats": seats}).json()
    return [Player(client, link["key"]) for link in links]


def test_a_whole_game_against_a_bot_tells_each_event_once_and_never_the_seed(
    client, example, tmp_path, game, seed
):
    (ana,) = sit_down(client, game.INFO.name, [BOT, PEOPLE[0]])
    news = ana.news()
    first_token, told = news["token"], []
    ana.ready()
    while True:
        news = ana.news(since=news["token"])
        assert str(seed) not in json.dumps(news)
        told += [*from_dict(news["update"]).events]
        assert len(news["frames"]) == len(news["update"]["events"])
        if news["ranking"]:
            break
        assert news["more"] or ana.play(news["actions"][-1], news["token"]).status_code == 204
    match = example["Table"].load(*tmp_path.glob("*.json")).match
    assert match.seed == seed
    assert match.outcome
    assert from_dict(news["update"]["view"]) == match.view(1)
    assert tuple(told) == match.events_since(first_token)


def test_twins_get_the_same_answers_except_the_seat_that_peeked(example, tmp_path):
    def answers(secret, seed):
        pond = [["lookout", "blank", "lotus"], ["blank", secret, "blank"], ["lotus"] * 3]
        options = hamsters.Options(pond_size=3)
        match = Match.start("hamsters", 2, seed=seed, options=options, ponds=[pond])
        folder = tmp_path / secret
        folder.mkdir()
        seats = [{"key": "ana"}, {"key": "ben"}]
        example["Table"](folder / "t.json", match, seats, []).finish_looking(0)
        client = TestClient(example["create_app"](folder))
        ana, ben = Player(client, "ana"), Player(client, "ben")
        for player, action in [(ana, "move a1"), (ana, "peek b2"), (ana, "end"), (ben, "move c1")]:
            assert player.play(action).status_code == 204
        return ana.news(since=match.token), (ben.news(since=match.token), ben.play("peek b2").text)

    (ana, ben), (ana_twin, ben_twin) = answers("hippo", 1), answers("splash", 2)
    for news in ben[0], ben_twin[0]:
        del news["token"], news["update"]["token"]  # No two matches share one.
    assert ben == ben_twin
    assert ana["svg"] != ana_twin["svg"]


def test_the_opening_look_lasts_until_all_are_ready_and_cannot_be_fetched_again(client):
    ana, ben = sit_down(client, "hopp", [BOT, *PEOPLE])
    opening = ana.news()
    ana.ready()
    assert None not in from_dict(ben.news()["update"]["view"]).circle
    ben.ready()
    later = ana.news(since=opening["token"])
    assert from_dict(later["update"]["view"]).circle.count(None) >= 18
    assert from_dict(later["update"]).events[0] == hopp.CircleHidden()
    assert opening["svg"].count("face up") >= 19
    assert "face up" not in later["frames"][0]["svg"]


def test_whoever_withdraws_is_not_waited_for_and_cannot_do_it_twice(client):
    ana, ben = sit_down(client, "hopp", [*PEOPLE, BOT])
    ben.ready()
    assert ana.ask("POST", "withdraw").status_code == 204
    assert "bird a" in ben.news()["actions"]
    assert ana.ask("POST", "withdraw").status_code == 409


def test_the_bots_finish_a_game_that_the_last_person_has_left(client):
    (ana,) = sit_down(client, "hopp", [PEOPLE[0], BOT, BOT | {"name": "Rob"}])
    ana.ask("POST", "withdraw")
    assert [(row["place"], row["remark"]) for row in ana.news()["ranking"]][::2] == [
        (1, ""),
        (3, "withdrew"),
    ]


def test_nobody_can_cut_the_opening_look_short(client):
    ana, _ = sit_down(client, "hopp")
    ana.ready()
    assert ana.news()["actions"] == []
    assert ana.play("bird a").status_code == 409


def test_of_two_clicks_on_one_table_only_one_counts(client):
    ana, _ = sit_down(client, "hamsters")
    token = ana.news()["token"]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda pad: ana.play(f"move {pad}", token), ["a1", "a2"]))
    refused = [answer.json()["detail"] for answer in answers if answer.status_code == 409]
    assert refused == ["The game has changed since you last saw it."]
    assert from_dict(ana.news()["update"]["view"]).step == 1


@pytest.mark.parametrize(
    ("seat", "action", "status", "cause"),
    [(1, "move a1", 409, "Ana"), (0, "move c3", 409, "edge"), (0, "fly", 422, "'fly'")],
)
def test_a_refusal_names_its_cause_and_changes_nothing(client, seat, action, status, cause):
    player = sit_down(client, "hamsters")[seat]
    before = player.news()
    answer = player.play(action)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]
    assert player.news() == before


@pytest.mark.parametrize(
    ("game_name", "seats", "cause"),
    [
        ("chess", PEOPLE, "chess"),
        ("hopp", PEOPLE * 3, "2 to 4"),
        ("hopp", [BOT, BOT], "a person"),
        ("hopp", [{"name": " "}, BOT], "a name"),
        ("hopp", [{"name": "\ud800"}, BOT], "name"),
        ("hopp", [PEOPLE[0], {"name": "Slow", "bot": "search:seconds=999"}], "bot"),
        ("hopp", None, "seats"),
    ],
)
def test_a_game_that_cannot_be_dealt_is_refused(client, tmp_path, game_name, seats, cause):
    body = json.dumps({"game": game_name, "seats": seats})
    answer = client.post("/api/games", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert not list(tmp_path.iterdir())


def test_a_seat_needs_its_own_long_key(client):
    ana, ben = sit_down(client, "hamsters")
    assert len(ana.key) >= 32
    assert ben.key not in json.dumps(ana.news())
    assert Player(client, ana.key[:-1]).ask("GET", "table").status_code == 404
    assert client.get("/api/table").status_code == 404


def test_an_unknown_token_gets_the_table_without_frames(client):
    ana, _ = sit_down(client, "hamsters")
    ana.play("move a1")
    assert ana.news(since="0-unknown") == ana.news()


def test_a_restart_keeps_games_and_links_and_skips_a_broken_file(client, example, tmp_path, caplog):
    (ana,) = sit_down(client, "hopp", [PEOPLE[0], BOT])
    ana.ready()
    ana.play("bird a")
    (tmp_path / "broken.json").write_text("{")
    again = Player(TestClient(example["create_app"](tmp_path)), ana.key)
    assert "broken.json" in caplog.text
    assert again.news() == ana.news()
    assert again.play("reveal e").status_code == 204
    assert from_dict(again.news()["update"]["view"]).step == 3


def test_a_move_that_cannot_be_saved_is_not_played(client, tmp_path):
    ana, _ = sit_down(client, "hamsters")
    before = ana.news()
    next(tmp_path.iterdir()).with_suffix(".tmp").mkdir()
    with pytest.raises(OSError, match=r"\.tmp"):
        ana.play("move a1")
    assert ana.news() == before


def test_the_documented_command_serves_on_loopback(script, tmp_path):
    command = [sys.executable, "-B", script, "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stderr if "running on" in line)
            address = re.search(r"http://127\.0\.0\.1:\d+", line)[0]
            assert "Deal" in httpx2.get(address, trust_env=False).text
        finally:
            server.terminate()
    assert (tmp_path / "hippo-tables").is_dir()


def test_scripts_are_served_as_javascript_whatever_the_system_calls_them(example, tmp_path):
    mimetypes.add_type("text/plain", ".js")  # as in the registry of some Windows machines
    answer = TestClient(example["create_app"](tmp_path)).get("/board.js")
    assert answer.headers["content-type"].startswith("text/javascript")


def test_every_icon_of_the_guide_is_on_the_sheet(client, game):
    ana, _ = sit_down(client, game.INFO.name)
    icons = ana.ask("GET", "guide").json()["icons"]
    assert set(re.findall(r'id="(.+?)"', client.get("/figures.svg").text)) > set(icons) != set()


def test_catching_up_after_a_withdrawal_does_not_draw_the_opening_look_again(client):
    ana, ben, cy = sit_down(client, "hopp", [*PEOPLE, {"name": "Cy"}])
    first_token = ben.news()["token"]
    cy.ask("POST", "withdraw")
    assert cy.news()["status"] == "You have withdrawn, and are watching the others."
    ana.ready()
    ben.ready()
    assert "emorise" not in json.dumps(ana.news()["modes"]) + ana.news()["svg"]
    ana.play("bird a")
    frames = ben.news(since=first_token)["frames"]
    assert len(frames) == 4
    assert not any("face up" in frame["svg"] for frame in frames)


def test_a_request_does_not_wait_for_the_bots_and_a_restart_wakes_them(example, tmp_path):
    seats = [{"key": "ana"}, {"bot": "greedy"}]
    table = example["Table"](tmp_path / "t.json", pond_after("move a1"), seats, [])
    table.play(0, "end", table.match.token)
    assert (table.match.step, table.news(0, None)["more"]) == (2, True)
    ana = Player(TestClient(example["create_app"](tmp_path)), "ana")
    assert ana.news(since=ana.news()["token"])["frames"]


def test_a_peek_is_told_at_once_even_if_the_round_has_ended_since(example, tmp_path):
    start = pond_after(*RICH)
    match = played(
        start, ["peek b2", "move b4", "move b3", "move a2", "shift c3 c2", "end", "move b2"]
    )
    frames = example["Table"](tmp_path / "t.json", match, [{}, {}], []).news(0, start.token)[
        "frames"
    ]
    assert (match.state.round, frames[0]["note"]) == (2, "You saw: b2 hippo.")


@pytest.mark.parametrize(
    ("tie_break", "note", "button"),
    [("shared", "", "On to the result"), ("everyone", "are tied", "On to the next round")],
)
def test_the_last_round_is_summed_up_too(example, tmp_path, tie_break, note, button):
    options = hamsters.Options(deck={"blank": 25}, hippos_per_round=(0,), tie_break=tie_break)
    start = Match.start("hamsters", 2, options=options)
    match = played(start, ["move a1", "leave", "move e5", "leave"])
    news = example["Table"](tmp_path / "t.json", match, [{}, {}], []).news(0, start.token)
    [summary] = [frame["summary"] for frame in news["frames"] if "summary" in frame]
    assert (note in summary["note"], summary["answers"][0]["label"]) == (True, button)
    assert summary["ranking"] == news["moves"][-1]["ranking"]
