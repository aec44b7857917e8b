"""Hold a game to what the `Game` protocol promises."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

import attrs
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from hippo_rules.core.checks import integer_in
from hippo_rules.core.errors import InvalidFormat
from hippo_rules.core.game import AnyGame, Withdrawal, withdrawn
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.match import Match
from hippo_rules.match.matches import AnyMatch
from hippo_rules.match.steps import optional
from hippo_rules.registry import find_game
from hippo_rules.storage.json_saves import dumps, loads
from hippo_rules.testing.strategies import actions, matches

_DEALS = 20  # A small game that ignores its seed may well repeat a deal once by luck.


def check_game(
    game: AnyGame | str,
    *,
    options: st.SearchStrategy[Any] | None = None,
    games: int = 20,
    max_steps: int = 300,
) -> None:
    """Play random games, the same ones each time, and check every step against the protocol.

    It checks that values are hashable and survive pickling, JSON and records, that a seed repeats
    its game, that `legal_actions`, `explain` and `apply` agree, that views agree with the state,
    and that events tell every public change. Seats withdraw too, if the game lets them. It cannot
    know what your game keeps secret.

    Args:
        game: A game, which this registers, or its name.
        options: A strategy for the house rules. By default it is that of `matches`.
        games: How many games to play.
        max_steps: Where to stop a game that has not ended.

    Raises:
        AssertionError: Naming the broken promise. A note gives the step.
        InvalidSetup: Naming the argument that cannot be used.
    """
    found = find_game(game)
    games = integer_in(games, range(1, 10**9), "games")
    _check_info(found)

    @settings(
        max_examples=games,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(
        matches(found, options=options, max_steps=max_steps, whole=True),
        st.lists(actions(found), min_size=5, max_size=10),
    )
    def check(match: AnyMatch, probes: list[Any]) -> None:
        _check_match(found, match, probes)

    check()


def _promise(kept: object, promise: str) -> None:
    if not kept:  # Not `assert`, which `python -O` would remove.
        raise AssertionError(f"broken promise: {promise}")


def _check_info(game: AnyGame) -> None:
    _promise(game.INFO.turn_rule in _rule_ids(game), "turn_rule is one of the game's rules")
    for nonsense in "", "?", "no such action 0":
        refused = isinstance(_parsed(game, nonsense), InvalidFormat)
        _promise(refused, "parse_action refuses nonsense with InvalidFormat")


def _check_match(game: AnyGame, match: AnyMatch, probes: Sequence[Any]) -> None:
    players, played = len(match.names), match.actions
    tried = [action for action in played if not isinstance(action, Withdrawal)]
    for _ in range(_DEALS):
        again = game.new_game(players, seed=match.seed, options=match.options)
        _promise(again == match.state_at(0), "the same seed and options deal the same game")
    _promise(again.players == players, "a state tells its number of players")
    _promise(again.options == match.options, "a state keeps its options")
    for step in range(match.step + 1):
        state = match.state_at(step)
        try:
            _promise(state.step == step, "step counts the actions applied")
            _check_state(game, state)
            _check_actions(game, state, [*probes, *tried[max(step - 2, 0) : step + 3]])
            if step < match.step:
                _check_transition(game, state, played[step], match.state_at(step + 1))
        except Exception as error:
            error.add_note(f"At step {step}, with the seed {match.seed}, after {played[:step]}")
            raise
    _check_value(match.options)
    _check_value(match)
    _promise(Match.from_record(match.to_record()) == match, "a record gives back its match")


def _check_value(value: object) -> None:
    name = type(value).__name__
    try:
        hash(value)
    except TypeError:
        _promise(False, f"{name} is deeply immutable, and so hashable")
    with suppress(attrs.exceptions.FrozenError):
        for field in attrs.fields(cast(Any, type(value))):
            setattr(value, field.name, getattr(value, field.name))
            _promise(False, f"{name} is frozen")
    _promise(pickle.loads(pickle.dumps(value)) == value, f"{name} survives pickling")
    _promise(loads(dumps(value)) == value, f"{name} survives JSON")


def _check_state(game: AnyGame, state: Any) -> None:
    _promise(type(state) is game.INFO.state, "a state is of the class that INFO names")
    game.check_state(state)
    _check_value(state)
    legal, outcome, over = game.legal_actions(state), game.outcome(state), state.to_move is None
    _promise(type(legal) is tuple, "legal actions are a tuple")
    _promise(len(set(legal)) == len(legal), "no legal action is listed twice")
    _promise(over != bool(legal), "legal actions are empty exactly when the game is over")
    _promise(over == (outcome is not None), "there is an outcome exactly when the game is over")
    _promise(not outcome or len(outcome.scores) == state.players, "each seat gets a score")
    for seat in (None, *range(state.players)):
        for view in game.view(state, seat), game.view(state, seat, recall=True):
            told = (view.seat, view.to_move, view.step, view.outcome)
            _promise(told == (seat, state.to_move, state.step, outcome), "a view tells the truth")
            offered = legal if seat == state.to_move else ()
            _promise(view.legal_actions == offered, "only the mover's view lists legal actions")
    _check_value(game.view(state, state.to_move))


def _check_actions(game: AnyGame, state: Any, probes: Sequence[Any]) -> None:
    legal, codes = game.legal_actions(state), {refusal.code for refusal in game.INFO.refusals}
    for action in (*legal, *probes):
        _promise(type(action) in game.INFO.actions, "INFO lists every class of action")
        _promise(_parsed(game, str(action)) == action, "an action's notation reads back")
        violation = game.explain(state, action)
        _promise((violation is None) == (action in legal), "explain agrees with legal_actions")
        try:
            game.apply(state, action)
        except IllegalAction as error:
            _promise(error.violation == violation, "apply refuses as explain does")
        else:
            _promise(violation is None, "apply refuses an illegal action")
        if violation:
            _promise(violation.code in codes, "INFO lists every refusal")
            _promise(violation.rule in _rule_ids(game), "a refusal names one of the game's rules")


def _parsed(game: AnyGame, notation: str) -> Any:
    try:
        return game.parse_action(notation)
    except Exception as error:
        return error


def _check_transition(game: AnyGame, state: Any, action: Any, expected: Any) -> None:
    _check_value(action)
    if isinstance(action, Withdrawal):
        after, events = optional(game, "withdraw")(state, action.seat)
        _promise(action.seat in after.withdrawn, "a state lists the seats that have withdrawn")
    else:
        after, events = game.apply(state, action)
    result, gone = game.outcome(after), withdrawn(after)
    _promise(after.to_move not in gone, "a seat that has withdrawn never moves")
    _promise(
        not (result and set(result.winners) & set(gone)), "a seat that has withdrawn never wins"
    )
    _promise(after == expected, "an action has exactly one result")
    view = game.view(state, None)
    for event in events:
        _promise(type(event) in game.INFO.events, "INFO lists every class of event")
        _promise(event.rule in _rule_ids(game), "an event names one of the game's rules")
        _promise(isinstance(event.reveals, bool), "an event tells whether it reveals something")
        _check_value(event)
        view = game.advance(view, event)
    folded = attrs.evolve(view, step=after.step)
    _promise(folded == game.view(after, None), "events tell every public change")


def _rule_ids(game: AnyGame) -> list[str]:
    return [rule.id for rule in game.INFO.rules]
