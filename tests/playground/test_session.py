"""The playground's Python half, without a browser."""

import json
import re

import pytest

from docs.generator import playground
from hippo_rules import Match, dumps, hamsters

ANA, BEN, BOT = ({"name": name, "bot": None} for name in ("Ana", "Ben", "Robo"))
BOT["bot"] = "greedy"


class Page:
    def __init__(self, glue, lang="en"):
        self.session = glue["Session"]()
        self.ask("speak", lang=lang, words=playground.words(lang))

    def ask(self, method, **arguments):
        return json.loads(self.session.handle(json.dumps([method, arguments])))

    def start(self, game, seats, physical=False, **options):
        return self.ask("start", game=game, seats=seats, options=options, physical=physical)

    def open(self, content):
        return self.ask("open", content=list(content))

    def act(self, *actions):
        return [self.ask("act", action=action) for action in actions][-1]


@pytest.fixture
def page(glue):
    return Page(glue)


def answers(reply):
    return [answer["action"] for answer in reply["question"]["answers"]]


@pytest.mark.parametrize("lang", ["de", "fr"])
def test_hints_and_a_bot_play_a_whole_game_and_the_rematch_has_another_starter(glue, game, lang):
    page = Page(glue, lang)
    short = {"hippos_per_round": [3], "tie_break": "shared"}
    options = short if game is hamsters else {"deck": [1, 2, 3] * 2, "circle_size": 5}
    scene = page.start(game.INFO.name, [ANA, BOT], **options)["scene"]
    while not page.session.match.outcome:
        action = "bot" if scene["more"] else page.act("hint")["suggestion"]["action"]
        scene = page.act(action)["scene"]
        assert f'lang="{lang}"' in scene["frames"][0]["svg"]
    assert page.ask("guide")["note"]
    assert page.act(scene["buttons"][0]["action"])["fresh"]
    assert page.session.match.state.to_move == 1


def test_a_bot_that_starts_hopp_waits_for_the_opening_look_which_undo_never_brings_back(page):
    scene = page.start("hopp", [BOT, ANA])["scene"]
    assert not scene.get("more")
    assert "everyone is ready" in page.act("bird a")["refusal"]["text"]
    assert page.act(scene["buttons"][0]["action"])["scene"]["more"]
    page.start("hopp", [ANA, BOT])
    assert "opening look" in page.act("bird a", "undo anyway")["refusal"]["text"]


def test_undo_asks_first_and_takes_the_bots_answer_back_too(page):
    page.start("hopp", [ANA, BOT])
    before = page.act("bird a")["scene"]
    assert answers(page.act("reveal c", "bot", "undo")) == ["undo anyway"]
    assert page.session.match.step == 3
    assert page.act("undo anyway")["scene"]["record"] == before["record"]
    assert page.act("bot")["scene"]["record"] == before["record"]


def test_a_shared_screen_shows_a_peek_only_after_a_warning(glue):
    def replies(secret):
        pond = [["lookout", "blank", "lotus"], ["blank", secret, "blank"], ["lotus"] * 3]
        match = Match.start("hamsters", 2, options=hamsters.Options(pond_size=3), ponds=[pond])
        page = Page(glue)
        page.open(match.to_record().encode())
        public = [page.act(action) for action in ("move a1", "peek b2", "hint")]
        for reply in public[:2]:
            del reply["scene"]["record"], reply["scene"]["token"]  # Neither is ever displayed.
        return public, page.act(*answers(public[1]))["question"]["label"]

    (public, private), (twin, _) = replies("hippo"), replies("splash")
    assert public == twin
    assert private.lower() == "you saw: b2 hippo."


def test_a_refusal_links_to_its_rule_and_an_old_token_is_refused(page):
    token = page.start("hopp", [ANA, BEN])["scene"]["token"]
    assert page.act("reveal a")["refusal"]["href"] == "../rules/hopp/#hopp-memorise"
    assert not page.act("undo")["refusal"]["href"]
    page.act("bird a")
    assert "changed" in page.ask("act", action="reveal a", token=token)["refusal"]["text"]


