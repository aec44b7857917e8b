"""The bits of Markdown that the pages share, and the words of each language.

The rules' own sentences come from `render`. What only the site says is in `words/<lang>.toml` and
`templates/<lang>/`.
"""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from hippo_rules import Rule, render

_HERE = Path(__file__).parent

LANGUAGES = tuple(lang for lang in render.LANGUAGES if (_HERE / "templates" / lang).is_dir())


@cache
def words(lang: str) -> dict[str, Any]:
    """Give a language's labels and captions."""
    return tomllib.loads((_HERE / "words" / f"{lang}.toml").read_text(encoding="utf-8"))


def filled(template: str, lang: str, **parts: str) -> str:
    """Fill one of a language's templates."""
    source = _HERE / "templates" / lang / f"{template}.md.in"
    return Template(source.read_text(encoding="utf-8")).substitute(parts)


def folder(lang: str) -> str:
    """Give the place of a language's pages in docs/rules/."""
    return "" if lang == "en" else f"{lang}/"


def way_up(lang: str) -> str:
    """Give the way from a language's pages to docs/rules/."""
    return "" if lang == "en" else "../"


def anchor(rule_id: str) -> str:
    """Give the anchor of a rule's section in every language, such as `hopp-flip-back`."""
    return rule_id.replace(".", "-")


def rule_lines(rule: Rule, lang: str) -> list[str]:
    """Give a rule's title, and then its statements."""
    return render.describe(rule, lang=lang).splitlines()


def rule_link(rule: Rule, lang: str = "en") -> str:
    """Link to a rule's section by its title."""
    return f"[{rule_lines(rule, lang)[0]}]({rule.id.partition('.')[0]}.md#{anchor(rule.id)})"


def unsearched(markdown: str) -> str:
    """Keep a part of a page out of the search index."""
    # The indexer ends what it skips at the next closing tag of this name, so it cannot be a div.
    return f"<section data-search-exclude markdown>\n\n{markdown}\n\n</section>"


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Write a table whose cells go one below the other on a phone."""
    lines = [heads, ["---"] * len(heads), *rows]
    body = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    return f'<div class="stacking" markdown>\n\n{body}\n\n</div>'
