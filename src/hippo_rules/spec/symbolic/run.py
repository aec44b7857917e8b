"""The path that is being followed, what has failed on the way, and calls into CPython."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from math import prod

from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.logic import all_of, is_same_term, negation
from hippo_rules.spec.symbolic.values import Bits, Choice, Unsupported, Value, is_plain, options
from hippo_rules.spec.terms import Bool

_MOST_CASES = 4096


class Run(ABC):
    """One symbolic run.

    A run goes on past a failure, so its result means something only where nothing has failed.

    Attributes:
        path: The conditions under which CPython would get to the present point.
        failures: Each condition under which it would raise, with the place and the reason.
        place: The file and line that are being interpreted.
    """

    def __init__(self) -> None:
        self.path: list[Bool] = []
        self.failures: list[tuple[Bool, str]] = []
        self.place = ""

    @abstractmethod
    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        """Give the result of calling anything."""

    @contextmanager
    def assuming(self, *conditions: Bool) -> Iterator[None]:
        """Follow a narrower path. Whatever is added to it meanwhile is taken off again too."""
        depth = len(self.path)
        self.path += conditions
        try:
            yield
        finally:
            del self.path[depth:]

    def fail(self, reason: str, condition: Bool = True) -> Value:
        """Note that CPython raises here, if the condition holds."""
        if (failed := all_of(condition, *self.path)) is not False:
            self.failures.append((failed, f"{self.place}: {reason}".removeprefix(": ")))
        return values.NOTHING

    def raises(self, source: str, evaluate: Callable[[], Value]) -> None:
        """Note a `raise`. It is a failure whatever it raises, so that is not worked out."""
        self.fail(f"raise {source}")

    def each(self, value: Value, work: Callable[[Value], Value]) -> Value:
        """Do some work for each option of a value, and merge the results."""
        results = []
        for guard, option in options(value):
            with self.assuming(guard):
                results.append((guard, work(option)))
        return values.choose(results)

    def new_list(self, items: values.Items) -> values.List:
        """Make a list on the present path."""
        return values.List(values.Items(list, items.entries, items.length), tuple(self.path))

    def change(self, target: values.List, items: values.Items) -> None:
        """Give a list new contents on the present path, and leave them on every other."""
        since = (c for c in self.path if not any(is_same_term(c, old) for old in target.born))
        if (here := all_of(*since)) is not True:
            items = values.merge_items([(here, items), (negation(here), target.items)])
        target.items = values.Items(list, items.entries, items.length)

    def natively(self, function: Callable[..., Value], *arguments: Value) -> Value:
        """Have CPython call a pure function once for each case. The arguments must be `few`."""
        if any(not options(argument) for argument in arguments):
            return values.NOTHING
        if open_places := [at for at, argument in enumerate(arguments) if not is_plain(argument)]:
            before, (first, *after) = arguments[: open_places[0]], arguments[open_places[0] :]
            return self._split(first, lambda case: self.natively(function, *before, case, *after))
        try:
            result = function(*arguments)
            if not isinstance(result, Iterator):
                return result
            drawn = list(islice(result, _MOST_CASES))
        except Exception as error:
            return self.fail(repr(error))
        if len(drawn) == _MOST_CASES:
            raise Unsupported("an iterator that may never end")
        return values.Stream((True, item) for item in drawn)

    def _split(self, value: Choice | Bits, work: Callable[[Value], Value]) -> Value:
        if isinstance(value, Choice):
            return self.each(value, work)
        # One bit at a time, so that a table of subsets comes back as one guard for each member.
        *_, bit = (bit for bit in value.bits if not isinstance(bit, bool))
        halves = []
        for truth, guard in [(True, bit), (False, negation(bit))]:
            with self.assuming(guard):
                known = [truth if is_same_term(other, bit) else other for other in value.bits]
                halves.append(work(values.simplest(Bits(known))))
        return values.merge(bit, *halves)


def few(arguments: Sequence[Value]) -> bool:
    """Tell whether the arguments come down to few enough plain cases to try them all."""
    counts = []
    for argument in arguments:
        if isinstance(argument, Bits):
            counts.append(2 ** sum(not isinstance(bit, bool) for bit in argument.bits))
        elif all(is_plain(option) for _, option in options(argument)):
            counts.append(len(options(argument)))
        else:
            return any(not options(other) for other in arguments)
    return prod(counts) <= _MOST_CASES
