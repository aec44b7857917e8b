"""One rule's section: its statements, its example in pictures, and the code behind it."""

from html import escape
from textwrap import indent

from docs.generator.examples import NAMES, Example, example
from docs.generator.markup import anchor
from docs.generator.sources import Listing, code_name, function_listing, property_listing
from hippo_rules import GAMES, Basis, Rule, render, spec
from hippo_rules.render.captions import headline
from hippo_rules.render.wording import Wording

_BASES = {
    Basis.DESCRIPTION: "Description",
    Basis.PUBLIC_PAGE: "Public page",
    Basis.RULING: "Ruling",
}


def section(rule: Rule) -> str:
    """Write a rule's section."""
    statements = [
        f"<li>{basis_label(statement.basis)} <span>{escape(statement.text)}</span></li>"
        for statement in rule.statements
    ]
    parts = [
        f"### {rule.title} {{ #{anchor(rule.id)} }}",
        "\n".join(['<ul class="statements">', *statements, "</ul>"]),
        *_illustration(rule, example(rule.id)),
        _code(rule),
    ]
    return "\n\n".join(parts)


def basis_label(basis: Basis) -> str:
    """Say where a statement comes from."""
    kind = "ruling" if basis is Basis.RULING else "published"
    return f'<span class="basis {kind}">{_BASES[basis]}</span>'


def picture_path(rule: Rule, moment: str) -> str:
    """Give the place of an example's picture, seen from the pages."""
    return f"pictures/{anchor(rule.id)}-{moment}.svg"


def _illustration(rule: Rule, shown: Example) -> list[str]:
    labels = {"before": "Before", "after": f"After `{shown.action}`" if shown.action else "Set up"}
    figures = []
    for moment, picture in shown.pictures.items():
        path = picture_path(rule, moment)
        alternative = f"The table {moment}: {headline(picture.view, Wording(NAMES, 'en'))}"
        figures.append(f"**{labels[moment]}**\n[![{alternative}]({path})]({path})")
    told = [f"<li>{escape(render.describe(event, NAMES))}</li>" for event in shown.events]
    return [
        f"**Example.** {shown.caption} [Play from here](../play/index.html?example={rule.id})",
        '<div class="boards" markdown>',
        *figures,
        "</div>",
        *(["\n".join(['<ol class="narration">', *told, "</ol>"])] if told else []),
    ]


def _code(rule: Rule) -> str:
    game, name = GAMES[rule.id.partition(".")[0]], code_name(rule.id)
    step = getattr(game.transitions, f"_{name}", None)  # A rule may be a calculation only.
    theorems = [
        f"- [`{theorem.name}`](theorems.md#{theorem.anchor}): {theorem.words}"
        for theorem in spec.THEOREMS_BY_RULE[rule.id]
    ]
    tabs = {
        **({"Step": _fenced(function_listing(step))} if step else {}),
        "Calculation": _fenced(function_listing(getattr(game.rules, name))),
        "Example": _fenced(example(rule.id).listing),
        "Formula": _fenced(function_listing(spec.FORMULAS[rule.id])),
        "Theorems": "\n".join(theorems),
        "Property test": _fenced(property_listing(rule.id)),
    }
    body = "\n\n".join(f'=== "{title}"\n\n{indent(text, "    ")}' for title, text in tabs.items())
    return f'??? abstract "`{rule.id}` in code"\n\n{indent(body, "    ")}'


def _fenced(listing: Listing) -> str:
    return f'```py title="{listing.path}"\n{listing.code.rstrip()}\n```'