def test_a_record_keeps_its_bots_however_often_it_is_opened(page):
    record = page.start("hopp", [{"name": "Zoë", "bot": None}, BOT])["scene"]["record"]
    assert page.open(record.encode("utf-16"))["scene"]["record"] == record
    assert page.session.lineup == [None, "greedy"]
    page.open(record.replace("greedy", "search:seconds=3600").encode())
    assert page.session.lineup == [None, "greedy"]
    page.open(dumps(page.session.match).encode())
    assert page.session.match.names == ("Zoë", "Robo")


def test_a_bad_file_is_refused_and_the_game_stays(page):
    record = page.start("hopp", [ANA, BEN])["scene"]["record"]
    refusal = page.open(f"{record}\nreveal a".encode())["refusal"]["text"]
    assert re.match(r"That game cannot be opened: line \d+", refusal)
    assert page.ask("show")["scene"]["record"] == record


@pytest.mark.parametrize(
    ("seats", "options", "invalid"),
    [
        ([ANA, {"name": "", "bot": None}], {}, {"field": "players", "index": 1}),
        ([ANA, BEN], {"pond_size": 9}, {"field": "deck", "index": None}),
    ],
)
def test_a_bad_form_names_its_field(page, seats, options, invalid):
    assert page.start("hamsters", seats, **options) == {"invalid": invalid}


def test_the_page_offers_the_bots_that_a_record_may_name(glue):
    script = (playground.WEB / "static" / "widgets.js").read_text("utf-8")
    assert json.dumps(glue["BOTS"]) in script


def test_a_real_table_is_asked_for_each_tile_and_may_keep_a_peek_secret(page):
    page.start("hamsters", [ANA, BEN], physical=True)
    assert "refusal" in page.act("move c3")
    assert len(answers(page.act("move a1"))) == len(hamsters.Tile)
    secret, *_ = answers(page.act("move a1 = lookout", "peek b2"))
    assert page.act(secret)["scene"]["record"].endswith("move a1 = lookout\npeek b2\n")
    page.act("undo", "undo")
    assert page.session.match.step == 0


def test_a_real_table_is_scored_to_the_end(page, game):
    short = {"hippos_per_round": [3], "tie_break": "shared"} if game is hamsters else {}
    page.start(game.INFO.name, [ANA, BOT], physical=True, **short)
    while not page.session.match.outcome:
        match = page.session.match
        reply = page.act(str(match.game.legal_actions(match.state)[0]))
        if "question" in reply:
            reply = page.act(answers(reply)[-1])
    assert reply["scene"]["note"].startswith(f"Ana {page.session.match.outcome.scores[0]}")
    page.act("again")
    assert page.session.match.physical


def test_a_game_that_ended_by_resigning_opens_as_won(page):
    match = Match.start("hamsters", ["Ana", "Ben"]).resign(0)
    assert page.open(match.to_record().encode())["scene"]["status"] == "Ben wins!"
    assert "Your turn, Ana" in page.act("undo")["scene"]["status"]


def test_a_bot_takes_the_turns_of_a_seat_that_has_resigned(page):
    match = Match.start("hamsters", 3).resign(0)
    assert page.open(match.to_record().encode())["scene"]["more"]


def test_the_rules_dialog_lists_the_house_rules(page):
    page.start("hamsters", [ANA, BEN])
    assert not page.ask("guide")["note"]
    deck = dict(hamsters.Options().deck) | {"lotus": 30}
    page.start("hamsters", [ANA, BEN], tie_break="shared", peek_cost=None, deck=deck)
    assert page.ask("guide")["changes"] == [
        "Flowers that a peek costs (empty: no paid peeks): empty",
        "After a tie: The win is shared",
        "Tiles in the deck: lotus: 30",
    ]


def test_every_example_of_the_reference_can_be_played_and_kept(page):
    for _, position in playground.positions():
        reply = page.ask("example", **position)
        if position["action"]:
            reply = page.act(reply["suggestion"]["action"])
        record = reply["scene"]["record"]
        assert page.open(record.encode())["scene"]["svg"] == reply["scene"]["svg"]
