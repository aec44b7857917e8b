"""How a match begins: who plays which game, and on what deal."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Self

import attrs

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidSetup, Place, mismatch, unknown_key
from hippo_rules.core.game import AnyGame
from hippo_rules.core.shapes import keywords, shapes_of
from hippo_rules.registry import GAMES, find_game

_LONGEST_NAME = 100
# Besides Unicode's control characters: line breaks, half characters, and whatever reorders text.
_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@attrs.frozen
class Setup:
    """All that it takes to deal a match again. It keeps its game by name, so it can be pickled."""

    game: str
    names: tuple[str, ...]
    seed: int = attrs.field(repr=False)
    options: Any
    deal: Any = attrs.field(repr=False)

    @classmethod
    def checked(
        cls,
        game: str | AnyGame,
        players: int | Sequence[str],
        seed: int | None,
        options: object,
        deal: Mapping[str, object],
    ) -> Self:
        """Check each part and fill in the defaults, or raise `InvalidSetup`."""
        info = find_game(game).INFO
        options = info.options() if options is None else conform(options, info.options, "options")
        for key in deal:
            if key not in shapes_of(info.deal):
                raise InvalidSetup(unknown_key(key, ["seed", "options", *shapes_of(info.deal)]))
        given = {key: value for key, value in deal.items() if value is not None}
        arranged = info.deal(**given) if info.deal and given else None
        names = _names(players, info.players)
        return cls(info.name, names, chance.seed_or_fresh(seed), options, arranged)

    def first_state(self) -> Any:
        """Deal the game."""
        return GAMES[self.game].new_game(
            len(self.names), seed=self.seed, options=self.options, **keywords(self.deal)
        )


def checked_name(name: object, field: Place) -> str:
    """Return a player's name as it is, or raise `InvalidSetup`."""
    if not isinstance(name, str) or not name.strip() or len(name) > _LONGEST_NAME:
        raise InvalidSetup(mismatch(field, f"a name of 1 to {_LONGEST_NAME} characters", name))
    if any(map(_is_control, name)):
        raise InvalidSetup(mismatch(field, "a name without control characters", name))
    return str(name)


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in _CONTROL_CATEGORIES
        or unicodedata.bidirectional(char) in _REORDERING
    )


def _names(players: int | Sequence[str], allowed: range) -> tuple[str, ...]:
    if isinstance(players, str):
        raise InvalidSetup(mismatch("players", "a number or a list of names", players))
    if not isinstance(players, Sequence):
        return tuple(f"Player {n + 1}" for n in range(integer_in(players, allowed, "players")))
    if len(players) not in allowed:
        expected = f"{allowed[0]} to {allowed[-1]} names"
        raise InvalidSetup(mismatch("players", expected, len(players)))
    return tuple(checked_name(name, ("players", seat)) for seat, name in enumerate(players))
