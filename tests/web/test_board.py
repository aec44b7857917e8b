"""The board script: every click gets an answer, and none plays what was not chosen."""

import pytest

from hippo_rules import Match, hamsters, hopp
from tests.web.clicking import (
    LANDSCAPE,
    PHONE,
    SMALL_PHONE,
    assert_on_screen,
    await_turn,
    expect,
    place,
)
from tests.web.positions import NAMES, RICH, played, pond_after

DARK = "rgb(16, 34, 46)"
PADS = "nodes => nodes.map(node => node.dataset.pad)"
FONT_PIXELS = "node => node.getAttribute('font-size') * node.getScreenCTM().a"


def expect_refusal(page, name, reason):
    place(page, name).click()
    expect(page.locator("#error")).to_contain_text(reason)
    await_turn(page)


def marked(page):
    return set(page.locator("[data-pad]:has([stroke-dasharray])").evaluate_all(PADS))


def caught(**options):
    """Ana has turned up a 1 and been caught on it, and it is Ben's turn."""
    cards = [1] * 4 + [2, 3, 4] * 4 + [5, 6, 7, 8] * 3
    match = Match.start("hopp", NAMES[:2], cards=cards, options=hopp.Options(**options))
    return played(match, ["bird a", "reveal b"])


def last_action(site):
    return str(site.match.actions[-1])


@pytest.mark.parametrize("twice", ["mouse", "keyboard"])
def test_skip_pressed_twice_plays_nothing(site, twice):
    page = site.join(pond_after(), PHONE)
    page.evaluate("window.slow = true")
    place(page, "a1").click()
    expect(page.locator("#status")).to_contain_text("enters the pond")
    place(page, "b1", busy=True).click()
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
    page = site.join(played(caught(), ["reveal s"]))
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
    page = site.join(pond_after("move a1", "end", *others, names=names), SMALL_PHONE)
    expect_refusal(page, "e1", "not next to")
    assert_on_screen(page, "#board > svg, #status, #error, #buttons button")
    heights = page.locator("[data-player] > text[font-weight], [data-player] title ~ text")
    expect(heights).to_have_count(6 * 3)  # a name and two scores
    for device in (LANDSCAPE, SMALL_PHONE):
        page.set_viewport_size(device["viewport"])
        assert min(heights.evaluate_all(f"nodes => nodes.map({FONT_PIXELS})")) >= 12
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
    expect(page.locator("dialog[open] details")).to_have_count(len(hamsters.INFO.rules))
    expect(page.locator(".key li:has([href$=tile-spring])")).to_contain_text("move")
    page.wait_for_function("() => document.querySelector('.key use').getBBox().width > 50")
    bases = [statement.basis for rule in hamsters.INFO.rules for statement in rule.statements]
    labels = [basis.replace("_", " ").capitalize() for basis in bases]
    expect(page.locator("dialog[open] .label")).to_have_text(labels)


def test_a_hamster_that_cannot_move_pays_for_no_peek_that_it_did_not_choose(site):
    pond = [["star_lotus", "blank", "blank"], ["blank"] * 3, ["blank", "hippo", "blank"]]
    options = hamsters.Options(pond_size=3, moves_per_turn=3)
    match = Match.start("hamsters", 2, options=options, ponds=[pond])
    page = site.join(played(match, ["move a1", "end", "move b1", "move b2", "move a2", "leave"]))
    expect(page.locator("#status")).to_contain_text("No pad is left to move to.")
    assert marked(page) == set()
    expect_refusal(page, "c3", "not next to")
    page.get_by_role("button", name="Peek for 2 flowers").click()
    assert marked(page) == {"c1", "c2", "a3", "b3", "c3"}
    place(page, "c3").click()
    expect(page.locator("#log")).to_contain_text("pays 2 flowers")


def test_the_marks_follow_the_switch_and_the_second_half_of_a_shift(site):
    page = site.join(pond_after(*RICH))
    assert marked(page) == {"b1", "a2", "b2"}
    page.get_by_role("button", name="Peek for").click()
    assert len(marked(page)) == 23
    page.get_by_role("button", name="Move", exact=True).click()
    place(page, "a2").click()
    expect(page.locator("#status")).to_contain_text("Choose a flower")
    assert marked(page) == {column + row for column in "bcd" for row in "234"}
    place(page, "b2").click()
    assert marked(page) == {"b1", "c1", "c2", "a3", "b3", "c3"}


@pytest.mark.parametrize("device", [SMALL_PHONE, LANDSCAPE], ids=["upright", "landscape"])
def test_going_ashore_never_appears_where_the_turn_was_just_ended(site, device):
    page = site.join(pond_after("move e1", "end", "move a5", "leave", "move e2"), device)
    end = page.locator("[value=end]").bounding_box()
    page.click("[value=end]")
    expect(page.locator("#log li").first).to_have_text("Ana ends the turn.")
    await_turn(page)
    assert page.locator("[value=leave]").bounding_box()["x"] > end["x"] + end["width"]
    assert_on_screen(page, "#board > svg, #status, #buttons button")


