"""Chance as a pure function of a seed, the same on every Python and easy to port.

The docs specify it under "Seeds and shuffles". Any change here deals other games.
"""

import os
import struct
from collections.abc import Iterable, Iterator
from hashlib import shake_256
from typing import TypeVar

from hippo_rules.core.checks import Seed, conform

T = TypeVar("T")

_WORD_VALUES = 2**32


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
    words = _words(stream, count + 1)
    for place in range(count):
        choices = size - place
        word = next(words)
        # The top few words would favour the low choices, so they are skipped.
        while word >= _WORD_VALUES - _WORD_VALUES % choices:
            word = next(words)
        other = place + word % choices
        cards[place], cards[other] = cards[other], cards[place]
    return cards[:count]


def _words(stream: bytes, batch: int) -> Iterator[int]:
    """Yield SHAKE-256's endless output as big-endian 32-bit words."""
    hashed, start = shake_256(stream), 0
    while True:
        yield from struct.unpack_from(f">{batch}I", hashed.digest(start + 4 * batch), start)
        start += 4 * batch
