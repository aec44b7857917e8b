"""Moves as people type them: numbered, several on a line, and with any punctuation between."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from hippo_rules.core.errors import InvalidFormat
from hippo_rules.core.game import AnyGame, Withdrawal
from hippo_rules.match.history import AnyMoment
from hippo_rules.match.steps import parse_move
from hippo_rules.storage.upgrades import resignation

_ONE_MOVE = re.compile(r"(?:([0-9]+)(?:\s*[.):]\s*|\s+)(?=[^\W\d]))?(.*)")
# A word, and whether it is marked like the number of a move. A minus belongs to a number alone.
# `//` and `~~` count as words, so that a move struck out with them is refused and not played.
_WORD = re.compile(r"((?<![\w-])-[0-9]+|\w+|=|//|~~)(\s?[.):])?")
_MOST_WORDS = 7
_MOST_DIGITS = 9


def parse_moves(game: AnyGame, line: str) -> Iterator[tuple[int | None, Any]]:
    """Yield the moves on a line, each after its number, up to the first that is none."""
    digits, text = _ONE_MOVE.findall(line)[0]
    try:  # A game's own notation may well have punctuation.
        whole = int(digits[:_MOST_DIGITS]) if digits else None, _move(game, text)
    except InvalidFormat:
        return _word_by_word(game, line)
    return iter([whole])


def _word_by_word(game: AnyGame, line: str) -> Iterator[tuple[int | None, Any]]:
    # Only a few words are held at a time, so that a huge line costs little before it is refused.
    later, first, following = _WORD.finditer(line), True, None
    words = list(islice(later, _MOST_WORDS + 1))
    while words:
        (word, marked), number = words[0].groups(), None
        if word.isdecimal() and (marked or first or word == following) and words[1:]:
            number, words = int(word[:_MOST_DIGITS]), words[1:]
            following = str(number + 1)
        move, taken = _longest_move(game, words[:_MOST_WORDS])
        yield number, move
        words, first = [*words[taken:], *islice(later, _MOST_WORDS + 1 - len(words[taken:]))], False


def _longest_move(game: AnyGame, words: list[re.Match[str]]) -> tuple[Any, int]:
    equals = [at for at, word in enumerate(words) if word[1] == "="]
    for count in range(len(words), 0, -1):
        if count in equals:  # Keep a card's name with its move, even if it is mistyped.
            words = words[: count + 2]
            continue
        with suppress(InvalidFormat):
            return _move(game, " ".join(word[1] for word in words[:count])), count
    # Let the game raise its own error, about the text as it was typed.
    return _move(game, words[0].string[words[0].start() : words[-1].end(1)]), len(words)


def _move(game: AnyGame, text: str) -> Any:
    return resignation(text) or parse_move(game, text)


class Numbering:
    """Refuses a gap or a repeat in a record's numbers. A lost line would shift all later moves."""

    def __init__(self, game: AnyGame) -> None:
        self._turn_rule, self._round_rule = game.INFO.turn_rule, f"{game.INFO.name}.rounds"
        self._last: int | None = None
        self._by_turn = True  # Until two moves of one turn have different numbers.

    def check(self, number: int, now: AnyMoment) -> None:
        """Check the number of the move that follows `now`."""
        last, self._last = self._last, number
        rules = {event.rule for event in now.events}
        mid_turn = self._turn_rule not in rules
        if last is None:
            if number > now.state.step + 1:
                raise InvalidFormat(f"the first number is {number}. Is a line missing before it?")
        elif number == last + 1:
            self._by_turn &= not mid_turn or isinstance(now.action, Withdrawal)
        elif number > last:
            raise InvalidFormat(f"number {number} follows number {last}. Is a line missing?")
        else:
            afresh = number == 1 and (last > 1 or self._round_rule in rules)
            if not (afresh or (number == last and mid_turn and self._by_turn)):
                raise InvalidFormat(f"number {number} follows number {last}. Is it there twice?")
