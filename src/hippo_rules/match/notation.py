"""Read a match's moves: the actions of its game, and withdrawals."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from hippo_rules.core.game import AnyGame, Withdrawal
from hippo_rules.core.notation import PLAYER

_WITHDRAWS = re.compile(rf"\s*({PLAYER.pattern})\s*withdraws\s*")
_LONGEST_CACHED = 40


def parse_move(game: AnyGame, text: str) -> Any:
    """Read one action of a game, or a withdrawal, or raise `InvalidFormat`."""
    # A server reads the same few moves again with every match that it loads.
    read = _cached if len(text) <= _LONGEST_CACHED else _parsed
    return read(game.parse_action, text)


def _parsed(parse_action: Callable[[str], Any], text: str) -> Any:
    leaves = _WITHDRAWS.fullmatch(text.lower())
    return Withdrawal(PLAYER.read(leaves[1])) if leaves else parse_action(text)


_cached = lru_cache(maxsize=4096)(_parsed)
