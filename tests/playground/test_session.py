"""The playground's Python half, without a browser."""

import json
import re
from pathlib import Path

import pytest

from docs.generator import playground
from hippo_rules import Match, dumps, hamsters, hopp
from hippo_rules.cli.terminal import phrases

ANA, BEN, BOT = ({"name": name, "bot": None} for name in ("Ana", "Ben", "Robo"))
BOT["bot"] = "greedy"


class Page:
    def __init__(self, glue, lang="en"):
        self.session = glue["Session"]()
        self.ask("speak", lang=lang, words=playground.words(lang))

    def ask(self, method, **arguments):
        return json.loads(self.session.handle(json.dumps([method, arguments])))

    def ask_for_fault(self, method, arguments):
        request = ["fault", {"method": method, "arguments": arguments}]
        return json.loads(self.session.handle(json.dumps(request)))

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
    return [answer["action"] for answer in reply["question"]["answers"] if "action" in answer]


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
        assert scene["moves"][-1]["text"]
    assert page.ask("guide")["note"]
    assert page.act(scene["buttons"][0]["action"])["fresh"]
    assert page.session.match.to_move == 1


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


def test_text_that_is_no_move_is_refused(page):
    page.start("hopp", [ANA, BEN])
    assert "oops" in page.act("oops")["refusal"]["text"]


def test_a_record_keeps_its_bots_however_often_it_is_opened(page):
    record = page.start("hopp", [{"name": "Zoë", "bot": None}, BOT])["scene"]["record"]
    assert page.open(record.encode("utf-8-sig"))["scene"]["record"] == record
    assert page.session.lineup == [None, "greedy"]
    page.open(record.replace("greedy", "search:seconds=3600").encode())
    assert page.session.lineup == [None, "greedy"]
    page.open(dumps(page.session.match).encode())
    assert page.session.match.names == ("Zoë", "Robo")


def test_a_bad_file_is_refused_and_the_game_stays(page):
    record = page.start("hopp", [ANA, BEN])["scene"]["record"]
    refusal = page.open(f"{record}\nreveal a".encode())["refusal"]
    assert refusal["text"] == "That file is not a saved game, or it is damaged."
    assert re.match(r"line \d+", refusal["detail"])
    assert "kept" in page.ask("resume", record="format: 99")["refusal"]["text"]
    assert page.ask("show")["scene"]["record"] == record


@pytest.mark.parametrize(
    ("seats", "options", "invalid"),
    [
        ([ANA, {"name": "", "bot": None}], {}, {"field": "players", "index": 1}),
        ([ANA, BEN], {"pond_size": 9}, {"field": "deck", "index": None}),
    ],
)
def test_a_bad_form_names_its_field(page, seats, options, invalid):
    assert page.start("hamsters", seats, **options)["invalid"].items() >= invalid.items()


def test_a_real_table_is_asked_for_each_tile_and_may_keep_a_peek_secret(page):
    page.start("hamsters", [ANA, BEN], physical=True)
    assert "refusal" in page.act("move c3")
    assert len(answers(page.act("move a1"))) == len(hamsters.Tile)
    warning = page.act("move a1 = lookout", "peek b2")["question"]
    assert warning["label"] == "Only for Ana. Everyone else, look away!"
    [private] = warning["answers"]
    assert "you name no tile" in private["question"]["note"]
    secret, *_ = answers(private)
    assert page.act(secret)["scene"]["record"].endswith("move a1 = lookout\npeek b2\n")
    page.act("undo", "undo")
    assert page.session.match.step == 0


