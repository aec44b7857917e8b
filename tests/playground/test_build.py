"""The playground's build step, as far as it needs no download."""

import json
import re

import attrs
import pytest

from docs.generator import playground
from hippo_rules import render


def test_without_npm_the_page_is_built_and_knows_what_it_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not playground.build(tmp_path / "play")
    assert json.loads((tmp_path / "play" / "setup.json").read_bytes())["engine"] is None
    assert (tmp_path / "play" / "index.html").exists()


def test_a_package_that_is_not_the_pinned_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(playground, "CACHE", tmp_path)
    (tmp_path / f"pyodide-{playground.PYODIDE}.tgz").write_bytes(b"cut short")
    with pytest.raises(ValueError, match="not the pinned Pyodide"):
        playground.pyodide("npm")


@pytest.mark.parametrize("lang", render.LANGUAGES[1:])
def test_each_language_has_every_phrase_with_its_placeholders(lang):
    def shape(words):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in words.items()}

    assert shape(playground.words(lang)) == shape(playground.words("en"))


def test_every_house_rule_has_an_input_and_a_label(game):
    names = [field["name"] for field in playground.fields(game)]
    options = set(attrs.fields_dict(game.INFO.options)) - {"first_seat"}
    assert {name.partition(".")[0] for name in names} == options
    assert {f"option.{game.INFO.name}.{name}" for name in names} <= set(playground.words("en"))
