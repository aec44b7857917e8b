"""Runs of `float32` cells as bytes.

An observation is made on every step. Joining runs that already exist is several times as fast as
filling an array cell by cell.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import Any


@lru_cache(maxsize=4096)
def cells(*numbers: int) -> bytes:
    """Give one cell for each number."""
    return array("f", numbers).tobytes()


def one_hot(choices: Iterable[object]) -> dict[Any, bytes]:
    """Map each choice to a run with a 1 in its own cell, and `None` to a run of zeros."""
    listed = list(choices)
    return {
        chosen: array("f", [choice == chosen for choice in listed]).tobytes()
        for chosen in (*listed, None)
    }


@lru_cache(maxsize=1024)
def tally(items: tuple[int, ...], choices: tuple[int, ...]) -> bytes:
    """Give one cell for each choice, with how often it is among the items."""
    return cells(*map(items.count, choices))
