"""Models of the built-in functions and methods that read collections."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from typing import Any

from hippo_rules.spec.symbolic import sequences, values
from hippo_rules.spec.symbolic.logic import agree, all_of, any_of, how_many, negation
from hippo_rules.spec.symbolic.operators import binary, contains, equal, holds, truth
from hippo_rules.spec.symbolic.run import Run, few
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


def _any(run: Run, iterable: Value, wanted: bool = True) -> Bool:
    """Read no further than the first item whose truth is the one wanted."""
    found: Bool = False
    with run.assuming():
        for guard, true in entries(run, _map(run, bool, iterable)):
            if (found := any_of(found, all_of(guard, agree(true, wanted)))) is True:
                break
            run.path.append(negation(found))
    return found


def _isinstance(run: Run, value: Value, kind: Any) -> Bool:
    return holds(run, value, lambda one: issubclass(values.type_of(one), kind))


def _len(run: Run, collection: Value) -> Value:
    def measure(one: Value) -> Value:
        if isinstance(one, values.Items | List):
            return sequences.length(values.as_items(one))
        if values.is_plain(one):
            return run.natively(len, one)
        method = getattr(values.type_of(one), "__len__", None)
        return run.call(method, one) if method else run.fail("TypeError: it has no length")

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
    found = sequences.spelt_out(entries(run, iterable, in_order=False))
    # An `assert` leaves `None` among a value's options, on a path that has failed.
    if nones := [(guard, item) for guard, item in found if item is None]:
        several = how_many(guard for guard, _ in found) > 1
        run.fail("TypeError: None has no order", all_of(several, any_of(*(g for g, _ in nones))))
    try:
        others = sorted((entry for entry in found if entry[1] is not None), key=itemgetter(1))
    except TypeError as error:
        raise Unsupported(f"sorting what may have no order: {error}") from None
    return run.new_list(items_of(list, nones + others))


def _enumerate(run: Run, iterable: Value, start: int = 0) -> Stream:
    def numbered(found: Iterator[Guarded], number: Value) -> Iterator[Guarded]:
        for guard, item in found:
            yield guard, values.tuple_of([number, item])
            number = sequences.counted_on(number, guard)

    if not few([start]):
        raise Unsupported("counting from a symbolic number")
    return Stream(numbered(entries(run, iterable), start))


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
    all: lambda run, iterable: negation(_any(run, iterable, wanted=False)),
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
    set: lambda run, iterable=(): sequences.set_of(entries(run, iterable, in_order=False)),
    sorted: _sorted,
    sum: _sum,
    tuple: lambda run, iterable=(): _new_tuple(run, tuple, iterable),
    tuple.__new__: _new_tuple,
    type: lambda run, value: run.each(value, values.type_of),
    zip: _zip,
    list.append: lambda run, target, item: _extend(run, target, values.tuple_of([item])),
    list.extend: _extend,
    list.remove: _remove,
    list.count: _count,
    tuple.count: _count,
}
"""Each model takes the run, and then the arguments of the function that it stands for."""
