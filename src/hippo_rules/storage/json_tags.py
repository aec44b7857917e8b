"""The classes that JSON can hold, and the `type` that tags each, such as `hopp.Reveal`."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Any

import attrs

from hippo_rules.core.game import AnyGame, Withdrawal
from hippo_rules.core.refusals import Violation
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Seed, shapes_of
from hippo_rules.match.notes import Note
from hippo_rules.match.updates import A, E, Frame, Played, Update, V
from hippo_rules.registry import GAMES

SHARED_CLASSES = Outcome, Violation, Withdrawal, Played, Update, Frame, Note


@attrs.frozen
class StoredMatch:
    """A game with its players' names, set-up and actions, which are replayed on loading.

    Its game says what `options`, `deal` and `position` hold.
    """

    game: str
    names: tuple[str, ...]
    seed: Seed
    options: Any
    deal: Any
    actions: tuple[str, ...]
    position: Any
    id: Seed
    notes: tuple[Note, ...]
    forfeited: tuple[int, ...]


def classes_for(members: Iterable[Any], games: Collection[AnyGame]) -> tuple[type, ...]:
    """Replace the type variables of an update or a frame by these games' classes."""
    kinds: dict[object, list[type]] = {
        A: [kind for game in games for kind in game.INFO.actions],
        V: [game.INFO.view for game in games],
        E: [kind for game in games for kind in game.INFO.events],
    }
    return tuple([kind for member in members for kind in kinds.get(member, [member])])


def required_keys(kind: type) -> list[str]:
    """List the keys that an object must have. A default would hide what a damaged save lost.

    Only options and actions, which people and clients write, may leave out what has a default.
    """
    partial = any(kind in (game.INFO.options, *game.INFO.actions) for game in GAMES.values())
    fields = [field for field in attrs.fields(kind) if field.init]
    return [field.alias for field in fields if not partial or field.default is attrs.NOTHING]


@cache
def is_event(kind: type) -> bool:
    """Tell whether a class is written with its `rule`, so that clients need no table of rules."""
    return any(kind in game.INFO.events for game in GAMES.values())


def tags() -> dict[type, str]:
    """Give the tag of every class of the games registered so far."""
    return _tables(len(GAMES))[0]


def classes() -> dict[str, type]:
    """Give the class for each tag."""
    return _tables(len(GAMES))[1]


@lru_cache(maxsize=1)
def _tables(_games_so_far: int) -> tuple[dict[type, str], dict[str, type]]:
    by_class: dict[type, str] = {kind: kind.__name__ for kind in SHARED_CLASSES}
    by_class[StoredMatch] = "Match"
    for name, game in GAMES.items():
        for kind in classes_of(game):
            by_class.setdefault(kind, f"{name}.{kind.__name__}")
    return by_class, {tag: kind for kind, tag in by_class.items()}


def classes_of(game: AnyGame) -> list[type]:
    """List a game's classes, and those of their fields."""
    info = game.INFO
    roots = (info.state, info.view, info.options, *info.actions, *info.events, info.deal)
    found = [kind for kind in roots if kind]
    for kind in found:  # The loop also visits what it appends.
        for shape in shapes_of(kind).values():
            found += [part for part in shape.records() if part not in found]
    return found
