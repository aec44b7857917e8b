"""The built site in Chromium.

pytest collects this file only when it is named, because the site has to be built first.
"""

import json
import os
import re
import runpy
import shutil
import zipfile
from pathlib import Path

import pytest

from docs.generator import playground
from docs.generator.sources import ROOT
from hippo_rules import Match, bots, hamsters
from tests.playground import hosting
from tests.web import clicking
from tests.web.clicking import (
    DESKTOP,
    LANDSCAPE,
    PHONE,
    SMALL_PHONE,
    assert_on_screen,
    click,
    expect,
    place,
)
from tests.web.positions import RICH, played, pond_after

SHARED = "localStorage['hippo_rules.playground']"
SCORED = played(
    Match.start("hamsters", ["Ana", "Ben", "Cleo"], physical=True),
    ["move a1 = lotus", "end", "move e5 = star_lotus"],
).to_record()
UNTIDY_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const untidy = [];
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest("svg, option")) continue;
    const holder = text.parentElement.closest("button, label, li, dialog, .card, body");
    const box = holder.getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, broken] = range.getClientRects();
      const out = first && (first.left < box.left || first.right > Math.min(box.right, innerWidth));
      if (broken || out) untidy.push(word);
    }
  }
  return untidy;
}"""

browser = pytest.fixture(scope="module")(clicking.chromium)
site = pytest.fixture(scope="module")(hosting.built_site)


@pytest.fixture
def visit(browser, site):
    """Open a page of the site. The test fails on a script error, or a request that leaves it."""
    contexts, faults = [], []

    def leaves(url):
        return not url.startswith(site)

    def visit(path, device=DESKTOP, **settings):
        contexts.append(context := browser.new_context(**device, **settings))
        context.set_default_timeout(clicking.PATIENCE)
        context.add_init_script(clicking.FAST_CLOCK)
        context.add_init_script(clicking.NEXT_ROUND)
        context.route(leaves, lambda route: (faults.append(route.request.url), route.abort()))
        context.on("request", lambda request: visit.requests.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        page.goto(site + path)
        return page

    visit.site, visit.requests = site, []
    yield visit
    for context in contexts:
        context.close()
    assert faults + list(filter(leaves, visit.requests)) == []


def record(page):
    page.wait_for_selector("#board[aria-busy=false], #broken:not(:empty)")
    assert page.inner_text("#broken") == ""
    return page.evaluate("import('./storage.js').then((s) => s.tabsGame(s.parameter('example')))")


def kept(page):
    return Match.from_record(record(page))


def start(page, game, replacing=False):
    page.check(f"[value={game}]")
    page.click("#deal")
    if replacing:
        page.click("[value=replace]")
    page.wait_for_selector("#board svg")


def open_file(page, text):
    page.wait_for_selector("#open:enabled")
    page.set_input_files(
        "#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )


def play_to_the_end(page, style):
    while not (match := kept(page)).outcome:
        view = match.view(match.state.to_move, recall=True)
        action = bots.create(style, match.game).choose(view)
        click(page, action)
        assert kept(page).actions[match.step] == action
    assert_on_screen(page, "#board > svg, #status, #buttons button")
    expect(page.locator("#status")).to_contain_text(match.names[match.outcome.winners[0]])


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_whole_game_of_each_kind(visit, device):
    page = visit("play/", device)
    expect(page.locator("progress")).to_be_visible()
    page.get_by_label("Played by").nth(1).select_option("random")
    # Careless play ends Hopp soonest, but could tie Hamsters for many rounds.
    for game, style in ("hopp", "random"), ("hamsters", "greedy"):
        start(page, game, replacing=game == "hamsters")
        play_to_the_end(page, style)
        assert kept(page).game.INFO.name == game
        page.click("#to-menu")
    assert_every_bot_moves(page)
    assert page.evaluate("document.querySelector('progress').value") == 1
    # The worker's requests are seen too, so one to another host would be.
    assert any(url.endswith(".wasm") for url in visit.requests)


def assert_every_bot_moves(page):
    """Python in the browser has 32 bits, so the bots' own tests do not show that they run there."""
    page.click("#add")
    page.click("#add")
    for seat, bot in enumerate(["search:seconds=0.2", "greedy", "greedy:memory=0.5", ""]):
        page.get_by_label("Played by").nth(seat).select_option(bot)
    start(page, "hopp", replacing=True)
    page.get_by_role("button", name="I am ready").click()
    expect(page.locator("#status")).to_contain_text("Your turn, Dev.")
    page.click("#to-menu")
    start(page, "hamsters", replacing=True)
    assert kept(page).step >= 3


