"""How a match goes on: by an action, a resignation or a withdrawal, and when that is refused."""

from typing import Any

from hippo_rules.core import resigning
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.game import AnyGame
from hippo_rules.core.refusals import IllegalAction, Refusal
from hippo_rules.core.resigning import Resigned, Withdrawal
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import shapes_of
from hippo_rules.match.history import Moment

AnyMoment = Moment[Any, Any, Any]

# A violation takes its rule id from the game: the one that says whose turn it is.
NOT_YOUR_TURN = Refusal("not-your-turn", "", "It is the turn of {to_move}, not of {seat}.")
STALE_TOKEN = Refusal("stale-token", "", "The game has changed since you last saw it.")
NOTHING_TO_UNDO = Refusal("nothing-to-undo", "", "There is no move to take back.")
UNDO_REVEALS = Refusal(
    "undo-reveals", "", "That move showed something hidden, so it cannot be taken back."
)
ALREADY_RESIGNED = Refusal("already-resigned", "", "{seat} has already resigned.")
# For a game that a resignation has ended. It is the code that the games have themselves.
GAME_OVER = Refusal("game-over", "", "The game is over.")

REFUSALS = (NOT_YOUR_TURN, STALE_TOKEN, NOTHING_TO_UNDO, UNDO_REVEALS, ALREADY_RESIGNED)


def after_action(game: AnyGame, now: AnyMoment, seat: int | None, action: Any) -> AnyMoment:
    """Play an action, or its notation, for the seat to move."""
    if now.is_given_up():
        raise refused(game, GAME_OVER)
    if seat is not None and now.state.to_move not in (None, seat):
        raise refused(game, NOT_YOUR_TURN, seat=seat, to_move=now.state.to_move)
    action = game.parse_action(action) if isinstance(action, str) else action
    state, events = game.apply(now.state, action)
    if now.resigned and state.to_move is None:
        events = resigning.judged(events, now.out)
    return now.then(action, state, events)


def after_resignation(game: AnyGame, now: AnyMoment, seat: int) -> AnyMoment:
    """Leave the state as it is, and end the match if only one seat can still win."""
    if outcome(game, now):
        raise refused(game, GAME_OVER)
    if seat in now.withdrawn:
        optional(game, "withdraw")(now.state, seat)  # The game refuses a seat that has gone.
    if seat in now.resigned:
        raise refused(game, ALREADY_RESIGNED, seat=seat)
    resigned = Resigned(seat, game.INFO.turn_rule, _walkover(game, now.state, (*now.out, seat)))
    return now.then(resigned, now.state, (resigned,))


def after_withdrawal(game: AnyGame, now: AnyMoment, seat: int) -> AnyMoment:
    """Let the game take a seat out, and end the match if only one seat can still win."""
    withdraw, out = optional(game, "withdraw"), (*now.out, seat)
    if now.is_given_up():
        raise refused(game, GAME_OVER)
    state, events = withdraw(now.state, seat)
    if state.to_move is None:
        events = resigning.judged(events, out)
    elif result := _walkover(game, state, out):
        # The game knows of no resignations and would go on, so the match tells its end for it.
        endings = [kind for kind in game.INFO.events if list(shapes_of(kind)) == ["outcome"]]
        events = (*events, *[kind(outcome=result) for kind in endings[:1]])
    return now.then(Withdrawal(seat), state, events)


def outcome(game: AnyGame, now: AnyMoment) -> Outcome | None:
    """Give the game's result without the seats that are out, or the win of the last seat left."""
    if result := game.outcome(now.state):
        return resigning.without(now.out, result) if now.resigned else result
    return _walkover(game, now.state, now.out) if now.is_given_up() else None


def refused(game: AnyGame, refusal: Refusal, **details: int) -> IllegalAction:
    """Make the error for one of a match's own refusals."""
    return IllegalAction(refusal._replace(rule=game.INFO.turn_rule)(**details))


def optional(game: AnyGame, function: str) -> Any:
    """Find a function that the `Game` protocol does not demand, or raise `InvalidSetup`."""
    if not (found := getattr(game, function, None)):
        raise InvalidSetup(f"game: {game.INFO.name} has no {function} function")
    return found


def _walkover(game: AnyGame, state: Any, out: tuple[int, ...]) -> Outcome | None:
    return resigning.walkover(out, getattr(game.view(state, None), "scores", (0,) * state.players))
