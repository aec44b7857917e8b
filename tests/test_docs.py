"""Every code example in the README and the docs runs.

A page's `python` and `pycon` blocks share one namespace, in a temporary folder. A block with a
`title` is written there as a file. `<!-- needs: module -->` names what a page must import.
"""

import doctest
import re
import sqlite3
import textwrap
from functools import partial
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# The generated reference is left out: tests/reference runs its examples.
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/formats/*.md")]
BLOCK = re.compile(
    r'^(?P<indent> *)```(?P<language>\w+)(?: title="(?P<title>.+)")?\n'
    r"(?P<code>(?s:.*?))^(?P=indent)```",
    re.MULTILINE,
)


def examples(page):
    return [
        block
        for block in BLOCK.finditer(page.read_text("utf-8"))
        if (block["language"] in ("python", "pycon") or block["title"])
        and "--8<--" not in block["code"]
    ]


@pytest.mark.parametrize("page", sorted(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch, third_games):
    monkeypatch.chdir(tmp_path)
    assert len(run_examples(page)) > 1


def test_the_guides_fastapi_app_answers_a_bad_action_with_422(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The test client runs the app in a thread of its own.
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, check_same_thread=False))
    guide = run_examples(ROOT / "docs" / "front-ends.md")
    client = pytest.importorskip("fastapi.testclient").TestClient(guide["app"])
    token = guide["handle"](1, 0)["token"]
    good, *bad = (
        client.post("/click", json={"token": token, "action": {"type": kind, "slot": slot}})
        for kind, slot in [("hopp.Reveal", 4), ("hopp.Reveal", -1), ("hopp.State", 4), (None, 4)]
    )
    assert good.json()["moves"][0]["action"]["slot"] == 4
    assert [answer.status_code for answer in bad] == [422] * 3
    assert "slot: expected an integer from 0" in bad[0].text
    assert client.get("/openapi.json").status_code == 200


def run_examples(page):
    for module in re.findall(r"<!-- needs: (\w+) -->", page.read_text("utf-8")):
        pytest.importorskip(module)
    namespace = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for block in examples(page):
        code, line = textwrap.dedent(block["code"]), block.string.count("\n", 0, block.start()) + 1
        if block["title"]:
            Path(block["title"]).write_text(code, "utf-8")
        elif block["language"] == "python":
            exec(compile("\n" * line + code, page, "exec"), namespace)
        else:
            test = doctest.DocTestParser().get_doctest(code, namespace, page.name, str(page), line)
            assert not runner.run(test, clear_globs=False).failed
            namespace = test.globs
    return namespace
