"""A solver's step as real values, played on the real engine."""

from collections.abc import Iterator
from typing import Any

import attrs
import z3

from hippo_rules import hopp
from hippo_rules.core.errors import InvalidSetup
from hippo_rules.core.game import Withdrawal
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.core.results import Outcome
from hippo_rules.spec.engine.inspection import outcome_of, record
from hippo_rules.spec.engine.obligations import STEP, Subject
from hippo_rules.spec.symbolic.values import Value, items_of, under
from hippo_rules.spec.terms import read


@attrs.frozen
class Case:
    """A real state and action, and what the model says of them.

    Attributes:
        starts: Whether the state is a game's first.
        action: `None` if the solution has none that can be built.
        after: The next state, or `None` if the action is illegal.
    """

    subject: Subject
    state: Any
    starts: bool
    action: Any
    after: Any = None
    events: tuple[Any, ...] = ()
    outcome: Outcome | None = None

    def disagreements(self) -> Iterator[str]:
        """Play the case, and yield each point on which the engine departs from the model."""
        game, legal, it = self.subject.game, self.after is not None, self.state
        if self.starts:
            deal = {"cards": it.circle + it.pile} if game is hopp else {"ponds": [it.pond]}
            fresh = game.new_game(it.players, seed=0, options=it.options, **deal)
            yield from _differences("new_game", fresh, it)
        withdraws = isinstance(self.action, Withdrawal)
        listed = game.legal_actions(self.state).count(self.action)
        if not self.state.physical and listed != (due := int(legal and not withdraws)):
            yield f"legal_actions lists it {listed} times, the spec says {due}"
        if self.action is None:
            return
        if withdraws:
            yield from self._of_the_step("withdraw", self.action.seat)
        elif ((violation := game.explain(self.state, self.action)) is None) != legal:
            yield f"explain gives {violation}, the spec calls it {'legal' if legal else 'illegal'}"
        else:
            yield from self._of_the_step("apply", self.action)

    def _of_the_step(self, function: str, argument: Any) -> Iterator[str]:
        try:
            state, events = getattr(self.subject.game, function)(self.state, argument)
        except (IllegalAction, InvalidSetup) as error:
            if self.after is not None:
                yield f"{function} gives {error!r}, the spec calls it legal"
            return
        if self.after is None:
            yield f"{function} plays it, the spec calls it illegal"
            return
        yield from _differences(function, state, self.after)
        if repr(events) != repr(self.events):
            yield f"{function} tells {events}, the spec says {self.events}"
        if (outcome := self.subject.game.outcome(state)) != self.outcome:
            yield f"outcome gives {outcome}, the spec says {self.outcome}"


def case_of(subject: Subject, solution: z3.ModelRef, action: Value = None) -> Case:
    """Build a solution's values with the engine's checked constructors.

    The solution must satisfy `Model.valid`, and for a legal action its effects and chance.
    """
    s, run, step = subject.s, subject.inspection(), max(read(solution, STEP), 0)
    state, kind = real_state(subject, solution, s.before, step), read(solution, s.action.kind)
    if action is None:
        withdrawal = record(Withdrawal, s.action.seat)
        action = withdrawal if kind == "withdraw" else subject.legal_action(run, kind)
    try:
        action = under(solution, action)
    except ValueError:
        action = None
    starts = step == 0 and not state.physical and read(solution, subject.model.start)
    if not read(solution, subject.allowed):
        return Case(subject, state, starts, action)
    after = real_state(subject, solution, s.after, step + 1)
    events = under(solution, items_of(tuple, subject.mapping.events(run)))
    outcome = under(solution, outcome_of(run)) if read(solution, s.game_ends) else None
    return Case(subject, state, starts, action, after, events, outcome)


def real_state(subject: Subject, solution: z3.ModelRef, table: Any, step: int) -> Any:
    """Give one of the model's states as the engine's, with a solution's values."""
    state = subject.mapping.state(subject.inspection(), table, step)
    return under(solution, state, subject.opaque_values(solution, table))


def _differences(function: str, found: Any, wanted: Any) -> Iterator[str]:
    """Compare what the model tracks by `repr`, which tells a member of an enum from its name."""
    for name in attrs.fields_dict(type(wanted)):
        mine, theirs = getattr(found, name), getattr(wanted, name)
        if name != "next_ponds" and repr(mine) != repr(theirs):
            yield f"{function} gives {name}={mine!r}, the spec says {theirs!r}"
