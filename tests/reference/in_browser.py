"""The search and the translated pages of the MkDocs build, in Chromium.

pytest collects this file only when it is named, because the site has to be built first.
"""

import html
import json
import re
from urllib.parse import urlsplit

import pytest

from docs.generator.sources import ROOT
from tests.playground.in_browser import browser, site, visit  # noqa: F401
from tests.web.clicking import DESKTOP, PATIENCE, PHONE, expect

# ruff: noqa: F811

LEADS = {
    "second hippo": "rules/hamsters/#hamsters-hippo-reveal",
    "hippo reveal": "rules/hamsters/#hamsters-hippo-reveal",
    "penalty card": "rules/hopp/#hopp-penalty-reuse",
    "penalty cards": "rules/hopp/#hopp-penalty-reuse",
    "penal": "rules/hopp/#hopp-penalty-reuse",
    "What happens when the pile is empty?": "rules/hopp/#hopp-game-end",
    "steal": "rules/hamsters/#hamsters-tile-action",
    "hippo": "rules/hamsters/#hamsters-hippo-reveal",
    "stuck": "rules/hamsters/#hamsters-trapped",
    "Strafkarte": "rules/de/hopp/#hopp-penalty-reuse",
    "Strafkarten": "rules/de/hopp/#hopp-penalty-reuse",
    "zweites Nilpferd": "rules/de/hamsters/#hamsters-hippo-reveal",
    "Blueten": "rules/de/hamsters/#hamsters-harvest",
    "an Land gehen": "rules/de/hamsters/#hamsters-board-exit",
    "hippopotame": "rules/fr/hamsters/#hamsters-hippo-reveal",
    "fin de la manche": "rules/fr/hamsters/#hamsters-round-end",
    "carte de penalite": "rules/fr/hopp/#hopp-penalty-reuse",
    "quitter l'étang": "rules/fr/hamsters/#hamsters-board-exit",
    "hopp.flip-back": "rules/hopp/#hopp-flip-back",
    "hamsters.State": "api/hamsters/#hippo_rules.hamsters.State",
    "hopp.view": "api/hopp/#hippo_rules.hopp.view",
    "hopp.View": "api/hopp/#hippo_rules.hopp.View",
    "match.play()": "api/hippo_rules/#hippo_rules.Match.play",
    "hippo_rules.simulate": "api/simulation/#hippo_rules.simulation.simulate",
    "hamsters.Options.peek_cost": "api/hamsters/#hippo_rules.hamsters.Options",
    "hopp.rules.is_safe": "api/hopp/#hippo_rules.hopp.rules.is_safe",
    "hamsters.withdraw": "api/hamsters/#hippo_rules.hamsters.withdraw",
    "Match": "api/hippo_rules/#hippo_rules.Match",
    "bots": "bots/",
    "real table": "real-table/",
    "card under the bird": "rules/hopp/#hopp-passing-points",
    "prove a house rule": "api/spec/#prove-your-house-rules",
    "prove house rules": "api/spec/#prove-your-house-rules",
    "keep score": "command-line/#keeping-score",
    "Z3 timeout": "formal-specs/#your-house-rules",
}
RESULTS = ".md-search-result__list"


@pytest.fixture(scope="module")
def search(browser, site):
    """Type a query, and give the first page's result that the theme shows with its text."""
    page = browser.new_page(**DESKTOP)
    page.set_default_timeout(PATIENCE)
    page.goto(site)

    def search(query):
        page.fill("[name=query]", "")
        page.press("[name=query]", "End")  # The theme listens for keys.
        expect(page.locator(f"{RESULTS} > li")).to_have_count(0)
        page.fill("[name=query]", query)
        page.press("[name=query]", "End")
        shown = page.locator(f"{RESULTS} > li:first-child > a")
        shown.first.wait_for(state="attached")
        return shown.last

    yield search
    page.close()


@pytest.mark.parametrize(("query", "answer"), LEADS.items())
def test_the_answer_comes_first(search, site, query, answer):
    link = urlsplit(search(query).get_attribute("href"))
    assert link._replace(query="").geturl() == site + answer


def test_the_title_of_a_guides_section_finds_it(search):
    index = json.loads((ROOT / "site" / "search" / "search_index.json").read_bytes())["docs"]
    titles = [it["title"] for it in index if re.match(r"[\w-]+/#|formats/", it["location"])]
    plain = [html.unescape(re.sub("<.*?>", "", title)) for title in titles]
    found = [search(title).locator("h1, h2").first.inner_text().strip() for title in plain[::4]]
    assert list(map(str.lower, found)) == list(map(str.lower, plain[::4]))


def test_a_result_marks_what_was_found_and_names_what_was_not(search):
    result = search("Strafkarten xylophon")
    expect(result.locator("h2 mark")).to_have_text("Strafkarte")
    expect(result.locator("del")).to_have_text("xylophon")


def test_a_player_with_a_phone_switches_language_and_goes_on_to_the_code(visit):
    page = visit("rules/hamsters/", PHONE)
    for name, lang, placeholder in [("Deutsch", "de", "Suche"), ("Français", "fr", "Rechercher")]:
        page.locator(".languages").get_by_text(name).click()
        expect(page.locator("html")).to_have_attribute("lang", lang)
        expect(page.locator("[name=query]")).to_have_attribute("placeholder", placeholder)
        page.wait_for_load_state()
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    page.click(".to-code[href$='#hamsters-peek']")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator(":target")).to_have_id("hamsters-peek")


@pytest.mark.parametrize(("lang", "game"), [("de", "hopp"), ("fr", "hamsters")])
def test_play_from_here_keeps_the_language(visit, lang, game):
    page = visit(f"rules/{lang}/{game}/", PHONE)
    page.click(f"a[href*='example={game}.withdrawal']")
    expect(page.locator("#board > svg")).to_have_attribute("lang", lang)
    expect(page.locator("html")).to_have_attribute("lang", lang)
