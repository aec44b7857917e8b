"""What the README and the guide say of the proof's size and variables stays true."""

import re
from importlib import import_module
from pathlib import Path

import attrs
import pytest

from hippo_rules import spec
from hippo_rules.spec.index import THEORIES
from hippo_rules.spec.terms import Row
from tests.spec.refuting import SMALL

ROOT, SOURCE = Path(__file__).parents[2], Path(spec.__file__).parent
GUIDE = (ROOT / "docs/formal-specs.md").read_text("utf-8")
README = (ROOT / "README.md").read_text("utf-8")
NO_PART_IN_THE_PROOF = {"__init__.py", "__main__.py", "requests.py"}


def table(heading):
    """Give the cells of the table whose first column has this heading."""
    lines = GUIDE[GUIDE.index(f"| {heading} |") :].partition("\n\n")[0].splitlines()
    return [line.strip("|").split("|") for line in lines[2:]]


def quoted(text):
    return re.findall(r"`(.+?)`", text)


def files(names):
    return [f for name in names for f in [*(SOURCE / name).rglob("*.py")] or [SOURCE / name]]


def about(paths):
    """A figure may be a twentieth off, so that not every edit of the proof outdates it."""
    return pytest.approx(sum(len(path.read_bytes().splitlines()) for path in paths), rel=0.05)


def number(text):
    return int(text.replace(",", ""))


def test_the_trusted_code_has_the_size_that_is_claimed():
    trusted = []
    for part, names, lines in table("Part"):
        paths = files(quoted(names))
        assert number(lines) == about(paths), part
        trusted += paths
    assert sorted([*trusted, *files(NO_PART_IN_THE_PROOF)]) == sorted(SOURCE.rglob("*.py"))
    assert number(re.search(r"about\s+([\d,]+)\s+lines", GUIDE)[1]) == about(trusted)


def test_the_readme_counts_the_theorems():
    assert f" {len(spec.THEOREMS)} theorems " in README


@pytest.mark.parametrize("game", THEORIES)
def test_each_line_of_the_report_has_its_claim(game):
    scopes = SMALL[game], attrs.evolve(SMALL[game], physical=True)
    lines = {"lemmas", *(name for scope in scopes for name in scope.subjects()[0].obligations())}
    assert {quoted(line)[0] for line, _ in table("Line")} == lines


@pytest.mark.parametrize(("game", "column"), [("hopp", 2), ("hamsters", 3)])
def test_the_variables_of_a_step_are_listed(game, column):
    s = THEORIES[game].model(SMALL[game].size).step
    for row in table("Variables of"):
        holder, listed = eval(quoted(row[0])[0], {"s": s}), quoted(row[1] + row[column])
        for variable in listed:
            name, *indices = variable.split("[")
            cell = getattr(holder, name)
            for _ in indices:
                cell = next(iter(cell))
            assert not isinstance(cell, Row), variable
        if attrs.has(type(holder)):
            assert {name.split("[")[0] for name in listed} == set(attrs.fields_dict(type(holder)))


def test_the_api_page_lists_every_constant_of_each_variable():
    page = (Path(__file__).parents[2] / "docs" / "api" / "spec.md").read_text("utf-8")
    rows = re.findall(r"^\| `(hippo_rules\S+)` \| .*? \| (.*) \|$", page, re.MULTILINE)
    for module, names in rows:
        constants = [getattr(import_module(module), name) for name in quoted(names)]
        assert len(set(map(str, constants))) == constants[0].sort().num_constructors()
    assert len(rows) == 6