def test_a_real_table_is_scored_to_the_end(page, game):
    short = {"hippos_per_round": [3], "tie_break": "shared"} if game is hamsters else {}
    page.start(game.INFO.name, [ANA, BOT], physical=True, **short)
    while not page.session.match.outcome:
        match = page.session.match
        reply = page.act("bot" if match.to_move else str(match.view(0).legal_actions[0]))
        if "question" in reply:
            [private, *_] = reply["question"]["answers"]
            reply = page.act(answers(private if "question" in private else reply)[-1])
    assert "# p2 is played by: greedy" in reply["scene"]["record"]
    assert {row["score"] for row in reply["scene"]["ranking"]} == {
        *page.session.match.outcome.scores
    }
    page.act("again")
    assert page.session.match.physical


def test_a_game_that_ended_by_resigning_opens_as_won(page):
    record = Match.start("hamsters", ["Ana", "Ben"]).to_record() + "p1 resigns"
    assert page.open(record.encode())["scene"]["status"] == "Ben wins!"
    assert "Your turn, Ana" in page.act("undo anyway")["scene"]["status"]


def test_the_rules_dialog_lists_the_house_rules(page):
    page.start("hamsters", [ANA, BEN])
    assert not page.ask("guide")["note"]
    deck = dict(hamsters.Options().deck) | {"lotus": 30}
    page.start("hamsters", [ANA, BEN], tie_break="shared", peek_cost=None, deck=deck)
    assert page.ask("guide")["changes"] == [
        "Flowers that a peek costs: No paid peeks",
        "After a tie: The win is shared",
        "Tiles in the deck: lotus: 30",
    ]
    page.ask("speak", lang="fr", words=playground.words("fr"))
    assert page.ask("guide")["changes"][-1].endswith("lotus\N{NO-BREAK SPACE}: 30")


def test_every_example_of_the_reference_can_be_played_and_kept(page):
    for _, position in playground.positions():
        reply = page.ask("example", **position)
        if position["leaver"] is not None:
            assert f"{position['names'][position['leaver']]} leaves" in reply["remark"]
        if position["action"]:
            reply = page.act(reply["suggestion"]["action"])
        record = reply["scene"]["record"]
        assert page.open(record.encode())["scene"]["svg"] == reply["scene"]["svg"]


@pytest.mark.parametrize("lang", ["de", "fr"])
def test_links_open_the_readers_language_and_each_statement_has_a_label(glue, game, lang):
    page, name = Page(glue, lang), game.INFO.name
    page.start(name, [ANA, BEN])
    refusal = page.act("reveal a" if game is hopp else "move c3")["refusal"]
    guide = page.ask("guide")
    assert refusal["href"].startswith(f"../rules/{lang}/{name}/#{name}-")
    assert refusal["href"] in guide["links"]
    assert [len(rule) - 1 for rule in guide["rules"]] == list(map(len, guide["labels"]))


def test_the_moves_are_no_crib_for_cards_that_are_face_down_again(glue):
    def told(second, third):
        cards = [5, second, third, 1, 1, 1, 1]
        options = hopp.Options(deck=cards, circle_size=6)
        match = Match.start("hopp", 2, cards=cards, options=options)
        for move in ["bird f", "reveal a", "reveal b" if second == 2 else "reveal c"]:
            match = match.play(match.to_move, move)
        assert match.view(None).face_up == (False,) * 6
        moves = Page(glue).ask("resume", record=match.to_record())["scene"]["moves"]
        return [move["text"] for move in moves]

    assert told(2, 3) == told(3, 2)
    assert told(2, 3)[1] == "Player 1 turns up a card. Player 1 scores 1."
    assert "Cards turn face down again." in told(2, 3)[2]


def test_the_outline_of_a_move_depends_on_no_hidden_value(page):
    match = Match.start("hopp", 2, seed=1)
    while not match.outcome:
        moves = page.ask("resume", record=match.to_record())["scene"]["moves"]
        view = match.view(None)
        for value, slot in re.findall(r"turns up the (\d) on (\w)", str(moves)):
            lies = view.circle[ord(slot) - ord("a")]
            assert lies == int(value) or f"caught on {slot}" in str(moves)
        match = match.play(match.to_move, match.view(match.to_move).legal_actions[0])
    assert "turns up a card" in str(moves)
    assert "turns up a card" not in str(page.ask("resume", record=match.to_record())["scene"])


