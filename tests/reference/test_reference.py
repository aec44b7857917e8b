"""The generated rule reference. Generating it runs every rule's example, assertions included."""

import posixpath
import re
import runpy
from html import escape
from xml.etree.ElementTree import fromstring

import attrs
import pytest

from hippo_rules import Basis, hamsters, match, render
from tests.playing import random_game

pytest.importorskip("z3")

from docs.generator import markup, pages, showcase, sources
from docs.generator.examples import NAMES, example

EXAMPLES = sources.ROOT / "docs/examples/rules"
CALCULATIONS_ONLY = {"hopp.setup", "hopp.scoring", "hamsters.entry", "hamsters.forced-move"}


@pytest.fixture(scope="module")
def files():
    return pages.reference()


@pytest.fixture(params=["en", "de", "fr"])
def lang(request):
    return request.param


def sections_of(files, game, lang):
    _, *parts = re.split(r"^(#+) (.*)$", files[page_of(game, lang)], flags=re.M)
    return {
        found[1].replace("-", ".", 1): text
        for level, title, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        if level == "###" and (found := re.search(r"\{ #(\S+) \}", title))
    }


def page_of(game, lang):
    return f"{markup.folder(lang)}{game.INFO.name}.md"


def anchors(page):
    titles = re.findall(r"^##+ (.*?)(?: \{ #(\S+) \})?$", page, flags=re.M)
    return [given or "-".join(re.findall(r"\w+", title.lower())) for title, given in titles]


def numbers(text):
    return re.findall(r"-?\d+", re.sub(r"(?<=\d),(?=000)", "", text))


@pytest.fixture
def sections(files, game):
    return sections_of(files, game, "en")


def test_each_rule_has_a_section_and_an_example_and_nothing_else_has(game, sections):
    assert list(sections) == [rule.id for rule in game.INFO.rules]
    scripts = {path.stem for path in (EXAMPLES / game.INFO.name).glob("*.py")}
    assert scripts == set(map(sources.code_name, sections))


