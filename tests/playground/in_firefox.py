"""A short game in Firefox. Like in_browser.py, it is collected only when it is named."""

import shutil

import pytest

from hippo_rules import Match
from tests.playground import hosting

webdriver = pytest.importorskip("selenium.webdriver")
support = pytest.importorskip("selenium.webdriver.support.wait")

site = pytest.fixture(scope="module")(hosting.built_site)


@pytest.fixture
def driver():
    options = webdriver.FirefoxOptions()
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (firefox and shutil.which("geckodriver")):
        pytest.skip("needs Firefox and geckodriver")
    options.binary_location = firefox
    options.add_argument("--headless")
    # With both paths given, Selenium downloads nothing.
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


def test_a_short_game_against_a_bot_is_played_kept_and_listed(driver, site):
    def find(selector):
        def shown(_):
            assert not driver.find_element("id", "broken").text
            return driver.find_elements("css selector", selector)

        return support.WebDriverWait(driver, 120, poll_frequency=0.05).until(shown)[0]

    def kept():
        find("#board[aria-busy=false]")
        return Match.from_record(
            driver.execute_script("return localStorage['hippo_rules.playground']")
        )

    driver.get(f"{site}play/index.html")
    find("#loading[hidden]")
    find("summary").click()
    for name, value in ("circle_size", "4"), ("deck", "1 1 2 2 3"):
        find(f"[name={name}]").clear()
        find(f"[name={name}]").send_keys(value)
    find("#deal").click()
    while not (match := kept()).outcome:
        # Firefox's driver refuses an SVG group's own `click`, so this moves the pointer.
        card = find("#board [data-slot][role=button]")
        webdriver.ActionChains(driver, duration=0).click(card).perform()
        find(f"#log li:nth-child({match.step + 1})")
        find("#skip").click()

    driver.refresh()
    assert kept() == match
    assert match.names[match.outcome.winners[0]] in find("#status").text
    find("#moves").click()
    assert len(find("dialog[open]").find_elements("css selector", "li")) == match.step
    assert find("dialog[open]").value_of_css_property("background-color") != "rgba(0, 0, 0, 0)"
