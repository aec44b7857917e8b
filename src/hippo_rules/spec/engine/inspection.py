"""One run of the engine's source on a model's variables, and all that it must not do."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain, product, zip_longest
from types import SimpleNamespace
from typing import Any

import attrs
import z3

from hippo_rules.core.checks import conform
from hippo_rules.core.refusals import IllegalAction, Refusal, Violation
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import shapes_of
from hippo_rules.core.unchecked import GENERATED
from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.interpreter import CACHE, Interpreter, Stub, signature_of
from hippo_rules.spec.symbolic.logic import agree, all_of, any_of, negation
from hippo_rules.spec.symbolic.operators import compares_fields, equal, field, identical
from hippo_rules.spec.symbolic.sequences import collected, packed
from hippo_rules.spec.symbolic.values import Bits, Items, Record, Value, choose, items_of, tuple_of
from hippo_rules.spec.terms import Bool, Term, constant

ANYTHING = values.Opaque("a field that the proof leaves open")
"""The engine may not read it, and whatever the engine puts in its place is right."""

_TOLD = range(101)
"""The numbers that a refusal may tell: a seat, a price, or flowers that fall short of a price."""

_ONLY_MOVES = re.compile(
    r"def \w+\([\w=., ]*\):\n    _built = _thawed\(\)\n"
    r"(    _built\.\w+ = \w+( if \w+ is not (None|\.\.\.) else _old\.\w+)?\n)*"
    r"    return _built"
)


class Inspection(Interpreter):
    """An interpreter for the engine, to which a missed expectation is one more way to fail.

    Attributes:
        s: The variables of the model's step.
        seats: The seats in play.
        action: The action under inspection, for a counterexample.
        inputs: Further arguments that a counterexample shows, by name.
        presented: Takes a dealt state and the model's, and gives the state that the run is about.
        catch: If it is set, it takes what is raised, which then is no failure.
        at_once: How many reasons to fail go into one question. It changes only the solver's speed.
    """

    def __init__(self, s: Any, players: int) -> None:
        # No loop of the engine goes further than once round the table.
        super().__init__(bound=players)
        self.s, self.seats = s, range(players)
        self.action: Value = None
        self.inputs: dict[str, Value] = {}
        self.presented: Callable[[Record, Any], Record] = lambda dealt, table: dealt
        self.catch: Callable[[Value], None] | None = None
        self.at_once = 1

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        if not isinstance(function, CACHE):
            return super().call(function, *arguments, **keywords)
        _check_key(*arguments, *keywords.values())
        result = super().call(function, *arguments, **keywords)
        # The cache keeps a list that it returns, so the caller must not change it.
        return self.each(result, lambda one: one.items if isinstance(one, values.List) else one)

    def raises(self, source: str, evaluate: Callable[[], Value]) -> None:
        if self.catch:
            self.catch(evaluate())
        else:
            super().raises(source, evaluate)

    def first_failure(self, solution: z3.ModelRef) -> str:
        """Give the reason for which the run fails in a solution."""
        return next(why for failed, why in self.failures if values.under(solution, failed))

    def require(self, what: str, condition: Bool) -> None:
        """Demand that a condition holds on the present path."""
        self.fail(f"{what} is not the spec's", negation(condition))

    def expect(self, what: str, found: Value, wanted: Value) -> None:
        """Demand that two values are equal and have the same types, part by part."""
        if wanted is ANYTHING or found is wanted:
            return
        if isinstance(wanted, Record):
            alike = [it for it in values.options(found) if values.type_of(it[1]) is wanted.kind]
            self.require(f"the type of {what}", any_of(*(guard for guard, _ in alike)))
            for (guard, one), (name, part) in product(alike, wanted.fields.items()):
                with self.assuming(guard):
                    self.expect(f"{what}.{name}", field(one, name), part)
        elif isinstance(found, Bits) and isinstance(wanted, Bits):
            rows = values.bits_of(found, len(wanted.bits)), values.bits_of(wanted, len(found.bits))
            for place, bits in enumerate(zip(*rows, strict=True)):
                self.require(f"{what}[{place}]", agree(*bits))
        elif (mine := _parts(found)) is not None and (theirs := _parts(wanted)) is not None:
            self.require(f"the length of {what}", len(mine) == len(theirs))
            for place, pair in enumerate(zip(mine, theirs, strict=False)):
                self.expect(f"{what}[{place}]", *pair)
        elif any(isinstance(one, values.Opaque) for _, one in values.options(wanted)):
            pairs = product(values.options(found), values.options(wanted))
            self.require(what, any_of(*(all_of(g, h) for (g, a), (h, b) in pairs if a is b)))
        else:
            self.expect_types(what, found, [wanted])
            self.require(what, equal(self, found, wanted))

    def expect_types(self, what: str, found: Value, examples: Iterable[Value]) -> None:
        """Demand the types of the examples at every depth, as `==` takes a name for its member."""
        allowed = [one for example in examples for _, one in values.options(example)]
        known = set(map(values.identity, allowed))
        for guard, one in values.options(found):
            if values.identity(one) in known:
                continue
            kind = values.type_of(one)
            alike = [example for example in allowed if values.type_of(example) is kind]
            with self.assuming(guard):
                self.require(f"the type of {what}", bool(alike))
                if issubclass(kind, tuple):
                    items = [x for example in alike for _, x in values.as_items(example).entries]
                    for there, item in values.as_items(one).entries:
                        with self.assuming(there):
                            self.expect_types(what, item, items)
                elif attrs.has(kind):
                    for name, part in values.as_record(one).fields.items():
                        self.expect_types(what, part, [field(example, name) for example in alike])

    def expect_events(self, found: Value, wanted: Iterable[values.Guarded]) -> None:
        """Demand just those events whose conditions hold, in this order."""
        self.require("the type of the events", identical(self, self.call(type, found), tuple))
        rows = packed(collected(self, found)).entries, packed(items_of(tuple, wanted)).entries
        for place, pair in enumerate(zip_longest(*rows, fillvalue=(False, values.NOTHING))):
            (told, event), (due, wanted_event) = pair
            self.require(f"whether there is an event {place}", agree(told, due))
            for guard, one in values.options(wanted_event):
                with self.assuming(due, guard):
                    self.expect(f"events[{place}]", event, one)

    def confirmed(self, function: Any, wanted: Value, *given: Value) -> Value:
        """Run a function, demand a result, and go on with that in the model's simpler terms."""
        self.expect(f"the result of {function.__name__}", self.interpret(function, *given), wanted)
        return wanted

    def milestone(self, function: Any, wanted: Value) -> None:
        """Have each call of a function `confirmed` from now on."""
        self.stubs[function] = lambda _, *given: self.confirmed(function, wanted, *given)

    def one_of(self, variable: Term, meanings: Iterable[Any], absent: int | None = None) -> Value:
        """Give what a variable means to the engine, and demand that it has a meaning.

        Args:
            variable: A number, or a member of one of the model's enumerations.
            meanings: A mapping from its values, or values that mean the same on both sides.
            absent: The number that means `None`.
        """
        known = dict(meanings) if isinstance(meanings, Mapping) else {x: x for x in meanings}
        known |= {} if absent is None else {absent: None}
        cases = [(variable == constant(variable, key), value) for key, value in known.items()]
        if z3.is_int(variable) or len(known) < variable.sort().num_constructors():
            self.fail("a variable is out of range", negation(any_of(*(case for case, _ in cases))))
        return choose(cases)

    def _model_of(self, function: Any) -> Stub | None:
        if isinstance(function, Refusal):
            return partial(_refusal, function)
        uncached = function.__wrapped__ if isinstance(function, CACHE) else function
        if uncached in GENERATED:
            return partial(_constructor, uncached)
        return super()._model_of(function)


