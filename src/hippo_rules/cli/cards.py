"""The names of cards at a real table, as the board shows them and as people type them."""

from typing import Any

from hippo_rules import hamsters, render
from hippo_rules.core.game import AnyGame
from hippo_rules.match.moves import parse_move
from hippo_rules.render.wording import phrasebook
from hippo_rules.serialisation.spelling import key


def shown(card: object, lang: str) -> str:
    """Name a card or a tile as the board does."""
    return phrasebook(lang).entries.get(f"hamsters.tiles.{card}", str(card))


def typed_move(game: AnyGame, line: str) -> Any:
    """Read a move whose tile may be named in any of the board's languages, also in ASCII."""
    move, _, name = line.partition("=")
    for lang in render.LANGUAGES:
        plain = phrasebook(lang).in_ascii
        for tile in hamsters.Tile:
            if key(plain(shown(tile, lang))) == key(plain(name)):
                return parse_move(game, f"{move} = {tile}")
    return parse_move(game, line)


def unnamed(game: AnyGame, action: object) -> Any:
    """Give an action without the name of its card."""
    return parse_move(game, str(action).partition("=")[0])
