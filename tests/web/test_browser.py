"""The web example in headless Chromium: whole games, the lobby, and a bad connection."""

import json
import re

from hippo_rules import Match, from_dict, hamsters, hopp
from tests.web.clicking import (
    NEXT_ROUND,
    PHONE,
    await_turn,
    click,
    expect,
    place,
    trying_every_kind,
)

PEEK_CAPTION = re.compile(r"<title>(\w\d): [^<]+, face down")
PEOPLE = [("Ana", ""), ("Ben", "")]


def play_to_the_end(site, pages, choose):
    """Click for each person until the game is over, and return the kinds of action made."""
    kinds = set()
    for page in pages:
        page.wait_for_selector("#board svg")
        page.evaluate(NEXT_ROUND)
    while not (match := site.match).outcome:
        action = choose(match.view(match.state.to_move))
        await_turn(page := pages[match.state.to_move])
        with page.expect_response("**/api/actions"):
            click(page, action)
        assert site.match.actions[match.step] == action
        kinds.add(type(action))
    for page in pages:
        expect(page.locator("#status")).to_contain_text(
            re.compile(f"{match.names[match.outcome.winners[0]]}.* wins?!")
        )
        scores = [int(score) for score in page.locator("#note .ranking b").all_inner_texts()]
        assert scores == sorted(match.outcome.scores, reverse=True)
        assert all(str(match.seed) not in body for body in site.received[page])
    return kinds


def test_a_whole_game_of_hopp_against_a_bot_on_a_phone(site):
    (page,) = site.deal("hopp", [("Ana", ""), ("Ben", "random")], PHONE)
    page.get_by_role("button", name="I am ready").click()
    assert play_to_the_end(site, [page], trying_every_kind(1)) == set(hopp.INFO.actions)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    expect(page.locator("#log li").first).to_contain_text("The game is over")


def test_a_whole_game_of_hamsters_in_which_no_peek_reaches_another_seat(site):
    pages = site.deal("hamsters", PEOPLE)
    assert play_to_the_end(site, pages, trying_every_kind(3)) == set(hamsters.INFO.actions)
    match = site.match
    for seat, page in enumerate(pages):
        answers = [json.loads(body) for body in site.received[page] if body.startswith('{"svg"')]
        shown = set()
        for answer in answers:
            view = from_dict(answer["update"]["view"])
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
    await_turn(ana)
    place(ana, "c3").click()
    expect(ana.locator("#error")).to_contain_text("not on the edge")
    await_turn(ana)
    place(ana, "a1").press("Enter")
    expect(ben.locator("#log")).to_contain_text(f"{name} enters the pond")
    assert [page.locator("img").count() for page in site.received] == [0, 0, 0]


def test_a_wrong_link_says_so(site):
    site.serve()
    page = site.open(f"{site.address}/play.html#wrong")
    expect(page.locator("#error")).to_have_text("This link leads to no game.")


def test_a_double_click_deals_one_game_whose_links_outlast_a_reload(site):
    lobby = site.lobby("hopp", PEOPLE)
    lobby.dblclick("#deal")
    expect(lobby.locator("#links code")).to_have_count(2)
    links = lobby.locator("#links code").all_inner_texts()
    lobby.reload()
    expect(lobby.locator("#links code")).to_have_text(links)
    assert len(list(site.folder.iterdir())) == 1
    lobby.go_back()
    expect(lobby.locator("#deal")).to_be_visible()


def test_the_lobby_tells_a_mistake_plainly_and_at_its_field(site):
    lobby = site.lobby("hamsters", [*PEOPLE, ("Cleo", ""), ("Dev", ""), ("Eli", "")])
    names = lobby.get_by_label("Name")

    def refused(index, message):
        lobby.click("#deal")
        expect(names.nth(index)).to_be_focused()
        expect(names.nth(index)).to_have_js_property("validationMessage", message)

    names.nth(1).fill("Ana")
    refused(1, "Give each player a name of their own.")
    names.nth(1).fill("  ")
    refused(1, "Please type a name, without invisible characters.")
    names.nth(1).fill("")
    names.nth(1).press_sequentially("B" * 25)
    refused(1, "A name may have 24 characters at most.")
    names.nth(1).fill("Ben")
    lobby.check("[value=hopp]")
    refused(4, "This game has room for 4 players.")
    assert not list(site.folder.iterdir())
    lobby.check("[value=hamsters]")
    lobby.reload()
    expect(names.nth(4)).to_have_value("Eli")
    expect(lobby.locator("[value=hamsters]")).to_be_checked()


def test_a_lost_reply_is_reported_until_the_server_is_back(site):
    page = site.join(Match.start("hamsters", 2))

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/api/table*", lambda route: route.abort())
    page.route("**/api/actions", lose_the_reply)
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        place(page, "a1").click()
    expect(page.locator("#offline")).to_have_text("The server does not answer.")
    page.unroute("**/api/table*")
    expect(page.locator("#log")).to_contain_text("enters the pond on a1")
    expect(page.locator("#offline, #error")).to_have_text(["", ""])


def test_a_move_that_never_arrived_is_reported_although_the_server_answers_again(site):
    page = site.join(Match.start("hamsters", 2))
    page.route("**/api/actions", lambda route: route.abort())
    place(page, "a1").click()
    for _ in range(2):
        with page.expect_response("**/api/table*"):
            expect(page.locator("#error")).to_contain_text("may not have arrived")


def test_a_hung_request_times_out_and_frees_the_board(site):
    page = site.join(Match.start("hamsters", 2))
    page.evaluate("{ const real = AbortSignal.timeout; AbortSignal.timeout = () => real(1500) } 0")
    page.route("**/api/*", lambda route: None)
    place(page, "a1").click()
    expect(page.locator("#offline")).to_have_text("The server does not answer.")
    await_turn(page)


def test_a_move_on_its_way_is_shown(site):
    page, held = site.join(Match.start("hamsters", 2)), []
    page.route("**/api/actions", lambda route: held.append(route))
    place(page, "a1").click()
    expect(page.locator("#sending")).to_have_text("Your move is on its way…")
    expect(page.locator("#sending")).to_have_css("opacity", "1")
    held[0].fallback()
    expect(page.locator("#log")).to_contain_text("enters the pond")
    expect(page.locator("#sending")).to_be_hidden()


def test_a_player_withdraws_after_confirming_and_the_others_play_on(site):
    page = site.join(Match.start("hamsters", ["Ana", "Ben", "Cleo"]))
    page.click("#menu")
    page.click("[value=withdraw]")
    expect(page.locator("dialog[open]")).to_have_text(re.compile("for good"))
    assert site.match.step == 0
    page.click("[value=withdraw]")
    expect(page.locator("#status")).to_contain_text("You have withdrawn")
    assert site.match.withdrawn == (0,)
    page.click("#menu")
    expect(page.locator(".answers button")).to_have_text(["New game"])