def test_a_tap_on_a_hamster_steals_from_it(site):
    page = site.join(pond_after(*RICH, "move b1", "move c1"), PHONE)
    place(page, "a5").tap()
    expect(page.locator("#log")).to_contain_text("steals a flower")
    assert last_action(site) == "steal p2"


def test_a_penalty_card_asks_first(site):
    page = site.join(caught(), SMALL_PHONE)
    page.tap("[data-penalty]")
    expect(page.locator("dialog[open] .answers")).to_have_text("Hop with the 1 of Ana")
    page.keyboard.press("Escape")
    assert site.match.step == 2
    place(page, "s").tap()  # A card of the circle is large enough to play at once.
    expect(page.locator("#log li")).to_have_count(3)


def test_a_card_that_is_smaller_than_a_fingertip_asks_first(site):
    page = site.join(caught(circle_size=26), SMALL_PHONE)
    place(page, "z").tap()
    expect(page.locator("dialog[open] .answers")).to_have_text("Turn up z")
    assert site.match.step == 2
    page.tap("dialog[open] .answers button")
    expect(page.locator("#log li")).to_have_count(3)


def test_a_round_is_summed_up_in_spite_of_skip_and_stays_among_the_moves(site):
    page = site.join(pond_after("move a5", "end", "move a1", "leave"), SMALL_PHONE)
    page.evaluate("window.slow = true")
    page.click("[value=leave]")
    page.click("#skip")
    rows = ["1.Ben+33", "2.Ana+11"]
    expect(page.locator("dialog[open] .ranking li")).to_have_text(rows)
    expect(page.locator("#board desc")).to_contain_text("Round 1 of 4")
    page.click("[value=next-round]")
    expect(page.locator("#board desc")).to_contain_text("Round 2 of 4")
    page.reload()
    expect(page.locator("#log > li")).to_have_count(5)
    page.click("#moves")
    expect(page.locator("dialog[open] .ranking li")).to_have_text(rows)
    expect(page.locator("dialog[open] .moves > li").last).to_contain_text(
        "Ana enters the pond on a5."
    )


def test_a_refusal_leaves_the_winner_and_the_ranking_on_screen(site):
    match = Match.start("hamsters", NAMES)
    for seat in range(1, 5):
        match = match.withdraw(seat)
    page = site.join(match, SMALL_PHONE)
    page.evaluate("import('./api.js').then(({ api }) => api('withdraw', {}))")
    expect(page.locator("#status")).to_contain_text("Fay wins!")
    place(page, "a1").click()
    expect(page.locator("#error")).to_contain_text("over")
    expect(page.locator("#note li").first).to_have_text("1.Fay0")
    assert_on_screen(page, "#status, #error, #note li")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_focus_ring_is_dark_on_cream_and_colours_need_no_new_browser(site, scheme):
    page = site.join(caught())
    page.emulate_media(color_scheme=scheme)
    page.locator("[data-slot=s]").press("Tab")
    expect(page.locator("[data-penalty]:focus-visible")).to_have_css("outline-color", DARK)
    page.click("#rules")
    paper = {"light": "rgb(255, 255, 255)", "dark": "rgb(27, 51, 66)"}[scheme]
    expect(page.locator("dialog[open]")).to_have_css("background-color", paper)
    assert not any("light-dark(" in body for body in site.received[page])


def test_a_chosen_peek_outlasts_the_withdrawal_of_another_player(site):
    page = site.join(pond_after(*RICH, "move e1", "end", names=NAMES[:3]))
    page.get_by_role("button", name="Peek for 2 flowers").click()
    page.evaluate("fetch('api/withdraw', { method: 'POST', headers: { 'X-Key': '2' } })")
    expect(page.locator("#log")).to_contain_text("Cleo withdraws")
    await_turn(page)
    place(page, "b2").click()
    expect(page.locator("#log")).to_contain_text("pays 2 flowers")


def test_a_refusal_does_not_shift_the_pond(site):
    page = site.join(pond_after(*RICH), SMALL_PHONE)
    page.get_by_role("button", name="Peek for 2 flowers").click()
    before = place(page, "e5").bounding_box()
    expect_refusal(page, "a1", "nothing to see")
    assert place(page, "e5").bounding_box() == before


def test_the_final_ranking_has_a_whole_name_on_each_row(site):
    names = [f"Maximiliane-Charlotte {letter}" for letter in "ABCDEF"]
    match = Match.start("hamsters", names)
    for seat in range(1, 5):
        match = match.withdraw(seat)
    page = site.join(match, SMALL_PHONE)
    page.evaluate("import('./api.js').then(({ api }) => api('withdraw', {}))")
    rows = page.locator("#note li")
    expect(rows.nth(1)).to_have_text(f"2.{names[0]} (withdrew)0")
    assert len({row.bounding_box()["y"] for row in rows.all()}) == 6
    assert not rows.locator("span").evaluate_all(
        "all => all.some(it => it.scrollWidth > it.clientWidth)"
    )
    assert_on_screen(page, "#note li")
