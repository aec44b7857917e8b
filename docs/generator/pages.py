"""Put the reference together."""

from docs.generator import diagrams, showcase, tables, theorems
from docs.generator.examples import example, pictures
from docs.generator.markup import LANGUAGES, filled, folder, unsearched, way_up, words
from docs.generator.sections import basis_label, picture_path, section
from hippo_rules import Basis, Game, hamsters, hopp, render

_GAMES = (hopp, hamsters)


def reference() -> dict[str, str]:
    """Give the content of each file by its path under docs/rules/."""
    return {
        **{
            folder(lang) + path: content
            for lang in LANGUAGES
            for path, content in _for_players(lang).items()
        },
        **{f"{game.INFO.name}-tables.md": _tables_page(game) for game in _GAMES},
        "theorems.md": theorems.page(),
        "pictures/hopp-phases.svg": diagrams.hopp_phases(),
        "pictures/hamsters-phases.svg": diagrams.hamsters_phases(),
        **{f"pictures/tile-{tile}.svg": diagrams.tile_icon(tile) for tile in hamsters.Tile},
    }


def _for_players(lang: str) -> dict[str, str]:
    files = {
        "rulings.md": _page(
            "rulings",
            lang,
            hopp_rulings=unsearched(tables.rulings(hopp, lang)),
            hopp_options=tables.options(hopp, lang),
            hamsters_rulings=unsearched(tables.rulings(hamsters, lang)),
            hamsters_options=tables.options(hamsters, lang),
        ),
        "hopp.md": _game_page(hopp, lang),
        "hamsters.md": _game_page(hamsters, lang, tiles=tables.tiles(lang)),
    }
    for game in _GAMES:
        files[f"pictures/{game.INFO.name}.svg"] = showcase.picture(game.INFO.name, lang)
        for rule in game.INFO.rules:
            for moment, picture in pictures(example(rule.id), lang).items():
                files[picture_path(rule, moment)] = picture
    return files


def _game_page(game: Game, lang: str, **parts: str) -> str:
    name = game.INFO.name
    _, story, *steps = render.describe(game.INFO, lang=lang).splitlines()
    rules = filled(
        "rules",
        lang,
        name=name,
        sections="\n\n".join(section(rule, lang) for rule in game.INFO.rules),
        **words(lang)["remarks"][name],
        **{basis.value: basis_label(basis, lang) for basis in Basis},
    )
    numbered = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    code = filled("code", "en")
    return _page(name, lang, story=story, steps=numbered, rules=rules, code=code, **parts)


def _page(name: str, lang: str, **parts: str) -> str:
    """Fill a page that exists in every language. The theme takes `lang` from its front matter."""
    choices = [
        f"**{words(other)['language']}**{{ aria-current=page }}"
        if other == lang
        else f"[{words(other)['language']}]({way_up(lang)}{folder(other)}{name}.md)"
        f"{{ lang={other} hreflang={other} }}"
        for other in LANGUAGES
    ]
    switch = f"{' '.join(choices)}\n{{ .languages }}"
    if lang != "en":
        switch += f"\n\n{words(lang)['translated']}\n{{ .context }}"
    return f"---\nlang: {lang}\n---\n\n" + filled(name, lang, switch=unsearched(switch), **parts)


def _tables_page(game: Game) -> str:
    return filled(
        "tables",
        "en",
        name=game.INFO.name,
        title=game.INFO.title,
        phases=tables.phases(game),
        actions=tables.actions(game),
        events=tables.events(game),
        revealing=", ".join(f"`{kind.__name__}`" for kind in game.INFO.events if kind.reveals),
        refusals=tables.refusals(game),
        match_refusals=tables.match_refusals(),
    )
