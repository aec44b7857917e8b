"""The README as a package index shows it, read from a built wheel."""

import re
from importlib.metadata import PathDistribution
from pathlib import Path
from zipfile import Path as ZipPath

import pytest

build = pytest.importorskip("hatchling.build")
renderer = pytest.importorskip("readme_renderer.markdown")

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")
REPO_URL = "https://code.invalid/owner/repository"


@pytest.fixture
def metadata(tmp_path, monkeypatch):
    def metadata(repository):
        monkeypatch.chdir(ROOT)
        monkeypatch.setenv("REPO_URL", repository)
        wheel = ZipPath(tmp_path / build.build_wheel(str(tmp_path)))
        (info,) = (path for path in wheel.iterdir() if path.name.endswith(".dist-info"))
        return PathDistribution(info).metadata

    return metadata


def targets(markdown, attribute):
    """List the addresses in `href` or `src`, but for those within the page."""
    return re.findall(rf' {attribute}="([^#"][^"]*)"', renderer.render(markdown))


def is_relative(target):
    return "://" not in target


@pytest.mark.parametrize(("attribute", "kind"), [("href", "blob"), ("src", "raw")])
def test_links_and_pictures_lead_to_the_tag_of_this_version(metadata, attribute, kind):
    built = metadata(f"{REPO_URL}/")
    written, tree = targets(README, attribute), f"{REPO_URL}/{kind}/v{built['Version']}/"
    assert any(map(is_relative, written))
    assert all((ROOT / it.partition("#")[0]).is_file() for it in filter(is_relative, written))
    assert targets(built["Description"], attribute) == [
        tree * is_relative(it) + it for it in written
    ]


def test_without_an_address_a_link_names_its_file_and_nothing_is_broken(metadata):
    built = metadata("")
    assert built["Description-Content-Type"] == "text/markdown"
    assert not any(map(is_relative, targets(built["Description"], "(?:href|src)")))
    for path in filter(is_relative, targets(README, "href")):
        assert f"(`{path}`)" in built["Description"]
    code = re.compile(r"^```.*?^```", re.M | re.S)
    assert code.findall(built["Description"]) == code.findall(README)
