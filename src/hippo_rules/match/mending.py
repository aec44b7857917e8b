"""Take moves back, or play them again after a change, without showing a hidden card."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from hippo_rules.core.errors import InvalidSetup, mismatch
from hippo_rules.core.game import AnyGame, Withdrawal
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.match.history import AnyMoment, in_public
from hippo_rules.match.steps import UNDO_REVEALS, after_move, check_turn, refused


def check_undo(game: AnyGame, undone: Sequence[AnyMoment]) -> None:
    """Refuse to take back a step that showed a card, or the end, after which all are shown."""
    if any(moment.revealing or moment.state.to_move is None for moment in undone):
        raise refused(game, UNDO_REVEALS)


def amended(
    game: AnyGame, before: AnyMoment, played: Sequence[AnyMoment], move: Any, keep_secrets: bool
) -> AnyMoment:
    """Replace the first of the steps `played` after `before`, and play the others again."""
    if keep_secrets:
        check_undo(game, played)
    moves = [move, *(moment.action for moment in played[1:])]
    for now in _again(game, before, played, moves):
        # Whether the later moves fit would tell which card this one turned up.
        if keep_secrets and now.revealing and now.step < played[-1].step:
            raise refused(game, UNDO_REVEALS)
    return now


def under_other_rules(
    game: AnyGame, start: AnyMoment, played: Sequence[AnyMoment], keep_secrets: bool
) -> AnyMoment:
    """Play all steps again from another start.

    Once a round ends at another step, later moves meet other cards. That is refused whatever those
    cards are, since the answer would otherwise tell whether they equal the ones that were seen.
    """
    now, parted, moves = start, False, [moment.action for moment in played]
    for old, now in zip(played, _again(game, start, played, moves), strict=True):
        reopened = old.state.to_move is None and now.state.to_move is not None
        if keep_secrets and (reopened or (parted and now.revealing)):
            expected = "rules under which the same cards turn up, and a finished game stays so"
            raise InvalidSetup(mismatch("options", expected, start.state.options))
        parted |= list(map(type, old.revealing)) != list(map(type, now.revealing))
    return now


def _again(
    game: AnyGame, now: AnyMoment, played: Sequence[AnyMoment], moves: Sequence[Any]
) -> Iterator[AnyMoment]:
    """Play each move for the seat that made the step `played` in its place."""
    for old, move in zip(played, moves, strict=True):
        try:
            if not isinstance(old.action, Withdrawal) and not isinstance(move, Withdrawal):
                check_turn(game, now, old.seat)
            now = _after(game, now, old, move)
        except IllegalAction as error:
            raise IllegalAction(error.violation, old.step) from None
        yield now


def _after(game: AnyGame, now: AnyMoment, old: AnyMoment, move: Any) -> AnyMoment:
    try:
        return after_move(game, now, move)
    except IllegalAction:
        # A secret name that no longer fits is dropped, since a refusal would betray it.
        with suppress(IllegalAction):
            unnamed = after_move(game, now, in_public(game, old.action))
            if move is old.action and unnamed.revealing == old.revealing:
                return unnamed
        raise
