"""The board script: every click gets an answer, and none plays what was not chosen."""

import pytest

from hippo_rules import Match, hamsters
from tests.web.clicking import PHONE, assert_on_screen, await_turn, expect, place

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eli", "Fay"]
POND = [
    ["star_lotus", "blank", "steal", "blank", "blank"],
    ["shift", "hippo", "blank", "blank", "blank"],
    *[["blank"] * 5] * 2,
    ["lotus"] * 5,
]
RICH = ["move a1", "end", "move a5", "end"]  # Ana carries 3 flowers, and Ben 1.


def played(match, moves):
    for move in moves:
        match = match.play(match.state.to_move, move)
    return match


def pond_after(*moves, names=NAMES[:2]):
    deck = {"blank": 20, "lotus": 5, "star_lotus": 1, "steal": 1, "shift": 1}
    options = hamsters.Options(pond_size=5, deck=deck)
    return played(Match.start("hamsters", names, options=options, ponds=[POND]), moves)


def expect_refusal(page, name, reason):
    place(page, name).click()
    expect(page.locator("#error")).to_contain_text(reason)
    await_turn(page)


def last_action(site):
    return str(site.match.actions[-1])


@pytest.mark.parametrize("twice", ["mouse", "keyboard"])
def test_skip_pressed_twice_plays_nothing(site, twice):
    page = site.join(pond_after(), PHONE)
    page.evaluate("window.slow = true")
    place(page, "a1").click()
    expect(page.locator("#status")).to_contain_text("enters the pond")
    place(page, "b1").click()
    expect(page.locator("#error")).to_contain_text("One moment")
    skip = page.locator("#skip").bounding_box()
    page.focus("#skip")
    for _ in range(2):
        if twice == "mouse":
            page.mouse.click(skip["x"] + skip["width"] / 2, skip["y"] + skip["height"] / 2)
        else:
            page.keyboard.press("Enter")
        await_turn(page)
    expect(page.locator("button[value=leave]")).to_be_visible()
    assert site.match.step == 1


def test_a_refused_peek_stays_a_peek_and_its_price_and_result_are_told(site):
    page = site.join(pond_after(*RICH))
    page.get_by_role("button", name="Peek for 2 flowers").click()
    expect_refusal(page, "a1", "nothing to see")
    place(page, "b2").click()
    expect(page.locator("#note")).to_have_text("You saw: b2 hippo.", ignore_case=True)
    assert last_action(site) == "peek b2"
    place(page, "b1").click()
    expect(page.locator("#error")).to_have_text("It is the turn of Ben, not of Ana.")


@pytest.mark.parametrize(
    ("moves", "clicks"),
    [
        (["move a1", "move b1"], {"c1": "no move left", "p2": "Only a steal tile"}),
        ([*RICH, "move b1", "move c1"], {"d1": "whom to steal", "p1": "from yourself"}),
        (["move a1", "move a2"], {"e5": "No flower lies on pad e5"}),
    ],
    ids=["a third move", "a steal", "a shift"],
)
def test_an_illegal_click_gets_its_reason(site, moves, clicks):
    page = site.join(pond_after(*moves))
    for name, reason in clicks.items():
        expect_refusal(page, name, reason)
    assert site.match.step == len(moves)


def test_ones_own_penalty_card_gets_its_reason(site):
    cards = [1] * 4 + [2, 3, 4] * 4 + [5, 6, 7, 8] * 3
    match = Match.start("hopp", NAMES[:2], cards=cards)
    page = site.join(played(match, ["bird a", "reveal b", "reveal s"]))
    page.click("[data-player=p1] [data-penalty]")
    expect(page.locator("#error")).to_contain_text("of your own")
    expect_refusal(page, "p2", "nothing to choose")


def test_the_keyboard_chooses_unchooses_and_keeps_its_place(site):
    page = site.join(pond_after("move a1"))
    place(page, "a2").press("Space")
    expect(page.locator("#status")).to_contain_text("Choose a flower")
    expect(place(page, "a2")).to_be_focused()
    flower = place(page, "b2")
    for key in ("Space", "Escape"):
        flower.press("Enter")
        expect(flower).to_have_attribute("aria-pressed", "true")
        page.keyboard.press(key)
        expect(page.locator("#board [aria-pressed]")).to_have_count(0)
    for key in ("Space", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#log")).to_contain_text("shifts a flower")
    assert last_action(site) == "shift b2 c2"


def test_six_long_names_fit_a_phone_and_can_be_told_apart(site):
    names = [f"Maximiliane-Charlotte von Hohenberg {letter}" for letter in "ABCDEF"]
    others = [move for column in "abcde" for move in (f"move {column}5", "end")]
    page = site.join(pond_after("move a1", "end", *others, names=names), PHONE)
    expect_refusal(page, "e1", "not next to")
    assert_on_screen(page, "#board > svg, #error, #buttons button")
    for name in ("b1", "c1"):
        with page.expect_response("**/api/actions"):
            place(page, name).click()
        await_turn(page)
    page.get_by_role("button", name="Steal a flower", exact=True).click()
    assert_on_screen(page, ".answers button")
    assert len(set(page.locator(".answers button").all_inner_texts())) == 5
    page.locator(".answers button").last.click()
    expect(page.locator("#log")).to_contain_text("steals a flower")
    assert last_action(site) == "steal p6"


def test_the_rules_and_the_icons_are_explained(site):
    page = site.join(pond_after())
    page.click("#rules")
    expect(page.locator("dialog details")).to_have_count(len(hamsters.INFO.rules))
    expect(page.locator(".key li:has([href$=tile-spring])")).to_contain_text("move")
    page.wait_for_function("() => document.querySelector('.key use').getBBox().width > 50")
