"""Chance as a pure function of a seed, the same on every Python and easy to port.

The docs specify it under "Seeds and shuffles". Any change here deals other games.
"""

import operator
import os
import struct
from collections.abc import Iterable, Iterator
from hashlib import shake_256
from typing import TypeVar

from hippo_rules.core.checks import conform
from hippo_rules.core.shapes import Seed

T = TypeVar("T")

_WORD_VALUES = 2**32
_SPARE_WORDS = 64  # Skipping so many in one shuffle is less likely than guessing its seed.


def seed_or_fresh(seed: object) -> int:
    """Check a seed, or for `None` draw 128 fresh bits: the core's only impurity."""
    if seed is None:
        return int.from_bytes(os.urandom(16))
    checked: int = conform(seed, Seed, "seed")
    return checked


def label(purpose: str, game: str, seed: int, index: int) -> bytes:
    """Name one stream of chance. Another purpose gives an unrelated stream for an equal seed."""
    return f"hippo-rules/{purpose}/{game}/{seed}/{index}".encode()


def derived_seed(stream: bytes) -> int:
    """Take a 128-bit seed from a stream."""
    return int.from_bytes(shake_256(stream).digest(16))


def shuffled(items: Iterable[T], stream: bytes, count: int | None = None) -> list[T]:
    """Shuffle by Fisher-Yates from the front, and return the first `count` items, or all."""
    cards = list(items)
    size = len(cards)
    count = size if count is None else count
    for place, offset in enumerate(_draws(stream, range(size, size - count, -1))):
        other = place + offset
        cards[place], cards[other] = cards[other], cards[place]
    return cards[:count]


def _draws(stream: bytes, bounds: range) -> Iterator[int]:
    """Draw a number below each bound: the next word's remainder, unless that would be biased."""
    words = _words(stream, len(bounds))
    # Only a word above the last whole multiple of its bound is biased, so nearly always none is.
    if words and max(words) >= _WORD_VALUES - bounds[0]:
        more = iter(_words(stream, len(bounds) + _SPARE_WORDS))
        limits = [_WORD_VALUES - _WORD_VALUES % bound for bound in bounds]
        words = tuple([next(word for word in more if word < limit) for limit in limits])
    return map(operator.mod, words, bounds)


def _words(stream: bytes, count: int) -> tuple[int, ...]:
    """Read the start of SHAKE-256's output as big-endian 32-bit words."""
    return struct.unpack(f">{count}I", shake_256(stream).digest(4 * count))
