"""What is demanded of both engines alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple
from unittest.mock import patch

import z3

from hippo_rules.core import chance, checks
from hippo_rules.core.refusals import IllegalAction, Violation
from hippo_rules.core.shapes import Between, shape_of
from hippo_rules.spec.engine.inspection import Inspection, answered, outcome_of
from hippo_rules.spec.model import ALWAYS, Model
from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.logic import agree, all_of, any_of, how_many, negation
from hippo_rules.spec.symbolic.operators import equal, identical
from hippo_rules.spec.symbolic.sequences import by_value, entries, spelt_out
from hippo_rules.spec.symbolic.values import Opaque, Record, Unsupported, Value, merge
from hippo_rules.spec.terms import Bool, Int, between, constant, some
from hippo_rules.spec.theory import Claim

STEP: Int = z3.Int("step")
"""The engine's count of actions, of which the models know nothing."""

ANY_SEED = values.Bits([*z3.BoolVector("seed", 256), False])

NAME: Int = z3.Int("name")
"""Which name an action gives its card, from 1, or 0 for none. A dealt game must refuse any."""


class Obligation(NamedTuple):
    """One part of a proof: where `given` holds, nothing that the inspection noted may fail.

    Attributes:
        real: What else a counterexample needs, to be made of real values.
        twin: A second state of the model, which a counterexample shows too.
    """

    given: Bool
    inspection: Inspection
    real: Bool = ALWAYS
    twin: Any = None


class Lemmas(NamedTuple):
    """What the proof needs of the auxiliary invariants, whose sums would slow the solver down."""

    of_states: Sequence[Claim]
    of_steps: Sequence[Claim]


Obligations = Mapping[str, Callable[[], Obligation]]


class Subject(ABC):
    """One game's engine beside its model, at one size and for one number of players.

    Attributes:
        game: The engine.
        mapping: The module that gives the model's states, actions and events as the engine's.
        kinds: The names of the model's kinds of action, a withdrawal aside.
        naming: The kinds that can name a card, each with the action's field for the name.
        names: Every name that an action can give a card.
        deck: The variable that counts each card of the options' deck.
    """

    game: Any
    mapping: Any
    kinds: ClassVar[Sequence[str]]
    naming: ClassVar[Mapping[str, str]]
    names: ClassVar[Sequence[Any]]

    def __init__(self, model: Model[Any], players: int) -> None:
        self.model, self.s, self.players = model, model.step, players
        self.allowed = z3.And(model.legal, NAME == 0)
        self.deck = dict(zip(self.names, self.s.options.deck, strict=False))

    @property
    def start(self) -> Bool:
        """`before` is a first state for this number of players."""
        return z3.And(self.model.start, self.s.options.players == self.players)

    @cached_property
    def sound(self) -> Bool:
        """`before` is a valid state for this number of players, as far as the proof needs."""
        known = (lemma.then for lemma in self.lemmas().of_states)
        return z3.And(self.model.sound, self.s.options.players == self.players, STEP >= 0, *known)

    @cached_property
    def steps(self) -> Bool:
        """A legal action leads from such a state to `after`."""
        known = (lemma.then for lemma in self.lemmas().of_steps)
        return z3.And(self.sound, self.model.legal, self.model.effects, *known)

    def inspection(self) -> Inspection:
        """Begin a run."""
        return Inspection(self.s, self.players)

    def legal_action(self, run: Inspection, kind: str) -> Value:
        """Give the model's action, if it is a legal one of this kind."""
        return self.mapping.legal_action(run, kind)

    def is_kind(self, kind: str) -> Bool:
        """The model's action is of this kind."""
        return self.s.action.kind == constant(self.s.action.kind, kind)

    def obligations(self) -> dict[str, Obligations]:
        """Give each line of the report with the parts of its proof."""
        explain = {f"explain {kind}": partial(self.explain, kind) for kind in self.kinds}
        refuse = {f"refuse {kind}": partial(self.refuse, kind) for kind in self.kinds}
        withdraw = partial(self.play, "withdraw")
        return {
            "new_game": self.dealing(),
            "explain": {"the kinds": self._kinds, **explain},
            "legal_actions": {"legal_actions": self.legal_actions},
            "apply": {"the kinds": self._kinds, **refuse, **self.apply()},
            "withdraw": {"refuse withdraw": self.refuse_withdrawal, "withdraw": withdraw},
            "outcome": {"outcome": self.outcome},
        }

    @abstractmethod
    def lemmas(self) -> Lemmas:
        """Give the lemmas, which hold for any number of players."""

    @abstractmethod
    def opaque_values(self, solution: z3.ModelRef, table: Any) -> dict[Opaque, object]:
        """Give real values for what the mapping leaves opaque in one of the model's states."""

    @abstractmethod
    def dealing(self) -> Obligations:
        """A new game is the model's start, with the arranged cards or a shuffle of the deck."""

    def explain(self, kind: str) -> Obligation:
        """`explain`, and the function that `apply` asks, refuse just what the model forbids."""
        run, given, question = self.asking(kind)
        answer = run.call(self.game.legality.why_refused, *question)
        run.stubs[self.game.legality.why_refused] = partial(answered, question, answer)
        for found in (answer, run.call(self.game.explain, *question)):
            allows, refuses = identical(run, found, None), run.call(isinstance, found, Violation)
            run.require("what `explain` allows", agree(allows, self.allowed))
            run.require("what `explain` refuses", any_of(refuses, self.allowed))
        return Obligation(given, run)

    def refuse(self, kind: str) -> Obligation:
        """For an action that the model forbids, `apply` raises `IllegalAction` and nothing else."""
        run, given, question = self.asking(kind)
        _expect_refusal(run, self.game.apply, self.game.legality.why_refused, question)
        return Obligation(z3.And(given, z3.Not(self.allowed)), run)

    def refuse_withdrawal(self) -> Obligation:
        """So does `withdraw`, for a seat of the table that the model forbids to withdraw."""
        run, s, judge = self.inspection(), self.s, self.game.legality.why_not_withdraw
        question = [self.mapping.state(run, s.before, STEP), run.one_of(s.action.seat, run.seats)]
        run.require("what is refused", run.call(isinstance, run.call(judge, *question), Violation))
        _expect_refusal(run, self.game.withdraw, judge, question)
        forbidden = z3.And(s.withdraws, s.seated(s.action.seat), z3.Not(self.model.legal))
        return Obligation(z3.And(self.sound, forbidden), run)

    def legal_actions(self) -> Obligation:
        """`legal_actions` lists each action that the model allows once, and no other."""
        run, listed, apart = self.inspection(), [], self.inspection()
        the_models = [(self.is_kind(kind), self.legal_action(apart, kind)) for kind in self.kinds]
        found = run.call(self.game.legal_actions, self.mapping.state(run, self.s.before, STEP))
        run.require("the type of the list", identical(run, run.call(type, found), tuple))
        for action, guards in by_value(spelt_out(entries(run, found))).items():
            run.fail("an action is listed twice", len(guards) > 1 and how_many(guards) > 1)
            same = any_of(*(all_of(it_is, equal(run, one, action)) for it_is, one in the_models))
            run.fail(f"`{action}` is no action of the spec", same is False and any_of(*guards))
            listed.append(all_of(any_of(*guards), same))
        allowed = z3.And(self.model.legal, z3.Not(self.s.withdraws))
        run.require("the list of legal actions", agree(any_of(*listed), allowed))
        return Obligation(self.sound, run)

    @abstractmethod
    def apply(self) -> Obligations:
        """Give a part for each kind of action, and for each later stage that those rely on."""

    @abstractmethod
    def play(self, kind: str) -> Obligation:
        """A legal step raises nothing, and gives the model's next state and its events."""

    def result_of(self, run: Inspection, state: Record, kind: str) -> Value:
        """Run the engine on the model's step, which is a legal action or withdrawal."""
        if kind == "withdraw":
            return run.call(self.game.withdraw, state, run.one_of(self.s.action.seat, run.seats))
        return run.call(self.game.apply, state, self.legal_action(run, kind))

    def outcome(self) -> Obligation:
        """After any step, `outcome` is the model's if that step ended the game, and else `None`."""
        run = self.inspection()
        self.before_outcome(run, state := self.mapping.state(run, self.s.after, STEP))
        wanted = merge(self.s.game_ends, outcome_of(run), None)
        run.expect("outcome", run.call(self.game.outcome, state), wanted)
        return Obligation(self.steps, run)

    def before_outcome(self, run: Inspection, state: Record) -> None:  # noqa: B027
        """Install what stands in for a function that has a part of its own."""

    def asking(self, kind: str) -> tuple[Inspection, Bool, list[Value]]:
        """Begin a run. Give it, its premise, and any state with any action of this kind."""
        run = self.inspection()
        run.action, is_the_models = self.mapping.any_action(run, kind)
        names = dict(enumerate(self.names, 1)) if kind in self.naming else {}
        if names:
            run.action.fields[self.naming[kind]] = run.one_of(NAME, names, absent=0)
        given = z3.And(self.sound, self.is_kind(kind), is_the_models, between(0, NAME, len(names)))
        return run, given, [self.mapping.state(run, self.s.before, STEP), run.action]

    def _kinds(self) -> Obligation:
        run = self.inspection()
        run.fail("no part covers this action", z3.Not(some(map(self.is_kind, self.kinds))))
        return Obligation(z3.And(self.sound, z3.Not(self.s.withdraws)), run)


