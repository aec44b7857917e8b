"""Put the reference together."""

from docs.generator import diagrams, tables, theorems
from docs.generator.examples import example
from docs.generator.markup import filled
from docs.generator.sections import basis_label, picture_path, section
from hippo_rules import Basis, Game, hamsters, hopp, render

# Where the introductions to the two games' rules differ.
_REMARKS = {
    "hopp": {"exception": "", "symbols": "The stars count a player's chips."},
    "hamsters": {
        "exception": ' The library departs from it in one point: <a href="#hamsters-harvest">a '
        "hamster always takes the flowers on its pad</a>.",
        "symbols": "Beside a name, the flower counts carried flowers, and the basket banked ones.",
    },
}


def reference() -> dict[str, str]:
    """Give the content of each file by its path under docs/rules/."""
    rulings = filled(
        "rulings",
        hopp_rulings=tables.rulings(hopp),
        hopp_options=tables.options(hopp),
        hamsters_rulings=tables.rulings(hamsters),
        hamsters_options=tables.options(hamsters),
    )
    return {
        **_files_of(hopp),
        **_files_of(hamsters, tiles=tables.tiles()),
        "rulings.md": rulings,
        "theorems.md": theorems.page(),
        "pictures/hopp-phases.svg": diagrams.hopp_phases(),
        "pictures/hamsters-phases.svg": diagrams.hamsters_phases(),
        **{f"pictures/tile-{tile}.svg": diagrams.tile_icon(tile) for tile in hamsters.Tile},
    }


def _files_of(game: Game, **parts: str) -> dict[str, str]:
    info = game.INFO
    _, story, *steps = render.describe(info).splitlines()
    rules = filled(
        "rules",
        name=info.name,
        sections="\n\n".join(map(section, info.rules)),
        **_REMARKS[info.name],
        **{basis.value: basis_label(basis) for basis in Basis},
    )
    numbered = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    listed = filled(
        "tables",
        name=info.name,
        title=info.title,
        phases=tables.phases(game),
        actions=tables.actions(game),
        events=tables.events(game),
        revealing=", ".join(f"`{kind.__name__}`" for kind in info.events if kind.reveals),
        refusals=tables.refusals(game),
        match_refusals=tables.match_refusals(),
    )
    return {
        f"{info.name}.md": filled(
            info.name, story=story, steps=numbered, rules=rules, code=filled("code"), **parts
        ),
        f"{info.name}-tables.md": listed,
        **{
            picture_path(rule, moment): picture.svg
            for rule in info.rules
            for moment, picture in example(rule.id).pictures.items()
        },
    }
