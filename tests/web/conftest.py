"""The example is a script beside its own module, so its folder goes on the path to import it."""

import runpy
from pathlib import Path

import pytest

from hippo_rules.core import chance

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "web"


@pytest.fixture(scope="session")
def script():
    return EXAMPLE / "app.py"


@pytest.fixture(scope="session")
def example(script):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(EXAMPLE)
        patch.setattr("sys.dont_write_bytecode", True)  # Or the site would publish a cache.
        return runpy.run_path(str(script))


@pytest.fixture
def seed(monkeypatch):
    """Fix what the server would draw afresh. The number is too long to turn up by chance."""
    fixed = 271828182845904523536028747135266249
    monkeypatch.setattr(chance, "seed_or_fresh", lambda given: fixed if given is None else given)
    return fixed


@pytest.fixture(scope="module")
def browser():
    from tests.web.clicking import chromium  # It skips the test where there is no browser.

    yield from chromium()


@pytest.fixture
def site(browser, example, tmp_path, seed):
    from tests.web.serving import Site

    with Site(browser, example, tmp_path) as site:
        yield site
    assert site.faults == []