def _constructor(function: Any, run: Inspection, /, *given: Value, **named: Value) -> Value:
    """Have CPython run a constructor on symbolic values, if its source only moves them."""
    if not _ONLY_MOVES.fullmatch(source := GENERATED[function]):
        raise values.Unsupported(f"a constructor that does more than move its arguments:\n{source}")
    signature = signature_of(function)
    try:
        arguments = signature.bind(*given, **named).arguments
    except TypeError as error:
        return run.fail(repr(error))
    for name, value in arguments.items():
        default = signature.parameters[name].default
        if any(one is default and guard is not True for guard, one in values.options(value)):
            raise values.Unsupported(f"a change of {name} to {default}, which means no change")

    def build(**old: SimpleNamespace) -> Value:
        built = values.as_record(instance := function(**arguments | old))
        return instance if all(map(values.is_plain, built.fields.values())) else built

    if "_old" not in arguments:
        return build()
    return run.each(given[0], lambda it: build(_old=SimpleNamespace(**values.as_record(it).fields)))


def _refusal(refusal: Refusal, run: Inspection, /, **details: Value) -> Record:
    """Have CPython make a refusal and its exception, with each value of each detail in turn."""

    def spelt_out(detail: Value) -> Value:
        return run.one_of(detail, _TOLD) if isinstance(detail, z3.ArithRef) else detail

    cases = {name: values.options(run.each(it, spelt_out)) for name, it in details.items()}
    usual = {name: it for name in cases for _, it in cases[name] if it is not None}
    varied = [(guard, {name: it}) for name in cases for guard, it in cases[name]]
    for guard, change in varied or [(True, {})]:
        try:
            IllegalAction(conform(refusal(**usual | change), Violation, "violation"))
        except Exception as error:
            run.fail(f"{error!r} while making a refusal", guard)
    told = tuple_of(map(tuple_of, details.items()))
    return Record(Violation, {**refusal._asdict(), "details": told})