def test_house_rules_a_hint_undo_a_reload_and_files_in_german(visit, tmp_path):
    page = visit("play/", PHONE, locale="de-AT")
    page.click("summary")
    page.fill("[name=circle_size]", "5")
    page.click("#deal")
    expect(page.locator("[name=deck]")).to_be_focused()
    expect(page.locator("#mistake")).to_contain_text("genug Karten")
    page.fill("[name=circle_size]", "12")
    start(page, "hopp")
    place(page, "a").click()
    placed = record(page)
    page.click("#hint")
    page.click("#board .suggested")
    assert kept(page).step == 3
    page.click("#undo")
    page.get_by_role("button", name="Zurücknehmen").click()
    expect(page.locator(".remark")).to_contain_text("Zurückgenommen: ")
    expect(page.locator("#log li")).to_have_count(1)
    assert record(page) == placed

    page.reload()
    assert record(page) == placed
    expect(page.locator("#status")).to_contain_text("Du bist dran, Ana.")
    expect(page.locator("[data-slot]")).to_have_count(12)
    expect(page.locator("#log li")).to_have_count(1)
    page.click("#to-menu")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.path().read_text("utf-8") == placed

    page.click("#deal")
    expect(page.locator("dialog[open]")).to_contain_text("geht verloren")
    with page.expect_download() as download:
        page.click("dialog[open] [value=download]")
    assert download.value.path().read_text("utf-8") == placed
    expect(page.locator("dialog[open]")).to_have_count(1)
    page.keyboard.press("Escape")
    page.click("#resume")
    assert record(page) == placed
    page.click("#to-menu")

    page.select_option("#lang", "fr")
    expect(page.locator("#open")).to_have_text("Ouvrir une partie")
    (file := tmp_path / "game.txt").write_text("a shopping list")
    page.set_input_files("#file", file)
    expect(page.locator("#fault")).to_contain_text(re.compile("^Ce fichier n.est pas une partie"))
    file.write_text(Match.start("hamsters", ["<b>Zoë", "Ben"]).to_record(), "utf-8")
    page.set_input_files("#file", file)
    page.click("[value=replace]")
    expect(page.locator("#status")).to_contain_text("À vous, <b>Zoë.")


def test_play_from_here_a_refusals_link_and_a_real_table(visit):
    page = visit("rules/hamsters/")
    assert not any("/play/" in url for url in visit.requests)
    page.click("a[href$='?example=hamsters.entry&lang=en']")
    expect(page.locator("#board .suggested")).to_have_count(1)
    assert page.evaluate(SHARED) is None
    place(page, "c3").click()
    with page.expect_popup() as popup:
        page.click("#error a")
    expect(popup.value.locator(":target")).to_have_id("hamsters-entry")
    popup.value.close()
    page.click("#board .suggested")
    assert kept(page).step == 1
    page.reload()
    assert kept(page).step == 1
    page.go_back()
    page.click("a[href$='?example=hamsters.entry&lang=en']")
    page.wait_for_selector("#board .suggested")
    assert kept(page).step == 0

    page.click("#to-menu")
    page.check("#physical")
    start(page, "hamsters")
    place(page, "a1").dblclick()
    expect(page.locator(".answers [href*=tile-]")).to_have_count(len(hamsters.Tile))
    page.click("[value='move a1 = star_lotus']")
    expect(page.locator("#log")).to_contain_text("Ana gains 3 flowers.")
    assert page.evaluate(SHARED) == record(page)
    page.click("[value=end]")
    expect(page.locator("dialog[open] h2")).to_contain_text("Ben says: ")
    page.keyboard.press("Escape")
    page.click("#board .suggested")
    page.click("[value$='= lotus']")
    expect(page.locator("#log")).to_contain_text("Ben gains 1 flower.")


