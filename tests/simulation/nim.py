"""A third game, known only through the protocol: take 1 or 2 from a heap. The last take wins."""

import attrs

from hippo_rules import GameInfo, IllegalAction, Outcome, Refusal, Rule, Transition

_TOO_MANY = Refusal("too-many", "nim.take", "The heap is smaller than that.")


@attrs.frozen
class Options:
    heap: int = 7


@attrs.frozen
class State:
    options: Options
    players: int
    heap: int
    step: int

    @property
    def to_move(self):
        return self.step % self.players if self.heap else None


@attrs.frozen
class Take:
    count: int

    def __str__(self):
        return str(self.count)


@attrs.frozen
class View:
    seat: int | None
    to_move: int | None
    step: int
    heap: int
    legal_actions: tuple[Take, ...]
    outcome: Outcome | None


@attrs.frozen
class Taken:
    rule = "nim.take"
    reveals = False

    count: int


INFO = GameInfo(
    name="nim",
    title="Nim",
    players=range(2, 5),
    state=State,
    view=View,
    options=Options,
    actions=(Take,),
    events=(Taken,),
    rules=(Rule("nim.take", "Take", ()),),
    turn_rule="nim.take",
)


def new_game(players, *, seed=None, options=None):
    options = options or Options()
    return State(options, players, options.heap, 0)


def legal_actions(state):
    return tuple(Take(count) for count in (1, 2) if count <= state.heap)


def explain(state, action):
    return None if action in legal_actions(state) else _TOO_MANY()


def apply(state, action):
    if violation := explain(state, action):
        raise IllegalAction(violation)
    after = attrs.evolve(state, heap=state.heap - action.count, step=state.step + 1)
    return Transition(after, (Taken(action.count),))


def view(state, seat, *, recall=False):
    legal = legal_actions(state) if seat == state.to_move else ()
    return View(seat, state.to_move, state.step, state.heap, legal, outcome(state))


def advance(view, event):
    return attrs.evolve(view, heap=view.heap - event.count)


def outcome(state):
    last = (state.step - 1) % state.players
    scores = tuple(int(seat == last) for seat in range(state.players))
    return None if state.heap else Outcome.highest_wins(scores)


def parse_action(text):
    return Take(int(text))


def check_state(state):
    assert state.heap >= 0
