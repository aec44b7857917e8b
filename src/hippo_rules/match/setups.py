"""How a match begins: who plays which game, and on what deal."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import attrs

from hippo_rules.core import chance
from hippo_rules.core.checks import conform, integer_in
from hippo_rules.core.errors import InvalidSetup, Place, mismatch, printable, unknown_key
from hippo_rules.core.game import AnyGame
from hippo_rules.core.shapes import keywords, shapes_of
from hippo_rules.registry import GAMES, find_game

_LONGEST_NAME = 100


@attrs.frozen
class Setup:
    """All that it takes to begin a match again. It keeps its game by name, so it can be pickled.

    A match that no seed deals has an `id` instead, so that its tokens differ from a rematch's.
    """

    game: str
    names: tuple[str, ...]
    seed: int = attrs.field(repr=False)
    options: Any
    deal: Any = attrs.field(repr=False)
    position: Any = attrs.field(default=None, repr=False)
    id: int = attrs.field(default=0, eq=False)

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
        if given.get("physical") is False:
            del given["physical"]
        arranged = info.deal(**given) if info.deal and given else None
        names, seed = _names(players, info.players), chance.seed_or_fresh(seed)
        if given.get("physical"):
            return cls(info.name, names, 0, options, arranged, id=seed)
        return cls(info.name, names, seed, options, arranged)

    @classmethod
    def of_position(
        cls, state: Any, names: Sequence[str] | None, game: str | AnyGame | None, id: int | None
    ) -> Self:
        """Check a position and the names for its seats, or raise `InvalidSetup`."""
        candidates = GAMES.values() if game is None else [find_game(game)]
        games = [it.INFO.name for it in candidates if type(state) is it.INFO.state]
        if not games:
            owner = "a registered game" if game is None else find_game(game).INFO.name
            raise InvalidSetup(mismatch("state", f"a state of {owner}", state))
        if len(games) > 1:
            raise InvalidSetup(mismatch("game", f"{' or '.join(games)}, which share states", game))
        GAMES[games[0]].check_state(state)
        seats = range(state.players, state.players + 1)
        seated = _names(state.players if names is None else names, seats, "names")
        return cls(games[0], seated, 0, state.options, None, state, chance.seed_or_fresh(id))

    def with_options(self, options: object, reached: Any) -> Self:
        """Change the house rules, unless that changes the cards up to the state `reached`."""
        game = GAMES[self.game]
        options = conform(options, game.INFO.options, "options")
        changed = attrs.evolve(self, options=options)
        if game.INFO.deals_alike:
            alike = game.INFO.deals_alike(reached, options)
        else:
            before, after = keywords(self.first_state()), keywords(changed.first_state())
            alike = all(before[key] == after[key] for key in before.keys() - {"options", "to_move"})
        if not (alike or getattr(reached, "physical", False)):
            expected = "rules that deal the same cards, which only a physical game can change"
            raise InvalidSetup(mismatch("options", expected, options))
        if self.position is None:
            return changed
        game.check_state(position := attrs.evolve(self.position, options=options))
        return attrs.evolve(changed, position=position)

    def deal_keywords(self) -> dict[str, Any]:
        """Give what `new_game` takes beyond the seed and the options."""
        given = keywords(self.deal).items()
        return {key: it for key, it in given if it is not None and (key, it) != ("physical", False)}

    def first_state(self) -> Any:
        """Give the position, or deal the game."""
        if self.position is not None:
            return self.position
        return GAMES[self.game].new_game(
            len(self.names), seed=self.seed, options=self.options, **self.deal_keywords()
        )


def checked_name(name: object, field: Place) -> str:
    """Return a player's name as it is, or raise `InvalidSetup`."""
    if not isinstance(name, str) or not name.strip() or len(name) > _LONGEST_NAME:
        raise InvalidSetup(mismatch(field, f"a name of 1 to {_LONGEST_NAME} characters", name))
    if printable(name) != name:
        raise InvalidSetup(mismatch(field, "a name without control characters", name))
    return str(name)


def _names(players: int | Sequence[str], allowed: range, field: str = "players") -> tuple[str, ...]:
    if isinstance(players, str):
        raise InvalidSetup(mismatch(field, "a number or a list of names", players))
    if not isinstance(players, Sequence):
        return tuple(f"Player {n + 1}" for n in range(integer_in(players, allowed, field)))
    if len(players) not in allowed:
        expected = " to ".join(map(str, sorted({allowed[0], allowed[-1]}))) + " names"
        raise InvalidSetup(mismatch(field, expected, len(players)))
    return tuple(checked_name(name, (field, seat)) for seat, name in enumerate(players))