def test_what_a_player_needs_comes_before_the_code(game, files):
    page = files[f"{game.INFO.name}.md"]
    _, story, *steps = render.describe(game.INFO).splitlines()
    parts = [story, *steps, "\n## The rules\n", "-phases.svg", "\n## Sources\n"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


def test_a_section_tells_published_statements_from_rulings(game, files, lang):
    labels = markup.words(lang)["basis"]
    assert len(set(labels.values())) == len(Basis)
    for rule in game.INFO.rules:
        section = sections_of(files, game, lang)[rule.id]
        shown = re.findall(r'class="basis (\w+)".*?>(.*?)</span> <span>(.*?)</span>', section)
        _, *texts = render.describe(rule, lang=lang).splitlines()
        assert shown == [
            ("ruling" if it.basis is Basis.RULING else "published", labels[it.basis], escape(text))
            for it, text in zip(rule.statements, texts, strict=True)
        ]


def test_an_example_is_told_and_drawn_in_the_language_of_its_page(game, files, lang):
    for rule_id, section in sections_of(files, game, lang).items():
        shown = example(rule_id)
        told = [escape(render.describe(event, NAMES, lang)) for event in shown.events]
        assert re.findall(r"<li>([^<]*)</li>", section) == told
        assert f"?example={rule_id}&lang={lang})" in section
        for path in set(re.findall(r"pictures/\S+?\.svg", section)):
            assert (files[markup.folder(lang) + path] == files[path]) == (lang == "en"), path


@pytest.mark.parametrize("lang", ["de", "fr"])
def test_a_translation_has_the_english_anchors_and_links_to_the_code(game, files, lang):
    english = [it for it in anchors(files[page_of(game, "en")]) if it not in ("in-code", "phases")]
    assert anchors(files[page_of(game, lang)]) == english
    assert anchors(files[f"{lang}/rulings.md"]) == anchors(files["rulings.md"])
    for rule_id, section in sections_of(files, game, lang).items():
        assert f"](../{game.INFO.name}.md#{markup.anchor(rule_id)})" in section
        assert "```" not in section


@pytest.mark.parametrize("lang", ["de", "fr"])
def test_the_words_of_a_translation_keep_the_english_numbers(game, lang):
    said = markup.words(lang)
    for rule in game.INFO.rules:
        assert numbers(said["captions"][rule.id]) == numbers(example(rule.id).caption), rule.id
    for name, meaning in sources.attributes(game.Options).items():
        assert numbers(said["options"][game.INFO.name][name]) == numbers(meaning), name
    assert said["notes"].keys() == markup.words("en")["notes"].keys()


@pytest.mark.parametrize("name", ["hopp", "hamsters", "rulings"])
def test_a_page_names_its_language_and_offers_the_others(files, lang, name):
    page = files[f"{markup.folder(lang)}{name}.md"]
    assert page.startswith(f"---\nlang: {lang}\n---\n")
    offered = re.findall(rf"{name}\.md\)\{{ lang=(\w+) ", page)
    assert sorted([lang, *offered]) == ["de", "en", "fr"]
    assert lang == "en" or markup.words(lang)["translated"] in page


def test_the_rule_on_hippos_links_to_the_recipe_for_the_boxed_game(files, lang):
    section = sections_of(files, hamsters, lang)["hamsters.hippo-reveal"]
    assert "(rulings.md#second-hippo)" in section.partition("<section")[0]


def test_each_keyword_for_the_search_belongs_to_a_section(files, lang):
    players = (f"{markup.folder(lang)}{name}.md" for name in ("hopp", "hamsters", "rulings"))
    found = {place for page in players for place in anchors(files[page])}
    assert set(map(markup.anchor, markup.words(lang)["keywords"])) <= found


def test_a_withdrawal_is_pictured_with_the_name_of_who_leaves(game, files, lang):
    section = sections_of(files, game, lang)[f"{game.INFO.name}.withdrawal"]
    label = markup.words(lang)["example"]["after_withdrawal"].format(name="Ben")
    assert f"**{label}**" in section


def test_a_section_shows_its_pictures_and_its_code(sections, files):
    proofs = files["theorems.md"]
    for rule_id, section in sections.items():
        name = sources.code_name(rule_id)
        pictures = {files[path] for path in re.findall(r"pictures/\S+?\.svg", section)}
        assert len(pictures) == (1 if name == "setup" else 2), rule_id
        calculation, formula = sources.calculation(rule_id).__name__, name
        assert re.search(rf"def {calculation}\(.*def {formula}\(", section, re.DOTALL), rule_id
        assert (f"def _{name}(" in section) == (rule_id not in CALCULATIONS_ONLY), rule_id
        assert f"def test_{name}(" in section
        theorems = re.findall(r"theorems\.md(#\S+?)\)", section)
        assert theorems, rule_id
        assert all(f"{{ {anchor} }}" in proofs for anchor in theorems)


def test_a_missing_property_test_stops_the_build():
    with pytest.raises(LookupError, match="lacks test_time_travel"):
        sources.property_listing("hopp.time-travel")


def test_links_between_the_pages_lead_somewhere(files):
    links = [
        (posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page, place)
        for page, text in files.items()
        for path, place in re.findall(r'(?:\]\(|<a href=")([\w./-]*)#?([\w-]*)[)"]', text)
    ]
    inside = [(path, place) for path, place in links if not path.startswith("../")]
    assert len(inside) > 500
    for path, place in inside:
        assert path in files
        assert not place or place in anchors(files[path])


def test_the_rulings_page_lists_every_ruling_and_option(game, files, lang):
    page = files[f"{markup.folder(lang)}rulings.md"]
    listed = re.split(r" \| |<br>| \|$", page, flags=re.M)
    for rule in game.INFO.rules:
        _, *texts = render.describe(rule, lang=lang).splitlines()
        for statement, text in zip(rule.statements, texts, strict=True):
            assert (text in listed) == (statement.basis is Basis.RULING), text
    for option in attrs.fields(game.Options):
        assert f"| **`{option.name}`** |" in page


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