def test_a_peek_outlasts_a_change_of_language_and_a_hint_shows_both_pads_of_a_shift(visit):
    page = visit("play/?example=hamsters.peek")
    expect(page.locator(".mode[aria-pressed=true]")).to_contain_text("Peek")
    page.click("#to-menu")
    page.select_option("#lang", "de")
    page.click("#resume")
    expect(page.locator(".mode[aria-pressed=true]")).to_contain_text("Schauen")

    pond = [["shift", "blank", "lotus"], ["blank", "hippo", "blank"], ["lotus"] * 3]
    match = Match.start("hamsters", 2, options=hamsters.Options(pond_size=3), ponds=[pond])
    page.click("#to-menu")
    open_file(page, match.play(0, "move a1").to_record())
    expect(page.locator("#status")).to_contain_text("Verschieben")
    page.click("#hint")
    page.click("#board .suggested")
    page.click("#board .suggested:not([aria-pressed])")
    assert isinstance(kept(page).actions[-1], hamsters.Shift)


def test_no_example_replaces_a_kept_game_without_a_question(visit):
    page = visit("play/examples.json")
    page.evaluate("record => localStorage['hippo_rules.playground'] = record", SCORED)
    page.goto(visit.site + "play/?example=hopp.game-end")
    page.click(".suggested")
    expect(page.locator("[value=again]")).to_be_visible()

    def declined():
        expect(page.locator("dialog[open]")).to_contain_text("This browser keeps another game")
        page.keyboard.press("Escape")
        assert page.evaluate(SHARED) == SCORED

    page.click("[value=again]")
    declined()
    page.click("#to-menu")
    page.click("#deal")
    declined()
    open_file(page, Match.start("hopp", 2).to_record())
    declined()
    page.get_by_role("button", name="Back to the game").click()
    expect(page.locator("#log")).to_contain_text("Ana enters the pond on a1")
    assert "example" not in page.url


def test_play_again_asks_before_it_replaces_a_finished_game(visit):
    page = visit("play/")
    open_file(page, f"{SCORED}p1 withdraws\np2 withdraws\n")
    finished = record(page)
    page.click("[value=again]")
    expect(page.locator("dialog[open]")).to_contain_text("will be lost")
    page.keyboard.press("Escape")
    assert page.evaluate(SHARED) == finished
    page.click("[value=again]")
    page.click("[value=replace]")
    expect(page.locator("#status")).to_contain_text("Your turn, Ben")
    assert Match.from_record(page.evaluate(SHARED)).step == 0


def test_an_older_tab_loses_no_move_of_a_newer_one(visit):
    older = visit("play/")
    older.get_by_label("Played by").nth(1).select_option("")
    older.click("#add")
    start(older, "hopp")
    place(older, "a").click()
    assert kept(older).step == 1
    newer = older.context.new_page()
    newer.goto(older.url)
    record(newer)
    place(newer, "k").click()
    assert kept(newer).step == 2
    newer.click("#to-menu")
    newer.click("#withdraw")
    newer.click("[value='withdraw 2']")
    expect(newer.locator("#log li")).to_have_count(3)
    later = record(newer)

    place(older, "e").click()
    expect(older.locator("dialog[open]")).to_contain_text("later moves of this one")
    older.keyboard.press("Escape")
    assert older.evaluate(SHARED) == later
    older.click("#to-menu")
    older.click("summary")
    older.fill("[name=circle_size]", "5")
    older.click("#deal")
    expect(older.locator("#mistake")).to_be_visible()
    older.click("#resume")
    older.click("#undo")
    older.click("[value=replace]")
    expect(older.locator("#error")).to_contain_text("opening look")
    older.click("#hint")
    expect(older.locator(".remark")).to_contain_text("Hint")
    assert older.evaluate(SHARED) == later
    newer.close()
    older.reload()
    assert record(older) == older.evaluate(SHARED) == later
    assert Match.from_record(later).withdrawn == (2,)


