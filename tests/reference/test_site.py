"""The API pages as MkDocs builds them, and what the site needs in order to be published."""

import enum
import inspect
import os
import re
import subprocess
import sys
from html import unescape
from importlib import import_module
from pathlib import Path
from xml.etree.ElementTree import parse

import attrs
import pytest

from docs.generator.sources import calculation
from tests import test_docs
from tests.test_public_api import MODULES

ROOT = Path(__file__).parents[2]
SITE_URL, REPO_URL = "https://pages.invalid/sub/", "https://code.invalid/owner/repository"
# Each game's page describes these once, for all its classes.
SHARED_ATTRIBUTES = {"game", "rule", "reveals"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Build the API pages alone, as the workflow would, with an address under a sub-path."""
    for needed in ("mkdocstrings", *MODULES.values()):
        pytest.importorskip(needed)
    folder = tmp_path_factory.mktemp("site")
    program = (
        "import sys, mkdocs.config, mkdocs.commands.build as command\n"
        "config = mkdocs.config.load_config(docs_dir='docs/api', site_dir=sys.argv[1])\n"
        "config.nav = None\n"
        "command.build(config)"
    )
    variables = os.environ | {"SITE_URL": SITE_URL, "REPO_URL": REPO_URL}
    subprocess.run([sys.executable, "-c", program, folder], cwd=ROOT, env=variables, check=True)
    return folder


@pytest.fixture(scope="module")
def entries(site):
    """The text under each heading that names something, by its full name."""
    found = {}
    for page in site.glob("*/index.html"):
        for part in re.split(r"<h\d ", page.read_text("utf-8")):
            if heading := re.match(r'id="(hippo_rules\.[\w.]+)" class="doc doc-heading"', part):
                assert heading[1] not in found, f"{heading[1]} is listed twice"
                text = re.sub(r"<[^>]*>", "", part.partition("</h")[2].partition(">")[2])
                found[heading[1]] = " ".join(unescape(text).split())
    return found


def public_names():
    """Give each public value with the paths by which it can be imported."""
    homes = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            if not inspect.ismodule(value := getattr(module, name)):
                homes.setdefault(id(value), (value, []))[1].append(f"{module.__name__}.{name}")
    return homes.values()


def public_classes(entries):
    for value, paths in public_names():
        if inspect.isclass(value):
            yield from ((path, value) for path in paths if path in entries)


def fields_of(kind):
    if isinstance(kind, enum.EnumType):
        return list(kind.__members__)
    names = attrs.fields_dict(kind) if attrs.has(kind) else getattr(kind, "_fields", ())
    return [name for name in names if not name.startswith("_")]


def test_every_public_name_is_listed_once_and_no_other(entries):
    listed = {path for path in entries if path.rpartition(".")[0] in MODULES} - MODULES.keys()
    for _, paths in public_names():
        assert len(listed.intersection(paths)) == 1, f"{paths[0]} needs a docstring and one place"
        listed -= set(paths)
    assert not listed


def test_every_field_is_typed_and_described(entries):
    missing = [
        f"{path}.{name}"
        for path, kind in public_classes(entries)
        for name in fields_of(kind)
        if not re.search(rf" {name} \(.+?\) \u2013 \S", entries[path])
    ]
    assert not missing, "describe these under `Attributes:` in their class's docstring"


def test_every_class_with_fields_shows_its_signature(entries):
    for path, kind in public_classes(entries):
        if fields_of(kind) and not isinstance(kind, enum.EnumType):
            signature = re.match(rf"{kind.__name__}\((.*?)\) [A-Z]", entries[path])
            assert signature, path
            assert re.findall(r"(\w+): ", signature[1]) == fields_of(kind), path
    assert entries["hippo_rules.hamsters.HamsterTrapped"].startswith(
        "HamsterTrapped(seat: int, pad: Pad | None) "
    )


def test_the_public_calculations_are_those_that_the_page_lists_by_rule_id(entries, game):
    listed = [calculation(rule.id) for rule in game.INFO.rules]
    assert sorted(function.__name__ for function in listed) == game.rules.__all__
    for function in listed:
        entry = entries[f"{game.rules.__name__}.{function.__name__}"]
        assert re.match(rf"{function.__name__}\(.+\) -> ", entry)
        assert function.__doc__.splitlines()[0].replace("`", "") in entry


def test_the_type_of_a_field_links_to_its_class(site):
    page = (site / "hamsters/index.html").read_text("utf-8")
    move = page.partition('<h3 id="hippo_rules.hamsters.Move"')[2].partition("<h3 ")[0]
    assert 'href="#hippo_rules.hamsters.Pad"' in move


def test_every_public_method_and_property_is_listed(entries):
    listed = [kind for _, kind in public_classes(entries)]
    missing = [
        f"{path}.{name}"
        for path, kind in public_classes(entries)
        for base in kind.__mro__
        if base.__module__.startswith("hippo_rules")
        and (base is kind or base not in listed)  # A listed base class has its own entry.
        for name in vars(base).keys() - {*fields_of(kind), *SHARED_ATTRIBUTES}
        if not name.startswith("_") and f"{path}.{name}" not in entries
    ]
    assert not missing, "give these a docstring"


@pytest.mark.parametrize(
    "page", sorted(filter(test_docs.examples, ROOT.glob("docs/api/*.md"))), ids=lambda it: it.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, third_games):
    test_docs.test_the_examples_run(page, tmp_path, monkeypatch, third_games)


def test_the_sitemap_gives_each_page_its_address(site):
    addresses = {place.text for place in parse(site / "sitemap.xml").iterfind(".//{*}loc")}
    assert addresses == {f"{SITE_URL}{page.stem}/" for page in ROOT.glob("docs/api/*.md")}


def test_the_404_page_finds_its_styles_from_any_depth(site):
    styles = re.findall(r'rel="stylesheet" href="(.*?)"', (site / "404.html").read_text("utf-8"))
    assert styles
    assert all(address.startswith("/sub/") for address in styles)


def test_a_page_links_to_the_repository_without_asking_it_for_figures(site):
    page = (site / "hopp/index.html").read_text("utf-8")
    assert f'href="{REPO_URL}"' in page
    assert 'data-md-component="source"' not in page
