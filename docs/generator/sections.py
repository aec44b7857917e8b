"""One rule's section: its statements, its example in pictures, and the code behind it."""

from html import escape
from textwrap import indent

from docs.generator.examples import NAMES, Example, example
from docs.generator.markup import anchor, rule_lines, unsearched, way_up, words
from docs.generator.sources import (
    Listing,
    calculation,
    code_name,
    function_listing,
    property_listing,
)
from hippo_rules import GAMES, Basis, Rule, render, spec
from hippo_rules.render.captions import headline
from hippo_rules.render.wording import Wording


def section(rule: Rule, lang: str) -> str:
    """Write a rule's section. Only the English one has the code, and the others link to it."""
    title, *texts = rule_lines(rule, lang)
    statements = [
        f"<li>{basis_label(statement.basis, lang)} <span>{escape(text)}</span></li>"
        for statement, text in zip(rule.statements, texts, strict=True)
    ]
    parts = [
        f"### {title} {{ #{anchor(rule.id)} }}",
        "\n".join(['<ul class="statements">', *statements, "</ul>"]),
    ]
    if note := words(lang)["notes"].get(rule.id):
        parts.append(note)
    code = _code(rule) if lang == "en" else _link_to_code(rule, lang)
    parts.append(unsearched("\n\n".join([*_illustration(rule, lang), code])))
    return "\n\n".join(parts)


def basis_label(basis: Basis, lang: str) -> str:
    """Say where a statement comes from."""
    kind = "ruling" if basis is Basis.RULING else "published"
    return f'<span class="basis {kind}" data-search-exclude>{words(lang)["basis"][basis]}</span>'


def picture_path(rule: Rule, moment: str) -> str:
    """Give the place of an example's picture, seen from the pages."""
    return f"pictures/{anchor(rule.id)}-{moment}.svg"


def _illustration(rule: Rule, lang: str) -> list[str]:
    shown, said = example(rule.id), words(lang)["example"]
    labels = {"before": said["before"], "after": _what_was_done(shown, lang)}
    figures = []
    for moment, (view, _) in shown.scenes.items():
        path = picture_path(rule, moment)
        alternative = said[f"table_{moment}"].format(headline=headline(view, Wording(NAMES, lang)))
        figures.append(f"**{labels[moment]}**\n[![{alternative}]({path})]({path})")
    told = [f"<li>{escape(render.describe(event, NAMES, lang))}</li>" for event in shown.events]
    caption = shown.caption if lang == "en" else words(lang)["captions"][rule.id]
    playground = f"{way_up(lang)}../play/index.html?example={rule.id}&lang={lang}"
    return [
        f"**{said['title']}** {caption} [{said['play']}]({playground})",
        '<div class="boards" markdown>',
        *figures,
        "</div>",
        *(["\n".join(['<ol class="narration">', *told, "</ol>"])] if told else []),
    ]


def _what_was_done(shown: Example, lang: str) -> str:
    said = words(lang)["example"]
    if shown.leaver is not None:
        return said["after_withdrawal"].format(name=NAMES[shown.leaver])
    if shown.action is None:
        return said["set_up"]
    label = render.describe(shown.action, NAMES, lang)
    return said["after"].format(notation=shown.action, label=label)


def _link_to_code(rule: Rule, lang: str) -> str:
    english = f"../{rule.id.partition('.')[0]}.md#{anchor(rule.id)}"
    return f"[{words(lang)['code']}]({english}){{ hreflang=en .to-code }}"


def _code(rule: Rule) -> str:
    game, name = GAMES[rule.id.partition(".")[0]], code_name(rule.id)
    step = getattr(game.transitions, f"_{name}", None)  # A rule may be a calculation only.
    theorems = [
        f"- [`{theorem.name}`](theorems.md#{theorem.anchor}): {theorem.words}"
        for theorem in spec.THEOREMS_BY_RULE[rule.id]
    ]
    tabs = {
        **({"Step": _fenced(function_listing(step))} if step else {}),
        "Calculation": _fenced(function_listing(calculation(rule.id))),
        "Example": _fenced(example(rule.id).listing),
        "Formula": _fenced(function_listing(spec.FORMULAS[rule.id])),
        "Theorems": "\n".join(theorems),
        "Property test": _fenced(property_listing(rule.id)),
    }
    body = "\n\n".join(f'=== "{title}"\n\n{indent(text, "    ")}' for title, text in tabs.items())
    return f'??? abstract "`{rule.id}` in code"\n\n{indent(body, "    ")}'


def _fenced(listing: Listing) -> str:
    return f'```py title="{listing.path}"\n{listing.code.rstrip()}\n```'