def test_undo_says_what_it_took_back_but_names_no_card(page):
    page.start("hopp", [ANA, BEN])
    assert page.act("bird a", "reveal c", "undo anyway")["remark"] == "Taken back: Turn up c (Ana)."


def test_one_position_has_one_hint(page, game):
    page.start(game.INFO.name, [ANA, BEN])
    assert len({page.act("hint")["suggestion"]["action"] for _ in range(8)}) == 1


def test_a_wrong_card_is_corrected_in_place_unless_a_later_move_needs_it(page):
    page.start("hamsters", [ANA, BEN], physical=True)
    scene = page.act("move a1 = lotus", "end", "move e5 = spring", "move d5 = blank")["scene"]
    assert ["mend" in move for move in scene["moves"]] == [True, False, True, True]
    assert "mend 1 move a1 = star_lotus" in answers(page.act(scene["moves"][0]["mend"]["action"]))
    page.act("mend 1 move a1 = star_lotus")
    assert page.session.match.view(None).hamsters[0].carried == 3
    mended = page.session.match
    reply = page.act("mend 1 move a1 = spring")
    assert (reply["question"]["label"], page.session.match) == (
        "Then move 2 would not fit.",
        mended,
    )
    assert page.act(*answers(reply))["scene"]["record"].endswith("\n\nmove a1 = spring\n")


def test_a_box_with_a_fourth_8_keeps_its_28_cards(page):
    page.start("hopp", [ANA, BEN], physical=True)
    page.act("bird a", "reveal b = 8", "reveal c = 8")
    assert all("action" in answer for answer in page.act("reveal d")["question"]["answers"])
    *_, another = page.act("reveal d = 8", "reveal e")["question"]["answers"]
    assert another["label"] == "My box has another of this card"
    (eight,) = another["answers"]
    reply = page.act(eight["action"])
    assert reply["scene"]["record"].endswith("reveal e = 8\n")
    assert "another 8, and a 1 has made way" in reply["remark"]
    deck = page.session.match.options.deck
    assert (len(deck), deck.count(8), deck.count(1)) == (28, 4, 3)
    for actions in ["undo"], ["mend 5 reveal e = 7"], ["withdraw 0", "again"]:
        assert (
            page.ask("resume", record=reply["scene"]["record"])["scene"]["record"].count("before")
            == 1
        )
        assert "before" not in page.act(*actions)["scene"]["record"]
        assert page.session.match.options.deck == hopp.Options().deck


def test_a_box_with_another_tile_can_be_told_while_correcting(page):
    page.start("hamsters", [ANA, BEN], physical=True)
    page.act("move a1 = star_lotus", "move b1 = star_lotus", "end", "move e5 = blank")
    (star,) = page.act("mend 4")["question"]["answers"][-2]["answers"]
    page.act(star["action"])
    assert page.session.match.options.deck[hamsters.Tile.STAR_LOTUS] == 3
    assert page.session.match.view(None).hamsters[1].carried == 3


def test_a_withdrawal_is_kept_and_undone_by_itself(page, game):
    page.start(game.INFO.name, [ANA, BEN, BOT])
    record = page.act("withdraw 1")["scene"]["record"]
    assert page.ask("resume", record=record)["scene"]["record"] == record
    assert answers(page.act("withdraw")) == ["withdraw 0", "withdraw 2"]
    assert page.act("withdraw 0")["scene"]["status"] == "Robo wins!"
    assert answers(page.act("undo")) == ["undo anyway"]
    assert "Ana" in page.act("undo anyway")["remark"]
    assert page.session.match.withdrawn == (1,)


