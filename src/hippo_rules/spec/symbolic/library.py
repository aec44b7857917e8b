"""Models of the built-in functions and methods that read collections."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from typing import Any

from hippo_rules.spec.symbolic import sequences, values
from hippo_rules.spec.symbolic.logic import all_of, any_of, how_many, negation
from hippo_rules.spec.symbolic.operators import binary, contains, equal, holds, truth
from hippo_rules.spec.symbolic.run import Run
from hippo_rules.spec.symbolic.sequences import collected, entries
from hippo_rules.spec.symbolic.values import Guarded, List, Stream, Unsupported, Value, items_of
from hippo_rules.spec.terms import Bool


def _map(run: Run, function: Value, first: Value, *more: Value) -> Stream:
    def results(found: Iterator[Guarded]) -> Iterator[Guarded]:
        for guard, item in found:
            with run.assuming(guard):
                arguments = sequences.exactly(run, item, 1 + len(more)) if more else [item]
                result = run.call(function, *arguments)
            yield guard, result

    return Stream(results(entries(run, _zip(run, first, *more) if more else first)))


def _any(run: Run, iterable: Value) -> Bool:
    """Read no further than the first true item."""
    found: Bool = False
    with run.assuming():
        for guard, true in entries(run, _map(run, bool, iterable)):
            if (found := any_of(found, all_of(guard, true))) is True:
                break
            run.path.append(negation(found))
    return found


def _isinstance(run: Run, value: Value, kind: Any) -> Bool:
    return holds(run, value, lambda one: issubclass(values.type_of(one), kind))


def _len(run: Run, collection: Value) -> Value:
    def measure(one: Value) -> Value:
        if not issubclass(values.type_of(one), tuple | list | range):
            raise Unsupported(f"the length of a {values.type_of(one).__name__}")
        return sequences.length(values.as_items(one))

    return run.each(collection, measure)


def _sum(run: Run, iterable: Value, start: Value = 0) -> Value:
    for guard, item in entries(run, iterable):
        with run.assuming(guard):
            more = binary(run, operator.add, start, item)
        start = values.merge(guard, more, start)
    return start


def _extreme(beats: Any, run: Run, *given: Value) -> Value:
    best: Value = values.NOTHING
    seen: Bool = False
    for guard, item in entries(run, given[0] if len(given) == 1 else values.tuple_of(given)):
        with run.assuming(guard, seen):
            better = truth(run, binary(run, beats, item, best))
        best = values.merge(all_of(guard, any_of(negation(seen), better)), item, best)
        seen = any_of(seen, guard)
    run.fail("ValueError: an empty sequence", negation(seen))
    return best


def _sorted(run: Run, iterable: Value) -> List:
    try:
        ordered = sorted(sequences.spelt_out(entries(run, iterable)), key=itemgetter(1))
    except TypeError as error:
        raise Unsupported(f"sorting what may have no order: {error}") from None
    return run.new_list(items_of(list, ordered))


def _enumerate(run: Run, iterable: Value) -> Stream:
    def numbered(found: Iterator[Guarded], number: Value) -> Iterator[Guarded]:
        for guard, item in found:
            yield guard, values.tuple_of([number, item])
            number = sequences.counted_on(number, guard)

    return Stream(numbered(entries(run, iterable), 0))


def _zip(run: Run, *iterables: Value, strict: bool = False) -> Stream:
    def rows(parts: list[values.Items]) -> Iterator[Guarded]:
        for row in zip(*(part.entries for part in parts), strict=False):
            yield all_of(*(guard for guard, _ in row)), values.tuple_of(item for _, item in row)
        alike = all_of(*(equal(run, part.length, parts[0].length) for part in parts))
        run.fail("ValueError: zip of unequal lengths", all_of(truth(run, strict), negation(alike)))

    for iterable in iterables:
        sequences.check_settled(iterable)
    return Stream(rows([sequences.packed(collected(run, iterable)) for iterable in iterables]))


def _distinct_keys(run: Run, iterable: Value) -> values.Items:
    """Model `dict.fromkeys` as far as its keys."""
    found = [(guard, values.as_key(item)) for guard, item in entries(run, iterable)]
    repeats = [contains(run, items_of(tuple, found[:at]), x) for at, (_, x) in enumerate(found)]
    kept = ((all_of(g, negation(r)), x) for (g, x), r in zip(found, repeats, strict=True))
    return items_of(dict, kept)


def _new_tuple(run: Run, kind: type, iterable: Value = ()) -> Value:
    items = collected(run, iterable)
    return values.simplest(values.Items(kind, items.entries, items.length))


def _matches(run: Run, collection: Value, item: Value) -> list[Bool]:
    return [all_of(guard, equal(run, x, item)) for guard, x in values.as_items(collection).entries]


def _count(run: Run, collection: Value, item: Value) -> Value:
    return how_many(_matches(run, collection, item))


def _extend(run: Run, target: List, iterable: Value) -> None:
    more = collected(run, iterable)
    run.change(target, sequences.joined(target.items, more))


def _remove(run: Run, target: List, item: Value) -> None:
    kept = []
    found: Bool = False
    for (guard, x), hit in zip(target.items.entries, _matches(run, target, item), strict=True):
        kept.append((all_of(guard, any_of(found, negation(hit))), x))
        found = any_of(found, hit)
    run.fail("ValueError: not in the list", negation(found))
    run.change(target, items_of(list, kept))


FUNCTIONS: dict[Any, Callable[..., Value]] = {
    any: _any,
    bool: truth,
    dict.fromkeys: _distinct_keys,
    enumerate: _enumerate,
    isinstance: _isinstance,
    iter: lambda run, iterable: Stream(entries(run, iterable)),
    len: _len,
    list: lambda run, iterable=(): run.new_list(collected(run, iterable)),
    map: _map,
    max: partial(_extreme, operator.gt),
    min: partial(_extreme, operator.lt),
    sorted: _sorted,
    sum: _sum,
    tuple: lambda run, iterable=(): _new_tuple(run, tuple, iterable),
    tuple.__new__: _new_tuple,
    type: lambda run, value: run.each(value, values.type_of),
    zip: _zip,
    list.extend: _extend,
    list.remove: _remove,
    list.count: _count,
    tuple.count: _count,
}
"""Each model takes the run, and then the arguments of the function that it stands for."""
