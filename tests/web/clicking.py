"""Use the board in Chromium as a person would. The playground's tests share this."""

import random
import shutil

import pytest

from hippo_rules import hamsters, hopp

playwright = pytest.importorskip("playwright.sync_api")
if not shutil.which("chromium"):
    pytest.skip("needs Chromium", allow_module_level=True)

PATIENCE = 60_000
expect = playwright.expect
expect.set_options(timeout=PATIENCE)

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
LANDSCAPE = PHONE | {"viewport": {"width": 640, "height": 360}}
# A page polls once a second. Every other timer shows a frame, which `slow` lets last for ever.
FAST_CLOCK = """
const wait = setTimeout;
setTimeout = (then, ms) => wait(then, ms === 1000 ? 150 : window.slow ? 1e6 : 0);
"""


# Whole games go on to each next round by themselves, whichever page is waiting.
NEXT_ROUND = """
setInterval(() => document.querySelector("dialog[open] [value=next-round]")?.click(), 20);
"""


def chromium():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


def place(page, name, busy=False):
    """Find a place once the board takes clicks, which may be a moment after it shows its prompt."""
    board = page.locator("#board" if busy else "#board[aria-busy=false]")
    return board.locator(f"[data-slot={name}], [data-pad={name}], [data-player={name}]")


def await_turn(page):
    idle = "body:has(#board[aria-busy=false]) #status:has-text('Your turn')"
    page.wait_for_selector(idle, state="attached")


def click(page, action):
    """Make a legal action, on the board wherever that is possible."""
    verb, *places = str(action).split()
    if isinstance(action, hopp.ReusePenalty):
        place(page, places[0]).locator(f"[data-penalty='{action.value}']").first.click()
        page.click(f"dialog[open] [value='{action}']")
    elif not places:
        page.click(f"button[value={verb}]")
    else:
        if verb == "peek" and page.locator(".mode").count():
            page.get_by_role("button", name="Peek for").click()
        for name in places:
            place(page, name).click()


def assert_on_screen(page, selector):
    assert page.locator(selector).count()
    for node in page.locator(selector).all():
        expect(node).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def trying_every_kind(seed):
    dice, tried = random.Random(seed), {hamsters.Leave}

    def choose(view):
        fresh = [action for action in view.legal_actions if type(action) not in tried]
        kind = type(dice.choice(fresh or view.legal_actions))
        tried.add(kind)
        return dice.choice([action for action in view.legal_actions if type(action) is kind])

    return choose
