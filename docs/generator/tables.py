"""Tables of a game's actions, events, refusals, phases, tiles and options."""

import random
import re
from collections.abc import Iterator, Mapping

import attrs

from docs.generator.examples import example
from docs.generator.markup import rule_lines, rule_link, table, way_up, words
from docs.generator.sources import attributes, prose
from hippo_rules import RULES, Basis, Game, hamsters, match, render


def actions(game: Game) -> str:
    """List the actions. Each one's docstring has a first paragraph that ends with its notation."""
    rows = []
    for kind in game.INFO.actions:
        meaning, notation = re.fullmatch(r"(.*) `(.*)`", prose(kind)).groups()
        assert isinstance(game.parse_action(notation), kind), notation
        rows.append([_signature(kind), f"`{notation}`", meaning])
    return table(["Action", "Notation", "Meaning"], rows)


def events(game: Game) -> str:
    """List the events. Where the rule depends on the event's fields, playing tells which."""
    seen = [event for rule in game.INFO.rules for event in example(rule.id).events]
    seen += _random_events(game)
    rows = []
    for kind in game.INFO.events:
        if isinstance(kind.rule, str):
            ids = {kind.rule}
        else:
            ids = {event.rule for event in seen if isinstance(event, kind)}
        links = [rule_link(rule) for rule in game.INFO.rules if rule.id in ids]
        rows.append([_signature(kind), prose(kind), ", ".join(links)])
    return table(["Event", "Meaning", "Rule"], rows)


def refusals(game: Game) -> str:
    """List the game's own refusals."""
    rows = [
        [f"`{refusal.code}`", _message(refusal.template), rule_link(RULES[refusal.rule])]
        for refusal in game.INFO.refusals
    ]
    return table(["Code", "Message", "Rule"], rows)


def match_refusals() -> str:
    """List the refusals that a match adds."""
    rows = [[f"`{refusal.code}`", _message(refusal.template)] for refusal in match.REFUSALS]
    return table(["Code", "Message"], rows)


def phases(game: Game) -> str:
    """List the phases."""
    meanings = attributes(game.Phase)
    return table(["Phase", "Meaning"], [[f"`{it}`", meanings[it.name]] for it in game.Phase])


def tiles(lang: str) -> str:
    """List the tiles of Hamsters vs. Hippos, with their pictures."""
    said, options, rows = words(lang)["tiles"], hamsters.Options(), []
    per_round = options.hippos_per_round
    hippos = said["range"].format(least=min(per_round), most=max(per_round))
    for tile in hamsters.Tile:
        name, effect = map(str.strip, render.describe(tile, lang=lang).split(":", 1))
        icon = f"![]({way_up(lang)}pictures/tile-{tile}.svg){{ .tile }}"
        count = said["count"].format(count=options.deck.get(tile, hippos))
        rows.append([f"{icon} **{name.capitalize()}**", count, effect[0].upper() + effect[1:]])
    return table(said["heads"], rows)


def options(game: Game, lang: str) -> str:
    """List the options, with their defaults. Their English is in the docstring."""
    said, kind = words(lang)["options"], game.INFO.options
    meanings = attributes(kind) if lang == "en" else said[game.INFO.name]
    rows = [
        [f"**`{name}`**", f"{meanings[name]}<br>{said['default']} {_default(value)}"]
        for name, value in attrs.asdict(kind(), recurse=False).items()
    ]
    return table(said["heads"], rows)


def rulings(game: Game, lang: str) -> str:
    """List the rulings, each run of them after the published statement that comes before it."""
    rows = []
    for rule in game.INFO.rules:
        lines, context = [], []
        for statement, text in zip(rule.statements, rule_lines(rule, lang)[1:], strict=True):
            if statement.basis is Basis.RULING:
                lines += [*context, text]
                context = []
            else:
                context = [f"*{text}*{{ .context }}"]
        if lines:
            rows.append([rule_link(rule, lang), "<br>".join(lines)])
    return table(words(lang)["rulings"]["heads"], rows)


def _random_events(game: Game) -> Iterator[object]:
    for seed in range(10):
        state, chooser = game.new_game(game.INFO.players[-1], seed=seed), random.Random(seed)
        while legal := game.legal_actions(state):
            state, happened = game.apply(state, chooser.choice(legal))
            yield from happened


def _signature(kind: type) -> str:
    fields = ", ".join(f"`{field.name}`" for field in attrs.fields(kind))
    return f"**`{kind.__name__}`**" + (f"<br>{fields}" if fields else "")


def _message(template: str) -> str:
    return re.sub(r"\{(\w+)\}", r"`\1`", template)


def _default(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{count}&nbsp;`{tile}`" for tile, count in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return f'`"{value}"`' if isinstance(value, str) else f"`{value}`"
