"""The name that each class goes by in JSON, such as `hopp.Reveal`."""

from functools import lru_cache

from hippo_rules.core.game import AnyGame
from hippo_rules.core.refusals import Violation
from hippo_rules.core.resigning import Resigned
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import shapes_of
from hippo_rules.plaindata.stored import StoredMatch
from hippo_rules.registry import GAMES


def tags() -> dict[type, str]:
    """Give the tag of every class of the games registered so far."""
    return _tables(len(GAMES))[0]


def classes() -> dict[str, type]:
    """Give the class for each tag."""
    return _tables(len(GAMES))[1]


@lru_cache(maxsize=1)
def _tables(_games_so_far: int) -> tuple[dict[type, str], dict[str, type]]:
    by_class: dict[type, str] = {kind: kind.__name__ for kind in (Outcome, Violation, Resigned)}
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
    for kind in found:  # The list grows on the way.
        for shape in shapes_of(kind).values():
            found += [part for part in shape.records() if part not in found]
    return found