def _expect_refusal(run: Inspection, step: Any, judge: Any, question: list[Value]) -> None:
    """Demand that a step raises `IllegalAction` with the violation that its judge gives."""
    violation, error, raised = Record(Violation, {}), Opaque("the IllegalAction"), []

    def catch(found: Value) -> None:
        run.expect("what is raised", found, error)
        raised.append(all_of(*run.path))

    run.catch = catch
    run.stubs[judge] = partial(answered, question, violation)
    run.stubs[IllegalAction] = partial(answered, [violation], error)
    reason = f"`{step.__name__}` does not refuse this"
    try:
        run.call(step, *question)
    except Unsupported as limit:  # A step that plays on soon needs a later stage's stand-ins.
        reason += f" before {limit}"
    run.failures.insert(0, (negation(any_of(*raised)), reason))


def new_games(run: Inspection, game: Any, options: Value, **arranged: Value) -> Iterator[Value]:
    """Yield the new game for options that are given, and for the same ones as the defaults."""
    run.inputs["seed"] = ANY_SEED
    run.require("the default options", repr(game.dealing.DEFAULT_OPTIONS) == repr(game.Options()))
    yield run.call(game.new_game, len(run.seats), seed=ANY_SEED, options=options, **arranged)
    with patch.object(game.dealing, "DEFAULT_OPTIONS", options):
        state = run.call(game.new_game, len(run.seats), seed=ANY_SEED, **arranged)
    yield state


def _conform(run: Inspection, value: Value, annotation: Any, field: Value) -> Value:
    """Give a value that is of the right form already. Only a list has to become a tuple."""
    if value is ANY_SEED:
        run.require("the range of seeds", shape_of(annotation).bounds == Between(0, 2**256 - 1))
    return run.call(tuple, value) if isinstance(value, values.List) else value


STAND_INS: dict[Any, Callable[..., Value]] = {
    checks.conform: _conform,
    chance.label: lambda run, *parts: values.tuple_of(parts),
}
