"""One run of the engine's source on a model's variables, and all that it must not do."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import zip_longest
from typing import Any

import attrs

from hippo_rules.core.refusals import Refusal, Violation
from hippo_rules.core.results import Outcome
from hippo_rules.core.shapes import shapes_of
from hippo_rules.core.unchecked import GENERATED
from hippo_rules.spec.engine.constructors import construct
from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.interpreter import CACHE, Interpreter, Stub
from hippo_rules.spec.symbolic.logic import agree, any_of, negation
from hippo_rules.spec.symbolic.operators import equal, field
from hippo_rules.spec.symbolic.sequences import collected, packed
from hippo_rules.spec.symbolic.values import Bits, Items, Record, Value, choose, items_of, tuple_of
from hippo_rules.spec.terms import Bool, Term, constant

ANYTHING = values.Opaque("a field that the proof leaves open")
"""The engine may not read it, and whatever the engine puts in its place is right."""


class Inspection(Interpreter):
    """An interpreter for the engine, to which a missed expectation is one more way to fail.

    Attributes:
        s: The variables of the model's step.
        seats: The seats in play.
        stubs: What stands in for some of the engine's functions.
        action: The action under inspection, for a counterexample.
    """

    def __init__(self, s: Any, players: int) -> None:
        # No loop of the engine goes further than once round the table.
        super().__init__(self._stub, bound=players)
        self.s, self.seats = s, range(players)
        self.stubs: dict[Any, Stub] = {}
        self.action: Value = None

    def require(self, what: str, condition: Bool) -> None:
        """Demand that a condition holds on the present path."""
        self.fail(f"{what} is not the spec's", negation(condition))

    def expect(self, what: str, found: Value, wanted: Value) -> None:
        """Demand that two values are equal, part by part as far as they have one shape."""
        if wanted is ANYTHING or found is wanted:
            return
        if isinstance(wanted, Record) and isinstance(found, values.Choice):
            self.each(found, lambda one: self.expect(what, one, wanted))
        elif isinstance(wanted, Record) and values.type_of(found) is wanted.kind:
            for name, part in wanted.fields.items():
                self.expect(f"{what}.{name}", field(found, name), part)
        elif isinstance(found, Bits) and isinstance(wanted, Bits):
            width = max(len(found.bits), len(wanted.bits))
            for place, bits in enumerate(
                zip(values.bits_of(found, width), values.bits_of(wanted, width), strict=True)
            ):
                self.require(f"{what}[{place}]", agree(*bits))
        elif (mine := _parts(found)) and len(mine) == len(theirs := _parts(wanted)):
            for place, pair in enumerate(zip(mine, theirs, strict=True)):
                self.expect(f"{what}[{place}]", *pair)
        else:
            self.require(what, equal(self, found, wanted))

    def expect_events(self, found: Value, wanted: Iterable[values.Guarded]) -> None:
        """Demand just those events whose conditions hold, in this order."""
        rows = (
            packed(items).entries for items in (collected(self, found), items_of(tuple, wanted))
        )
        for place, pair in enumerate(zip_longest(*rows, fillvalue=(False, values.NOTHING))):
            (told, event), (due, wanted_event) = pair
            self.require(f"whether there is an event {place}", agree(told, due))
            for guard, one in values.options(wanted_event):
                with self.assuming(due, guard):
                    self.expect(f"events[{place}]", event, one)

    def confirmed(self, function: Any, wanted: Value, *arguments: Value) -> Value:
        """Run a function, demand a result, and go on with that in the model's simpler terms."""
        self.expect(
            f"the result of {function.__name__}", self.interpret(function, *arguments), wanted
        )
        return wanted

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
        self.fail("a variable is out of range", negation(any_of(*(case for case, _ in cases))))
        return choose(cases)

    def _stub(self, function: Any) -> Stub | None:
        if isinstance(function, Refusal):
            return lambda run, **details: Record(Violation, {})
        uncached = function.__wrapped__ if isinstance(function, CACHE) else function
        if uncached in GENERATED:
            return partial(construct, uncached)
        return self.stubs.get(function)


def record(kind: type, *given: Value, **named: Value) -> Record:
    """Make an instance of an attrs class. The fields that are not given take their defaults."""
    fields = attrs.fields(kind)
    defaults = {f.name: f.default for f in fields if f.default is not attrs.NOTHING}
    return Record(kind, {**defaults, **{fields[at].name: v for at, v in enumerate(given)}, **named})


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


def _parts(value: Value) -> list[Value]:
    """List the items of a tuple whose length is known, and else none."""
    if not isinstance(value, Items | tuple) or values.type_of(value) is not tuple:
        return []
    entries = values.as_items(value).entries
    return [item for _, item in entries] if all(guard is True for guard, _ in entries) else []
