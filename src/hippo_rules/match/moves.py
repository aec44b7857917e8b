"""Moves as people type them: numbered, several on a line, and with any punctuation between."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any

from hippo_rules.core.errors import InvalidFormat
from hippo_rules.core.game import AnyGame
from hippo_rules.core.resigning import Resigned, Withdrawal

Leaving = Resigned | Withdrawal

_LEAVES = re.compile(r"\s*p\s*([1-9][0-9]?)\s*(?:(resigns)|withdraws)\s*", re.IGNORECASE)
_FIRST_NUMBER = re.compile(r"\A[0-9]+(\s*[.):]\s*|\s+)(?=[^\W\d])")
# A word, and whether it is marked like the number of a move. A minus belongs to a number alone.
# `//` and `~~` count as words, so that a move struck out with them is refused and not played.
_WORD = re.compile(r"((?<![\w-])-[0-9]+|\w+|=|//|~~)(\s?[.):])?")
_MOST_WORDS = 7


def parse_move(game: AnyGame, text: str) -> Any:
    """Read one action of a game, a resignation or a withdrawal."""
    if leaves := _LEAVES.fullmatch(text):
        seat = int(leaves[1]) - 1
        return Resigned(seat, game.INFO.turn_rule) if leaves[2] else Withdrawal(seat)
    return game.parse_action(text)


def parse_moves(game: AnyGame, line: str) -> list[Any]:
    """Read all the moves on a line, or raise `InvalidFormat` for the first that is none."""
    with suppress(InvalidFormat):  # A game's own notation may well have punctuation.
        return [parse_move(game, _FIRST_NUMBER.sub("", line))]
    # Only a few words are held at a time, so that a huge line costs little before it is refused.
    later, number = _WORD.finditer(line), None
    words, moves = list(islice(later, _MOST_WORDS + 1)), list[Any]()
    while words:
        word, marked = words[0].groups()
        if word.isdecimal() and (marked or not moves or word == number) and words[1:]:
            number, words = str(int(word[:9]) + 1), words[1:]
        move, taken = _longest_move(game, words[:_MOST_WORDS])
        moves.append(move)
        words = [*words[taken:], *islice(later, _MOST_WORDS + 1 - len(words[taken:]))]
    return moves


def _longest_move(game: AnyGame, words: list[re.Match[str]]) -> tuple[Any, int]:
    equals = [at for at, word in enumerate(words) if word[1] == "="]
    for count in range(len(words), 0, -1):
        if count in equals:  # Keep a card's name with its move, even if it is mistyped.
            words = words[: count + 2]
            continue
        with suppress(InvalidFormat):
            return parse_move(game, " ".join(word[1] for word in words[:count])), count
    # Let the game raise its own error, about the text as it was typed.
    return parse_move(game, words[0].string[words[0].start() : words[-1].end(1)]), len(words)
