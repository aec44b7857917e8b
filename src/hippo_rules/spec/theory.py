"""Theorems, the claims that they come down to, and a game's collection of them."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, partial
from types import ModuleType
from typing import Any, Generic, TypeVar

import attrs
import z3

from hippo_rules.spec.model import ALWAYS, Formula, Model, S
from hippo_rules.spec.terms import Bool, Row, Term, cells, every, paired, some

F = TypeVar("F", bound=Callable[..., Any])


@attrs.frozen(eq=False)
class Claim:
    """Whenever `given` holds, so does `then`.

    Attributes:
        label: Says which part of a theorem this is.
        given: The premise. It is shown to be satisfiable.
        then: The conclusion.
        cases: Conditions to take one at a time. They are proved to be exhaustive.
        twin: A second state that the claim speaks of, to be shown in a counterexample.
    """

    label: str
    given: Bool
    then: Bool
    cases: Sequence[Bool] = ()
    twin: object = None


@attrs.frozen
class Theorem:
    """Something that is proved of a game's model.

    Attributes:
        name: Such as `hopp.cards_conserved`.
        words: What it says.
        rules: The ids of the rules that it bears on.
        function: Its formula, as the source has it.
        claims: Gives what the solver has to prove of a model.
    """

    name: str
    words: str
    rules: tuple[str, ...]
    function: Callable[..., Any] = attrs.field(repr=False)
    claims: Callable[[Model[Any]], Iterable[Claim]] = attrs.field(repr=False)

    @property
    def anchor(self) -> str:
        """Its anchor on the page of theorems, such as `hopp-cards_conserved`."""
        return self.name.replace(".", "-")


class Theory(Generic[S]):
    """A game's theorems, their sizes, and its rules: the public functions of a module."""

    def __init__(
        self, game: str, variables: Callable[[Any], S], rules: ModuleType, sizes: Sequence[Hashable]
    ) -> None:
        own = [it for it in vars(rules).values() if inspect.getmodule(it) is rules]
        self.game = game
        self.sizes = sizes
        self.rules = {self.rule_id(rule): rule for rule in own if rule.__name__[0] != "_"}
        self.theorems: dict[str, Theorem] = {}
        self._variables = variables
        self.invariants: list[Callable[[S, Any], Bool]] = []
        self.auxiliaries: list[Callable[[S, Any], list[Bool]]] = []
        self.model = cache(self._model)

    def rule_id(self, rule: Callable[[S], Formula]) -> str:
        """Return the id of the rule that a formula function states."""
        return f"{self.game}.{rule.__name__.replace('_', '-')}"

    def _model(self, size: Hashable) -> Model[S]:
        step = self._variables(size)
        formulas = {rule: rule(step) for rule in self.rules.values()}
        return Model(step, formulas, self.invariants, self.auxiliaries)

    def theorem(self, *rules: Callable[[S], Formula]) -> Callable[[F], F]:
        """Register a function from a model to claims. Its docstring gives the words."""
        return self._registering(rules, lambda function, m: function(m), [])

    def invariant(self, *rules: Callable[[S], Formula]) -> Callable[[F], F]:
        """Register a predicate on states, which is proved by induction and then assumed by all."""

        def claims(holds: F, m: Model[S]) -> Iterator[Claim]:
            return by_induction(m, holds(m.step, m.step.before), holds(m.step, m.step.after))

        return self._registering(rules, claims, self.invariants)

    def auxiliary(
        self,
        *rules: Callable[[S], Formula],
        by: Callable[[S], Sequence[Bool]] = lambda s: (),
        of_chance: bool = False,
    ) -> Callable[[F], F]:
        """Register an auxiliary invariant, which other proofs do not assume, as it is slow.

        The function gives its parts. Each is proved by induction, in the cases that `by` gives,
        and with `of_chance` only for the steps that chance allows.
        """

        def claims(parts: F, m: Model[S]) -> Iterator[Claim]:
            s, cases = m.step, by(m.step)
            for was, stays in zip(parts(s, s.before), parts(s, s.after), strict=True):
                yield from by_induction(m, was, stays, cases, m.chance if of_chance else ALWAYS)

        return self._registering(rules, claims, self.auxiliaries)

    def _registering(
        self, rules: Sequence[Callable[[S], Formula]], claims: Callable[..., Any], listed: list[Any]
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            name, ids = f"{self.game}.{function.__name__}", tuple(map(self.rule_id, rules))
            words = wording(function, self.sizes[0])
            self.theorems[name] = Theorem(name, words, ids, function, partial(claims, function))
            listed.append(function)
            return function

        return register


def wording(function: Callable[..., Any], size: Hashable) -> str:
    """Give what a theorem says at a size: its docstring, which may name parts of `{size}`."""
    return " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split()).format(size=size)


def by_induction(
    m: Model[S], was: Bool, stays: Bool, cases: Sequence[Bool] = (), also: Bool = ALWAYS
) -> Iterator[Claim]:
    """`was` is true of a first state, and `stays`, which says the same of `after`, follows."""
    yield Claim("true at the start", m.start, was)
    yield Claim("kept by a step", z3.And(m.steps, also, was), stays, cases)


def out_for_good(m: Model[Any], score: Row[Term], decided: list[Term]) -> Iterator[Claim]:
    """A withdrawn seat never returns, moves or wins, and its `score` sways nothing in `decided`."""
    s, gone = m.step, m.step.after.withdrawn
    stays_out = every(z3.Implies(s.before.withdrawn[seat], gone[seat]) for seat in gone.keys)
    grows = some(now != earlier for now, earlier in paired(gone, s.before.withdrawn))
    idle = every(z3.Implies(gone[seat], s.after.to_move != seat) for seat in gone.keys)
    beaten = every(z3.Implies(gone[seat], z3.Not(s.outcome.winners[seat])) for seat in gone.keys)
    yield Claim("it never returns", m.steps, stays_out)
    yield Claim("each withdrawal takes another seat", m.steps, grows == s.withdraws)
    yield Claim("it never moves", m.steps, idle)
    yield Claim("it never wins", z3.And(m.steps, s.game_ends), beaten)
    swaps = [(own, z3.If(out, z3.FreshInt("other"), own)) for out, own in paired(gone, score)]
    unswayed = every(term == z3.substitute(term, *swaps) for term in map(m.worked_out, decided))
    yield Claim("it never counts", m.steps, unswayed)


def exactly_one_result(m: Model[S]) -> Iterator[Claim]:
    """The rules never contradict each other about a legal action, and leave nothing open."""
    yield Claim("a result exists", z3.And(m.sound, m.legal), m.worked_out(m.effects))
    # Two results that agree on the earlier stages agree on the next one, and so on all.
    later: list[tuple[Term, Term]] = []
    for number, (stage, _) in reversed(list(enumerate(m.step.stages, 1))):
        copies = [(cell, z3.FreshConst(cell.sort(), "other")) for cell in cells(stage)]
        later += copies
        twice = z3.And(m.steps, z3.substitute(m.effects, *later))
        yield Claim(f"stage {number} has one value", twice, every(a == b for a, b in copies))
