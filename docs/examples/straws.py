"""Last Straw: take one to three straws in turn. Whoever takes the last one wins."""

import hashlib
import re
import secrets

import attrs

import hippo_rules as hr


@attrs.frozen
class Options:
    most: int = attrs.field(default=3, validator=attrs.validators.in_(range(1, 10)))


@attrs.frozen
class State:
    options: Options
    players: int
    straws: int
    to_move: int | None
    step: int


@attrs.frozen
class Take:
    count: int

    def __str__(self) -> str:
        return f"take {self.count}"


@attrs.frozen
class Taken:
    rule = "straws.take"
    reveals = False

    count: int
    to_move: int | None
    outcome: hr.Outcome | None


@attrs.frozen
class View:
    seat: int | None
    straws: int
    to_move: int | None
    step: int
    outcome: hr.Outcome | None
    legal_actions: tuple[Take, ...]


TAKE = hr.Statement(hr.Basis.RULING, "Take one to three straws. The last straw wins.")
CANNOT_TAKE = hr.Refusal("cannot-take", "straws.take", "You cannot take {count} now.")
INFO = hr.GameInfo(
    name="straws",
    title="Last Straw",
    players=range(2, 5),
    state=State,
    view=View,
    options=Options,
    actions=(Take,),
    events=(Taken,),
    rules=(hr.Rule("straws.take", "Taking straws", (TAKE,)),),
    turn_rule="straws.take",
    refusals=(CANNOT_TAKE,),
)


def new_game(players: int, *, seed: int | None = None, options: Options | None = None) -> State:
    chance = secrets.token_bytes() if seed is None else f"straws/{seed}".encode()
    state = State(options or Options(), players, 12 + hashlib.sha256(chance).digest()[0] % 8, 0, 0)
    check_state(state)
    return state


def check_state(state: State) -> None:
    to_move = state.step % max(state.players, 1) if state.straws else None
    if state.players not in INFO.players or state.straws < 0 or state.to_move != to_move:
        raise hr.InvalidSetup("players, straws and to_move do not fit together")


def legal_actions(state: State) -> tuple[Take, ...]:
    return tuple(Take(count + 1) for count in range(min(state.options.most, state.straws)))


def explain(state: State, action: Take) -> hr.Violation | None:
    return None if action in legal_actions(state) else CANNOT_TAKE(count=action.count)


def apply(state: State, action: Take) -> hr.Transition[State, Taken]:
    if violation := explain(state, action):
        raise hr.IllegalAction(violation)
    straws, step = state.straws - action.count, state.step + 1
    to_move = step % state.players if straws else None
    after = attrs.evolve(state, straws=straws, to_move=to_move, step=step)
    return hr.Transition(after, (Taken(action.count, to_move, outcome(after)),))


def outcome(state: State) -> hr.Outcome | None:
    if state.straws:
        return None
    last = (state.step - 1) % state.players
    return hr.Outcome.highest_wins(tuple(int(seat == last) for seat in range(state.players)))


def view(state: State, seat: int | None, *, recall: bool = False) -> View:
    legal = legal_actions(state) if seat == state.to_move else ()
    return View(seat, state.straws, state.to_move, state.step, outcome(state), legal)


def advance(view: View, event: Taken) -> View:
    return View(view.seat, view.straws - event.count, event.to_move, view.step, event.outcome, ())


def parse_action(text: str) -> Take:
    if not (found := re.fullmatch(r"\s*take\s*([0-9])\s*", text.lower())):
        raise hr.InvalidFormat("action: expected something like 'take 2'")
    return Take(int(found[1]))
