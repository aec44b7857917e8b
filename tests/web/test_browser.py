"""The web example in headless Chromium, against a server of our own on loopback."""

import json
import random
import re
import shutil
import socket
import threading

import pytest
import uvicorn

from hippo_rules import from_dict, hamsters, hopp

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")

FAST_CLOCK = "const wait = setTimeout; setTimeout = (then, ms) => wait(then, ms > 700 ? 150 : 0);"
PEEK_CAPTION = re.compile(r"<title>(\w\d): [^<]+, face down")
PATIENCE = 60_000


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


class Site:
    """A server, and pages on it that keep what they were sent."""

    def __init__(self, browser, address, load):
        self.browser, self.address, self.load = browser, address, load
        self.received, self.faults = {}, []

    def open(self, url, width=1000):
        page = self.browser.new_page(viewport={"width": width, "height": 800})
        page.set_default_timeout(PATIENCE)
        page.add_init_script(FAST_CLOCK)
        self.received[page] = []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.route("**/*", lambda route: self._relay(page, route))
        page.goto(url)
        return page

    def _relay(self, page, route):
        if not route.request.url.startswith(f"{self.address}/"):
            self.faults.append(route.request.url)
            route.abort()
            return
        response = route.fetch()
        self.received[page].append(response.text())
        route.fulfill(response=response)

    def deal(self, game, seats, width=1000):
        lobby = self.open(self.address, width)
        lobby.check(f"[value={game}]")
        for index, (name, bot) in enumerate(seats):
            if index >= 2:
                lobby.click("#add")
            lobby.get_by_label("Name").nth(index).fill(name)
            lobby.get_by_label("Played by").nth(index).select_option(bot)
        lobby.get_by_role("button", name="Deal").click()
        if sum(not bot for _, bot in seats) == 1:
            return [lobby]
        lobby.wait_for_selector("#links a")
        links = lobby.locator("#links a").all()
        return [self.open(link.get_attribute("href"), width) for link in links]

    @property
    def match(self):
        return self.load().match


@pytest.fixture
def site(browser, example, tmp_path, seed):
    server = uvicorn.Server(uvicorn.Config(example["create_app"](tmp_path), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        site = Site(browser, address, lambda: example["Table"].load(*tmp_path.glob("*.json")))
        yield site
        for page in site.received:
            page.unroute_all(behavior="ignoreErrors")
            page.close()
        server.should_exit = True
        thread.join()
    assert site.faults == []


def await_turn(page):
    page.wait_for_selector("body:has(#board[aria-busy=false]) #status:has-text('Your turn')")


def click(page, action):
    """Make an action as a person would."""
    await_turn(page)
    verb, *places = str(action).split()
    with page.expect_response("**/api/actions"):
        if isinstance(action, hopp.ReusePenalty | hamsters.Steal):
            page.locator(f"[data-actions='{action}']").first.click()
        elif not places:
            page.click(f"button[value={verb}]")
        else:
            if (mode := page.locator(f".mode:text-is('{verb}')")).count():
                mode.click()
            for place in places:
                page.click(f"[data-slot={place}], [data-pad={place}]")


def play_to_the_end(site, pages, choose):
    """Click for each person until the game is over, and return the kinds of action made."""
    kinds = set()
    while not (match := site.match).outcome:
        action = choose(match.view(match.state.to_move))
        click(pages[match.state.to_move], action)
        assert site.match.actions[match.step] == action
        kinds.add(type(action))
    for page in pages:
        expect(page.locator("#status")).to_contain_text(
            re.compile(f"{match.names[match.outcome.winners[0]]}.* wins?!"), timeout=PATIENCE
        )
        assert all(str(match.seed) not in body for body in site.received[page])
    return kinds


def trying_every_kind(seed):
    dice, tried = random.Random(seed), {hamsters.Leave}

    def choose(view):
        fresh = [action for action in view.legal_actions if type(action) not in tried]
        kind = type(dice.choice(fresh or view.legal_actions))
        tried.add(kind)
        return dice.choice([action for action in view.legal_actions if type(action) is kind])

    return choose


def test_a_whole_game_of_hopp_against_a_bot_on_a_phone(site):
    (page,) = site.deal("hopp", [("Ana", ""), ("Ben", "random")], width=360)
    page.get_by_role("button", name="I am ready").click()
    assert play_to_the_end(site, [page], trying_every_kind(1)) == set(hopp.INFO.actions)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#log li").first).to_contain_text("The game is over")


def test_a_whole_game_of_hamsters_in_which_no_peek_reaches_another_seat(site):
    pages = site.deal("hamsters", [("Ana", ""), ("Ben", "")])
    assert play_to_the_end(site, pages, trying_every_kind(3)) == set(hamsters.INFO.actions)
    match = site.match
    for seat, page in enumerate(pages):
        answers = [json.loads(body) for body in site.received[page] if body.startswith("{")]
        shown = set()
        for answer in answers:
            view = from_dict(answer["view"])
            assert view == hamsters.view(match.state_at(view.step), seat)
            for picture in [answer, *answer["frames"]]:
                shown.update(PEEK_CAPTION.findall(picture["svg"]))
        events = [event for step in range(match.step) for event in match.events_at(step + 1)]
        peeks = {(e.seat, str(e.pad)) for e in events if isinstance(e, hamsters.PadPeeked)}
        own = {pad for peeker, pad in peeks if peeker == seat}
        assert shown == own
        assert {pad for _, pad in peeks} - own, "nobody else peeked, so this proves nothing"


def test_names_stay_text_and_a_refusal_shows_its_reason(site):
    name = "<img src=x onerror=f()>"
    ana, ben = site.deal("hamsters", [(name, ""), ("Ben", "")])
    click(ana, "move c3")
    expect(ana.locator("#error")).to_contain_text("not on the edge")
    await_turn(ana)
    ana.get_by_role("button", name="move a1").press("Enter")
    expect(ben.locator("#log")).to_contain_text(f"{name} enters the pond", timeout=PATIENCE)
    assert [page.locator("img").count() for page in site.received] == [0, 0, 0]


def test_a_wrong_link_says_so(site):
    page = site.open(f"{site.address}/play.html#wrong")
    expect(page.locator("#error")).to_have_text("This link leads to no game.", timeout=PATIENCE)
