"""The generated rule reference. Generating it runs every rule's example, assertions included."""

import re
import runpy
from html import escape
from xml.etree.ElementTree import fromstring

import attrs
import pytest

from hippo_rules import Basis, match, render
from tests.playing import random_game

pytest.importorskip("z3")

from docs.generator import pages, showcase, sources

EXAMPLES = sources.ROOT / "docs/examples/rules"
CALCULATIONS_ONLY = {"hopp.setup", "hopp.scoring", "hamsters.entry", "hamsters.forced-move"}


@pytest.fixture(scope="module")
def files():
    return pages.reference()


@pytest.fixture
def sections(files, game):
    rules = files[f"{game.INFO.name}.md"].partition("\n## Resigning\n")[0]
    _, *parts = re.split(r"^### .* \{ #(\S+) \}$", rules, flags=re.M)
    return {
        anchor.replace("-", ".", 1): text
        for anchor, text in zip(parts[::2], parts[1::2], strict=True)
    }


def test_each_rule_has_a_section_and_an_example_and_nothing_else_has(game, sections):
    assert list(sections) == [rule.id for rule in game.INFO.rules]
    scripts = {path.stem for path in (EXAMPLES / game.INFO.name).glob("*.py")}
    assert scripts == set(map(sources.code_name, sections))


def test_what_a_player_needs_comes_before_the_code(game, files):
    page = files[f"{game.INFO.name}.md"]
    _, story, *steps = render.describe(game.INFO).splitlines()
    parts = [story, *steps, "\n## The rules\n", "\n## Resigning\n", "-phases.svg", "\n## Sources\n"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


def test_a_section_tells_published_statements_from_rulings(game, sections):
    for rule in game.INFO.rules:
        shown = re.findall(r'class="basis (\w+)">.*?<span>(.*?)</span>', sections[rule.id])
        assert shown == [
            ("ruling" if statement.basis is Basis.RULING else "published", escape(statement.text))
            for statement in rule.statements
        ]


def test_a_section_shows_its_pictures_and_its_code(sections, files):
    proofs = files["theorems.md"]
    for rule_id, section in sections.items():
        name = sources.code_name(rule_id)
        pictures = {files[path] for path in re.findall(r"pictures/\S+?\.svg", section)}
        assert len(pictures) == (1 if name == "setup" else 2), rule_id
        assert section.count(f"def {name}(") == 2, "the calculation and the formula"
        assert (f"def _{name}(" in section) == (rule_id not in CALCULATIONS_ONLY), rule_id
        assert f"def test_{name}(" in section
        assert f"?example={rule_id})" in section
        theorems = re.findall(r"theorems\.md(#\S+?)\)", section)
        assert theorems, rule_id
        assert all(f"{{ {anchor} }}" in proofs for anchor in theorems)


def test_a_missing_property_test_stops_the_build():
    with pytest.raises(LookupError, match="lacks test_time_travel"):
        sources.property_listing("hopp.time-travel")


def test_links_between_the_pages_lead_somewhere(files):
    links = [link for text in files.values() for link in re.findall(r"\]\((\w[^:)]*)\)", text)]
    assert len(links) > 100
    for link in links:
        name, _, anchor = link.partition("#")
        assert name in files
        assert (
            not anchor
            or f"{{ #{anchor} }}" in files[name]
            or f"# {anchor.title()}\n" in files[name]
        )


def test_the_rulings_page_lists_every_ruling_and_option(game, files):
    statements = [statement for rule in game.INFO.rules for statement in rule.statements]
    listed = re.split(r" \| |<br>| \|$", files["rulings.md"], flags=re.M)
    for statement in statements:
        assert (statement.text in listed) == (statement.basis is Basis.RULING), statement
    for option in attrs.fields(game.Options):
        assert f"| **`{option.name}`** |" in files["rulings.md"]


def test_the_tables_list_every_action_event_and_refusal(game, files):
    rows = dict(re.findall(r"^\| \**`(\S+?)`(.*)", files[f"{game.INFO.name}-tables.md"], re.M))
    assert rows.keys() == {
        *game.Phase,
        *(kind.__name__ for kind in (*game.INFO.actions, *game.INFO.events)),
        *(refusal.code for refusal in (*game.INFO.refusals, *match.REFUSALS)),
    }
    for seed in range(100, 120):
        for _, _, (_, events) in random_game(game, 3, seed):
            for event in events:
                assert f"#{event.rule.replace('.', '-')})" in rows[type(event).__name__]


def test_the_diagram_has_every_phase(game, files):
    diagram = fromstring(files[f"pictures/{game.INFO.name}-phases.svg"])
    drawn = [part.get("data-phase") for part in diagram.iterfind(".//*[@data-phase]")]
    assert sorted(drawn) == sorted(game.Phase)


def test_the_second_hippo_recipe_runs():
    assert (
        runpy.run_path(str(EXAMPLES / "second_hippo.py"))["state"].options.hippos_to_end_round == 2
    )


def test_the_pictures_of_the_readme_are_current():
    for path, picture in showcase.pictures().items():
        current = (sources.ROOT / path).read_text(encoding="utf-8") == picture
        assert current, f"{path} is stale: run python -m docs.generator.showcase"
