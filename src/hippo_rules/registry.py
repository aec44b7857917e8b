"""The games that the library knows by name."""

from collections.abc import Mapping
from types import MappingProxyType

from hippo_rules import hamsters, hopp
from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.game import AnyGame, Game, GameInfo
from hippo_rules.core.rule import Rule

_games: dict[str, AnyGame] = {}
_rules: dict[str, Rule] = {}

GAMES: Mapping[str, AnyGame] = MappingProxyType(_games)
"""Each game by name: `"hopp"`, `"hamsters"`, and those given to `register_game`."""

RULES: Mapping[str, Rule] = MappingProxyType(_rules)
"""Each rule of those games by id, with its title and statements."""


def register_game(game: AnyGame) -> None:
    """Make a game known by its name, so that matches, JSON and records can refer to it.

    Registering the same game again does nothing.

    Raises:
        InvalidSetup: If it lacks a part of the `Game` protocol, or its name is taken or is not
            a lower-case identifier.
    """
    if not isinstance(getattr(game, "INFO", None), GameInfo):
        raise InvalidSetup(mismatch("game", "a Game, whose INFO is a GameInfo", game))
    name = game.INFO.name
    if _games.get(name) is game:
        return
    if missing := [part for part in vars(Game) if part[0] != "_" and not hasattr(game, part)]:
        raise InvalidSetup(f"game: {name} lacks {', '.join(missing)}")
    if not (name.isascii() and name.isidentifier() and name.islower()):
        raise InvalidSetup(mismatch("name", "lower-case letters, digits and underscores", name))
    if name in _games:
        raise InvalidSetup(f"game: another game is registered as {name}")
    _games[name] = game
    _rules.update({rule.id: rule for rule in game.INFO.rules})


def find_game(game: str | AnyGame) -> AnyGame:
    """Take a game or its name, and return the game, which is then registered."""
    if not isinstance(game, str):
        register_game(game)
        return game
    if game not in _games:
        raise InvalidSetup(mismatch("game", "one of " + ", ".join(_games), game))
    return _games[game]


register_game(hopp)
register_game(hamsters)
