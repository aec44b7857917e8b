"""The name that each class goes by in JSON, such as `hopp.Reveal`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, get_args

import attrs

from hippo_rules.core.bitsets import BitSet
from hippo_rules.core.game import AnyGame
from hippo_rules.core.refusals import Violation
from hippo_rules.core.results import Outcome
from hippo_rules.match import Match
from hippo_rules.registry import GAMES
from hippo_rules.settings import types_of

SHARED = (Outcome, Violation, Match)


def tags() -> dict[type, str]:
    """Give the tag of every class of the games registered so far."""
    return _tables(len(GAMES))[0]


def classes() -> dict[str, type]:
    """Give the class for each tag."""
    return _tables(len(GAMES))[1]


@lru_cache(maxsize=1)
def _tables(_games_so_far: int) -> tuple[dict[type, str], dict[str, type]]:
    by_class: dict[type, str] = {kind: kind.__name__ for kind in SHARED}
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
        for annotation in types_of(kind).values():
            found += [part for part in _parts(annotation) if part not in found]
    return found


def member_type(kind: Any) -> Any:
    """Give the members' type of a set such as `Pads`, or `None` for anything else."""
    if isinstance(kind, type) and issubclass(kind, BitSet):
        return get_args(vars(kind)["__orig_bases__"][0])[0]
    return None


def _parts(annotation: Any) -> Iterator[type]:
    if member := member_type(annotation):
        yield from _parts(member)
    elif isinstance(annotation, type) and attrs.has(annotation):
        yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)
