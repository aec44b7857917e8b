"""The bits of Markdown that the pages share."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template

from hippo_rules import Rule


def filled(template: str, **parts: str) -> str:
    """Fill one of the files in `templates/`."""
    source = Path(__file__).with_name("templates") / f"{template}.md.in"
    return Template(source.read_text(encoding="utf-8")).substitute(parts)


def anchor(rule_id: str) -> str:
    """Give the anchor of a rule's section, such as `hopp-flip-back`."""
    return rule_id.replace(".", "-")


def rule_link(rule: Rule) -> str:
    """Link to a rule's section by its title."""
    return f"[{rule.title}]({rule.id.partition('.')[0]}.md#{anchor(rule.id)})"


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Write a table whose cells go one below the other on a phone."""
    lines = [heads, ["---"] * len(heads), *rows]
    body = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    return f'<div class="stacking" markdown>\n\n{body}\n\n</div>'