def test_a_game_that_release_0_2_0_kept_opens_in_its_language(visit):
    stored = json.loads((Path(__file__).parent / "kept_by_0.2.0.json").read_bytes())
    page = visit("play/examples.json")
    page.evaluate("it => Object.assign(localStorage, it)", stored["localStorage"])
    page.goto(visit.site + "play/")
    assert record(page) == stored["localStorage"]["hippo_rules.playground"].replace(
        "format: 1", "format: 4"
    )
    expect(page.locator("#log li")).to_have_count(3)
    expect(page.locator("#status")).to_contain_text("Du bist dran, Cleo.")

    page.click("#rules")
    page.locator("dialog[open] summary").first.click()
    expect(page.locator("dialog[open] .label:visible").last).to_have_text("Festlegung")
    with page.expect_popup() as popup:
        page.locator("dialog[open] a").first.click()
    expect(popup.value.locator(":target")).to_have_id("hopp-setup")
    expect(popup.value.locator("html")).to_have_attribute("lang", "de")


def test_a_paid_peek_can_be_seen_again_after_escape_a_hint_and_a_reload(visit):
    page = visit("play/", SMALL_PHONE)
    open_file(page, pond_after(*RICH).to_record())
    page.get_by_role("button", name="Peek for 2 flowers").click()
    place(page, "b2").click()
    expect(page.locator("dialog[open]")).to_contain_text("Only for Ana")
    page.keyboard.press("Escape")
    page.click("#hint")
    expect(page.locator(".remark")).to_contain_text("Hint")
    page.reload()
    expect(page.locator("#status")).to_contain_text("Your turn, Ben")
    assert "b2: hippo" not in page.inner_html("#board").lower()
    for name in ("My peeks", "Ana", "Show me"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("dialog[open] h2")).to_have_text("You saw: b2 hippo.")


def test_a_real_table_corrects_a_card_has_another_and_loses_a_player(visit):
    page = visit("play/", SMALL_PHONE)
    open_file(page, SCORED)
    record(page)
    page.click("#moves")
    page.locator("dialog[open]").get_by_role("button", name="Correct").last.click()
    page.click("[value='mend 1 move a1 = star_lotus']")
    expect(page.locator(".remark")).to_have_text("Move 1 is corrected.")

    place(page, "d5").click()
    page.emulate_media(color_scheme="dark")  # Only a dark +1 or +2 tells the lotuses apart.
    expect(page.locator(".answers .icon").first).to_have_css(
        "background-color", "rgb(191, 227, 230)"
    )
    expect(page.locator("[value='move d5 = star_lotus']")).to_have_count(0)
    page.get_by_role("button", name="My box has another of this card").click()
    page.get_by_role("button", name="star lotus").click()
    expect(page.locator(".remark")).to_contain_text("one more tile: star lotus")
    assert kept(page).options.deck[hamsters.Tile.STAR_LOTUS] == 3
    assert [hamster.carried for hamster in kept(page).state.hamsters] == [3, 6, 0]

    page.click("#to-menu")
    page.click("#withdraw")
    page.get_by_role("button", name="Ben", exact=True).click()
    expect(page.locator("#status")).to_contain_text("Your turn, Cleo")
    assert kept(page).withdrawn == (1,)


