"""Who is ahead, and who has won.

A stored match may list seats that have forfeited: they took their turns, but cannot win.
"""

import math
from collections.abc import Iterable
from typing import Any

import attrs

from hippo_rules.core.errors import InvalidFormat
from hippo_rules.core.game import AnyGame, Withdrawal, withdrawn
from hippo_rules.core.results import Outcome, best_of
from hippo_rules.core.shapes import keywords
from hippo_rules.match.history import AnyMoment
from hippo_rules.match.steps import after_move, check_seated


def scores(game: AnyGame, now: AnyMoment) -> tuple[int, ...]:
    """Give the scores as the game stands. If its views tell none, they are 0 until the end."""
    view = game.view(now.state, None)
    return tuple(getattr(view.outcome or view, "scores", [0] * now.state.players))


def outcome(game: AnyGame, now: AnyMoment, forfeited: tuple[int, ...]) -> Outcome | None:
    """Give the game's result. A seat that has forfeited is not among the winners."""
    result, out = game.outcome(now.state), (*forfeited, *withdrawn(now.state))
    if not forfeited or (not result and len(out) < now.state.players - 1):
        return result
    winners = tuple([seat for seat in result.winners if seat not in out] if result else ())
    return Outcome(scores(game, now), winners) if winners else best_of(scores(game, now), out)


def places(game: AnyGame, now: AnyMoment, forfeited: tuple[int, ...]) -> tuple[int, ...]:
    """Rank the seats: by how long they stayed, then by whether they won, then by score."""
    winners = result.winners if (result := outcome(game, now, forfeited)) else ()
    stayed = dict.fromkeys(withdrawn(now.state), 0) | dict.fromkeys(forfeited, now.step + 1)
    stayed |= {it.seat: it.step for it in now.since(0) if isinstance(it.action, Withdrawal)}
    ranks = [
        (stayed.get(seat, math.inf), math.inf if seat in winners else score)
        for seat, score in enumerate(scores(game, now))
    ]
    return tuple([1 + sum(other > rank for other in ranks) for rank in ranks])


def forfeiting(
    game: AnyGame, now: AnyMoment, seats: Iterable[int]
) -> tuple[AnyMoment, tuple[int, ...]]:
    """Let these seats withdraw while the game allows it. Give the others too, which forfeit."""
    forfeited: tuple[int, ...] = ()
    for seat in seats:
        check_seated(now, seat)
        if seat in (*withdrawn(now.state), *forfeited):
            continue
        if now.state.to_move is not None and hasattr(game, "withdraw"):
            now = after_move(game, now, Withdrawal(seat))
        else:
            forfeited += (seat,)
    if len(forfeited) + len(withdrawn(now.state)) == now.state.players:
        raise InvalidFormat("no player is left in this game")
    return now, forfeited


def retold(value: Any, result: Outcome) -> Any:
    """Give a view or an event of the last step with another result in the place of the game's."""
    told = keywords(value)
    changes: dict[str, Any] = {key: result for key in told if isinstance(told[key], Outcome)}
    if "legal_actions" in told:
        changes |= {"outcome": result, "to_move": None, "legal_actions": ()}
    return attrs.evolve(value, **{key: changes[key] for key in changes if key in told})
