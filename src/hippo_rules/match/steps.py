"""A match's moves, which are actions and withdrawals: how they are read, made and refused."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from hippo_rules.core.errors import InvalidFormat, InvalidSetup
from hippo_rules.core.game import AnyGame, Withdrawal
from hippo_rules.core.notation import PLAYER, player
from hippo_rules.core.refusals import IllegalAction, Refusal
from hippo_rules.match.history import AnyMoment

# A violation takes its rule id from the game: the one that says whose turn it is.
NOT_YOUR_TURN = Refusal("not-your-turn", "", "It is the turn of {to_move}, not of {seat}.")
STALE_TOKEN = Refusal("stale-token", "", "The game has changed since you last saw it.")
NOTHING_TO_UNDO = Refusal("nothing-to-undo", "", "There is no move to take back.")
UNDO_REVEALS = Refusal(
    "undo-reveals", "", "That move showed something hidden, so it cannot be taken back."
)
NOT_OVER = Refusal("not-over", "", "All cards are shown only after the game.")

REFUSALS = (NOT_YOUR_TURN, STALE_TOKEN, NOTHING_TO_UNDO, UNDO_REVEALS, NOT_OVER)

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


def check_turn(game: AnyGame, now: AnyMoment, seat: int | None) -> None:
    """Refuse a seat while another is to move."""
    if seat is not None and now.state.to_move not in (None, seat):
        raise refused(game, NOT_YOUR_TURN, seat=seat, to_move=now.state.to_move)


def after_move(game: AnyGame, now: AnyMoment, move: Any) -> AnyMoment:
    """Let a seat withdraw, or play an action for the seat to move."""
    if not isinstance(move, Withdrawal):
        return now.then(game, move, *game.apply(now.state, move))
    check_seated(now, move.seat)
    return now.then(game, move, *optional(game, "withdraw")(now.state, move.seat))


def check_seated(now: AnyMoment, seat: int) -> None:
    """Refuse a move that names a seat beyond the table."""
    if seat >= now.state.players:
        raise InvalidFormat(f"there is no {player(seat)} in this game")


def refused(game: AnyGame, refusal: Refusal, **details: int) -> IllegalAction:
    """Make the error for one of a match's own refusals."""
    return IllegalAction(refusal._replace(rule=game.INFO.turn_rule)(**details))


def optional(game: AnyGame, function: str) -> Any:
    """Find a function that the `Game` protocol does not demand, or raise `InvalidSetup`."""
    if not (found := getattr(game, function, None)):
        raise InvalidSetup(f"game: {game.INFO.name} has no {function} function")
    return found