def test_the_form_says_what_a_deck_lacks_offers_the_box_and_remembers_its_players(visit):
    page = visit("play/", SMALL_PHONE)
    page.check("[value=hamsters]")
    for _ in range(3):
        page.click("#add")
    page.click("summary")
    expect(page.locator("label:has([name=hippos_per_round])")).to_contain_text("such as 1 2 2 3")
    page.fill("[name='deck.lotus']", "1")
    page.click("#deal")
    expect(page.locator("#mistake")).to_contain_text(
        "48 to 1,000 tiles, not counting hippos. It has 40."
    )
    assert_on_screen(page, "#mistake")
    page.get_by_label("Remove this player").last.click()
    expect(page.locator("#mistake")).to_have_count(0)

    page.click("#boxed")
    page.get_by_label("Name").first.fill("Zoë")
    start(page, "hamsters")
    assert kept(page).options == runpy.run_path(str(playground.RECIPE))["boxed"]
    page.reload()
    expect(page.locator(".seat input")).to_have_count(4)
    expect(page.locator(".seat input").first).to_have_value("Zoë")
    expect(page.locator("[name=hippos_per_round]")).to_have_value("2 4 4 4")
    expect(page.locator("[name=peek_cost]")).to_have_value("")
    expect(page.locator("[name=peek_cost]")).to_have_attribute("placeholder", "No paid peeks")


@pytest.mark.parametrize("lang", ["de", "fr"])
def test_no_word_breaks_or_sticks_out_on_a_small_phone(visit, lang):
    def assert_tidy():
        for device in (LANDSCAPE, SMALL_PHONE):
            page.set_viewport_size(device["viewport"])
            assert page.evaluate(UNTIDY_WORDS) == []

    page = visit(f"play/?lang={lang}", SMALL_PHONE)
    page.click("summary")
    for game in ("hopp", "hamsters"):
        page.check(f"[value={game}]")
        assert_tidy()
    open_file(page, SCORED.replace("= lotus", "= star_lotus"))
    record(page)
    assert_tidy()  # Moving, ending the turn and going ashore are on offer.
    for opener in ("[data-pad=d5]", "#moves", "#rules"):
        page.click(opener)
        page.wait_for_selector("dialog[open]")
        assert_tidy()
        page.keyboard.press("Escape")
    page.click("[value=end]")
    place(page, "e1").click()
    page.click("[value$='= blank']")
    page.click("[value=end]")
    page.wait_for_selector(".mode")
    assert_tidy()
    page.click("#to-menu")
    assert_tidy()


def test_the_page_says_what_is_missing(visit):
    page = visit("")
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.goto(f"{page.url}play/")
    expect(page.locator("#broken")).to_contain_text("pyodide.asm.wasm: 404")
    page.context.route("**/*.wasm", lambda route: route.fulfill(content_type="text/plain"))
    page.reload()
    expect(page.locator("#broken")).to_contain_text("does not send .wasm files as application/wasm")
    setup = json.loads((ROOT / "site" / "play" / "setup.json").read_bytes())
    page.route("**/setup.json", lambda route: route.fulfill(json=setup | {"engine": None}))
    page.reload()
    expect(page.locator("#broken")).to_contain_text("built without npm")


def test_the_browser_does_not_go_on_asking_for_a_wheel_that_is_gone(browser, tmp_path):
    setup = shutil.copytree(ROOT / "site" / "play", tmp_path / "play") / "setup.json"
    current = setup.read_text("utf-8")
    setup.write_text(current.replace("hippo_rules-", "gone-"), "utf-8")
    os.utime(setup, (0, 0))
    for address in hosting.serve(tmp_path):
        with browser.new_page() as page:  # It has no route, which would turn the cache off.
            page.goto(f"{address}play/")
            expect(page.locator("#broken")).to_contain_text("gone-")
            setup.write_text(current, "utf-8")
            page.reload()
            expect(page.locator("#loading")).to_be_hidden()
            expect(page.locator("#broken")).to_be_empty()


def test_the_modules_that_the_start_imports_come_compiled_and_the_rest_as_source():
    with zipfile.ZipFile(ROOT / "site" / "play" / "engine" / "python_stdlib.zip") as library:
        names = set(library.namelist())
    assert {"typing.pyc", "fractions.pyc", "smtplib.py"} <= names
    assert not {"typing.py", "fractions.py", "smtplib.pyc"} & names
