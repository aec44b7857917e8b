"""Every code example in the README and the docs runs.

A page's `python` and `pycon` blocks share one namespace, in a temporary folder. A block with a
`title` is written there as a file. `<!-- needs: module -->` names what a page must import.
"""

import doctest
import re
import textwrap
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
    for module in re.findall(r"<!-- needs: (\w+) -->", page.read_text("utf-8")):
        pytest.importorskip(module)
    monkeypatch.chdir(tmp_path)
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