@pytest.mark.parametrize("lang", ["en", "de", "fr"])
def test_the_page_and_the_command_have_one_word_for_a_ruling(lang):
    assert playground.words(lang)["basis.ruling"].lower() == phrases(lang)["ruling"].lower()


def test_a_form_or_a_file_is_checked_without_touching_the_game(page):
    record = page.start("hopp", [ANA, BEN])["scene"]["record"]
    form = {"game": "hopp", "seats": [ANA, BOT], "options": {}, "physical": False}
    assert page.ask_for_fault("start", form) == {}
    assert "invalid" in page.ask_for_fault("start", form | {"options": {"circle_size": 5}})
    assert "refusal" in page.ask_for_fault("open", {"content": [0]})
    assert page.ask("show")["scene"]["record"] == record


def test_a_bot_at_a_real_table_says_its_move_and_keeps_it(page):
    page.start("hopp", [ANA, BOT | {"bot": "search:seconds=0.2"}], physical=True)
    assert page.act("bird a", "reveal e = 4")["scene"]["more"]
    reply = page.act("bot")
    move = reply["suggestion"]["action"]
    assert re.fullmatch(
        r"Robo says: Turn up (.)\. Which card is on \1\?", reply["question"]["label"]
    )
    assert (reply["scene"]["more"], answers(reply)[0]) == (False, f"{move} = 1")
    assert answers(page.act(move)) == answers(reply), "a tap asks again"
    assert page.act(f"{move} = 1", "undo")["scene"]["more"]
    assert page.act("bot")["suggestion"]["action"] == move


def test_the_question_for_a_card_betrays_no_peek(glue):
    def asked(tile):
        page = Page(glue)
        page.start("hamsters", [BOT, ANA], physical=True)
        page.act("move a1 = lookout", f"peek e5 = {tile}")
        scene = page.ask("show")["scene"]
        return page.act("move b1"), scene["svg"], scene["note"]

    assert asked("hippo") == asked("lotus")


def test_a_correction_asks_for_what_a_later_card_showed(page):
    page.start("hopp", [ANA, BEN, BOT | {"bot": None}], physical=True)
    page.act("bird a", *(f"reveal {it}" for it in ["i=6", "j=6", "e=5", "n=5", "q=5", "c=8", "n"]))
    reply = page.act("mend 3 reveal j = 3")
    assert reply["question"]["label"] == "Move 8: Which card is on n?"
    record = page.act(answers(reply)[3])["scene"]["record"]
    assert ("reveal j = 3\n" in record, record.endswith("reveal n = 4\n")) == (True, True)


def test_a_wrongly_tapped_place_is_corrected(page):
    page.start("hopp", [ANA, BEN], physical=True)
    page.act("bird a", "reveal k = 2", "reveal m = 1")
    assert answers(page.act("mend 1"))[0] == "mend 1 bird b"
    elsewhere = page.act("mend 1 bird b", "mend 2")["question"]["answers"][-1]
    assert "mend 2 reveal l" in answers({"question": elsewhere})
    record = page.act(answers(page.act("mend 2 reveal l"))[1])["scene"]["record"]
    assert record.endswith("bird b\nreveal l = 2\nreveal m = 1\n")


def test_a_refused_name_speaks_of_the_pages_own_button(page):
    page.start("hamsters", [ANA, BEN], physical=True)
    page.act("move a1 = lookout", "peek b2 = hippo")
    for move in "move b1 = hippo", "move b2 = lotus":
        assert "choose “Correct”" in page.act(move)["refusal"]["text"]


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("kept_by_*.json")), ids=lambda it: it.stem
)
def test_what_a_release_kept_opens_whole(page, path):
    for storage in json.loads(path.read_bytes()).values():
        for record in (text for text in storage.values() if "\ngame: " in text):
            kept = page.ask("resume", record=record)["scene"]["record"]
            assert kept.partition("format: 4")[0] == record.partition("format: ")[0]
            assert Match.from_record(kept) == Match.from_record(record)
