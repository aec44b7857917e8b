"""The built site in Chromium, under a sub-path as GitHub Pages serves it.

pytest collects this file only when it is named, because the site has to be built first.
"""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from docs.generator.sources import ROOT
from hippo_rules import Match, bots, hamsters
from tests.web import clicking
from tests.web.clicking import DESKTOP, PHONE, assert_on_screen, click, expect, place

browser = pytest.fixture(scope="module")(clicking.chromium)


class Pages(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    assert (ROOT / "site" / "play" / "engine").is_dir(), "build the site first, with npm on PATH"
    root = tmp_path_factory.mktemp("pages")
    (root / "project").symlink_to(ROOT / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/project/"
        server.shutdown()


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
        context.route(leaves, lambda route: (faults.append(route.request.url), route.abort()))
        context.on("request", lambda request: visit.requests.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        page.goto(site + path)
        return page

    visit.requests = []
    yield visit
    for context in contexts:
        context.close()
    assert faults + list(filter(leaves, visit.requests)) == []


def record(page):
    page.wait_for_selector("#board[aria-busy=false], #broken:not(:empty)")
    assert page.inner_text("#broken") == ""
    return page.evaluate("import('./storage.js').then((storage) => storage.keptGame())")


def kept(page):
    return Match.from_record(record(page))


def start(page, game, replacing=False):
    page.check(f"[value={game}]")
    page.click("#deal")
    if replacing:
        page.click("[value=replace]")
    page.wait_for_selector("#board svg")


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
        start(page, game)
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
    start(page, "hopp")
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
    assert "genug Karten" in page.locator("[name=deck]").evaluate("node => node.validationMessage")
    page.fill("[name=circle_size]", "12")
    start(page, "hopp")
    place(page, "a").click()
    placed = record(page)
    page.click("#hint")
    page.click("#board .suggested")
    assert kept(page).step == 3
    page.click("#undo")
    page.get_by_role("button", name="Zurücknehmen").click()
    expect(page.locator("#log li")).to_have_count(0)
    assert record(page) == placed

    page.reload()
    assert record(page) == placed
    expect(page.locator("#status")).to_contain_text("Du bist dran, Ana.")
    expect(page.locator("[data-slot]")).to_have_count(12)
    page.click("#to-menu")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.path().read_text("utf-8") == placed

    page.click("#deal")
    expect(page.locator("dialog")).to_contain_text("geht verloren")
    page.keyboard.press("Escape")
    page.click("#resume")
    assert record(page) == placed
    page.click("#to-menu")

    page.select_option("#lang", "fr")
    expect(page.locator("#open")).to_have_text("Ouvrir une partie")
    (file := tmp_path / "game.txt").write_text("a shopping list")
    page.set_input_files("#file", file)
    page.click("[value=replace]")
    expect(page.locator("#fault")).to_contain_text("Impossible d")
    file.write_text(Match.start("hamsters", ["<b>Zoë", "Ben"]).to_record(), "utf-8")
    page.set_input_files("#file", file)
    page.click("[value=replace]")
    expect(page.locator("#status")).to_contain_text("À vous, <b>Zoë.")


def test_play_from_here_a_refusals_link_and_a_real_table(visit):
    page = visit("rules/hamsters/")
    assert not any("/play/" in url for url in visit.requests)
    page.click("a[href$='?example=hamsters.entry']")
    expect(page.locator("#board .suggested")).to_have_count(1)
    assert page.evaluate("localStorage['hippo_rules.playground']") is None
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
    page.click("a[href$='?example=hamsters.entry']")
    page.wait_for_selector("#board .suggested")
    assert kept(page).step == 0

    page.click("#to-menu")
    page.check("#physical")
    start(page, "hamsters")
    place(page, "a1").dblclick()
    expect(page.locator(".answers [href*=tile-]")).to_have_count(len(hamsters.Tile))
    page.click("[value='move a1 = star_lotus']")
    expect(page.locator("#log")).to_contain_text("Ana gains 3 flowers.")
    assert page.evaluate("localStorage['hippo_rules.playground']") == record(page)


def test_a_peek_outlasts_a_change_of_language_and_a_hint_shows_both_pads_of_a_shift(visit):
    page = visit("play/?example=hamsters.peek")
    expect(page.locator(".mode[aria-pressed=true]")).to_contain_text("Peek")
    page.click("#to-menu")
    page.select_option("#lang", "de")
    page.click("#resume")
    expect(page.locator(".mode[aria-pressed=true]")).to_contain_text("Schauen")

    pond = [["shift", "blank", "lotus"], ["blank", "hippo", "blank"], ["lotus"] * 3]
    match = Match.start("hamsters", 2, options=hamsters.Options(pond_size=3), ponds=[pond])
    content = match.play(0, "move a1").to_record().encode()
    page.set_input_files("#file", {"name": "game.txt", "mimeType": "text/plain", "buffer": content})
    expect(page.locator("#status")).to_contain_text("Verschieben")
    page.click("#hint")
    page.click("#board .suggested")
    page.click("#board .suggested:not([aria-pressed])")
    assert isinstance(kept(page).actions[-1], hamsters.Shift)


def test_the_page_says_what_is_missing(visit):
    page = visit("")
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.goto(f"{page.url}play/")
    expect(page.locator("#broken")).to_contain_text("pyodide.asm.wasm: 404")
    setup = json.loads((ROOT / "site" / "play" / "setup.json").read_bytes())
    page.route("**/setup.json", lambda route: route.fulfill(json=setup | {"engine": None}))
    page.reload()
    expect(page.locator("#broken")).to_contain_text("built without npm")