def _check_key(*arguments: Value) -> None:
    """Refuse an argument of a cached function if a value that differs from it could equal it."""
    for _, one in chain.from_iterable(map(values.options, arguments)):
        if isinstance(one, Items | tuple):
            _check_key(*(item for _, item in values.as_items(one).entries))
        elif isinstance(one, Record) or (values.is_plain(one) and attrs.has(type(one))):
            kind = values.type_of(one)
            if not compares_fields(kind) or any(f.init and not f.eq for f in attrs.fields(kind)):
                raise values.Unsupported(f"a cache whose key ignores a field of {kind.__name__}")
            _check_key(*values.as_record(one).fields.values())


def answered(question: Iterable[Value], answer: Value, run: Inspection, *given: Value) -> Value:
    """Stand in for a function whose answer to one question is known. Demand that question."""
    run.expect("what is asked", tuple_of(given), tuple_of(question))
    return answer


def record(kind: type, *given: Value, **named: Value) -> Record:
    """Make an instance of an attrs class. The fields that are not given take their defaults."""
    fields = attrs.fields(kind)
    defaults = {f.name: f.default for f in fields if f.default is not attrs.NOTHING}
    known = {**defaults, **{fields[at].name: v for at, v in enumerate(given)}, **named}
    if missing := [f.name for f in fields if f.name not in known]:
        raise values.Unsupported(f"{kind.__name__}.{missing[0]}, which the mapping does not name")
    return Record(kind, known)


def accepted(kind: type, *names: str) -> dict[str, range]:
    """Give the numbers that some fields of a class accept."""
    bounds = {name: shapes_of(kind)[name].bounds for name in names}
    return {name: range(span.low, span.high + 1) for name, span in bounds.items() if span}


def seats_where(run: Inspection, flags: Iterable[Bool]) -> Items:
    """Give the tuple of those seats whose flag holds."""
    return items_of(tuple, zip(flags, run.seats, strict=False))


def outcome_of(run: Inspection) -> Record:
    """Give the model's outcome as the engine's."""
    scores = tuple_of(run.s.outcome.scores[seat] for seat in run.seats)
    return record(Outcome, scores, seats_where(run, run.s.outcome.winners))


def _parts(value: Value) -> list[Value] | None:
    """List the items of a value, if it is a tuple whose length is known."""
    if not isinstance(value, Items | tuple) or values.type_of(value) is not tuple:
        return None
    entries = values.as_items(value).entries
    return [item for _, item in entries] if all(guard is True for guard, _ in entries) else None
