"""Put the reference together."""

from docs.generator import diagrams, tables
from docs.generator.examples import example
from docs.generator.markup import filled
from docs.generator.sections import basis_label, picture_path, section
from hippo_rules import Basis, Game, hamsters, hopp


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
        "pictures/hopp-phases.svg": diagrams.hopp_phases(),
        "pictures/hamsters-phases.svg": diagrams.hamsters_phases(),
        **{f"pictures/tile-{tile}.svg": diagrams.tile_icon(tile) for tile in hamsters.Tile},
    }


def _files_of(game: Game, **parts: str) -> dict[str, str]:
    info = game.INFO
    key = filled("key", **{basis.value: basis_label(basis) for basis in Basis})
    rules = "\n\n".join([key, *map(section, info.rules)])
    listed = filled(
        "tables",
        name=info.name,
        title=info.title,
        phases=tables.phases(game),
        actions=tables.actions(game),
        events=tables.events(game),
        refusals=tables.refusals(game),
        match_refusals=tables.match_refusals(),
    )
    return {
        f"{info.name}.md": filled(info.name, rules=rules, **parts),
        f"{info.name}-tables.md": listed,
        **{
            picture_path(rule, moment): picture.svg
            for rule in info.rules
            for moment, picture in example(rule.id).pictures.items()
        },
    }
