"""What is stored around a value's fields: its `format`, and its `type`, such as `hopp.Reveal`."""

from functools import cache, lru_cache
from typing import Any

import attrs

from hippo_rules.core.errors import InvalidFormat, mismatch
from hippo_rules.core.game import AnyGame
from hippo_rules.core.refusals import Violation
from hippo_rules.core.resigning import Resigned, Withdrawal
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import Seed, shapes_of
from hippo_rules.core.values import Value, since_format
from hippo_rules.registry import GAMES

FORMATS = (1, 2, 3)
SHARED_CLASSES = (Outcome, Violation, Resigned, Withdrawal)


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
    position: Any = since_format(2, None)
    id: Seed = since_format(2, 0)


def format_of(*values: object) -> int:
    """Give the oldest format that can hold all of these values."""
    return max([value._format() for value in values if isinstance(value, Value)], default=1)


def check_format(version: object) -> None:
    """Refuse a format version that this release does not know."""
    if type(version) is int and FORMATS[-1] < version < 10**6:
        raise InvalidFormat(
            f"format {version} is newer than this release of hippo-rules, which reads up to format "
            f"{FORMATS[-1]}: upgrade it"
        )
    if type(version) is not int or version not in FORMATS:
        raise InvalidFormat(mismatch("format", f"a number from 1 to {FORMATS[-1]}", version))


@cache
def is_event(kind: type) -> bool:
    """Tell whether a class is written with its `rule`, so that clients need no table of rules."""
    return kind is Resigned or any(kind in game.INFO.events for game in GAMES.values())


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
