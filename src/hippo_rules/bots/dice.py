"""A bot's own source of chance."""

from collections.abc import Sequence
from itertools import compress, repeat
from operator import eq
from random import Random
from typing import TypeVar

from hippo_rules.core import chance

T = TypeVar("T")


class Dice:
    """Chance that follows from a seed, and is unrelated to the deal of an equal seed."""

    def __init__(self, game: str, seed: int) -> None:
        # Of `Random`, only `random()` is promised to give the same numbers on every Python.
        self._random = Random(chance.derived_seed(chance.label("bot", game, seed, 0)))

    def happens(self, probability: float) -> bool:
        """Return `True` with this probability."""
        return self._random.random() < probability

    def pick(self, items: Sequence[T]) -> T:
        """Pick an item at random."""
        return items[int(self._random.random() * len(items))]

    def pick_best(self, items: Sequence[T], ratings: Sequence[float]) -> T:
        """Pick at random among the items with the highest rating."""
        return self.pick(list(compress(items, map(eq, ratings, repeat(max(ratings))))))

    def seed(self) -> int:
        """Draw a seed."""
        return int(self._random.random() * 2**53)  # As many bits as `random()` gives.

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Put the items in a random order."""
        return sorted(items, key=lambda _: self._random.random())
