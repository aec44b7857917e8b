"""Reading collections whose items are symbolic, or are present only under a condition."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.logic import all_of, any_of, how_many, negation, number_if
from hippo_rules.spec.symbolic.run import Run
from hippo_rules.spec.symbolic.values import Guarded, Items, Unsupported, Value, items_of, options
from hippo_rules.spec.terms import Bool


def entries(run: Run, value: Value) -> Iterator[Guarded]:
    """Iterate over any iterable but a set, whose order is unknown.

    As in CPython, the iterable is checked at once, and each item is read when it is asked for.
    """
    if isinstance(value, values.Choice):
        check_settled(value)
        rows = run.each(value, lambda one: items_of(tuple, entries(run, one)))
        return entries(run, rows) if options(rows) else iter(())
    if isinstance(value, values.Stream):
        unread, value.entries = value.entries, None
        if unread is None:
            raise Unsupported("an iterator with two readers")
        return unread
    if issubclass(values.type_of(value), set | frozenset):
        raise Unsupported("the order of a set")
    if isinstance(value, Items | values.List):
        return _unchanging(value)
    if isinstance(value, values.Record) and hasattr(value.kind, "__iter__"):
        return entries(run, run.call(value.kind.__iter__, value))
    if values.is_plain(value):
        return entries(run, run.natively(iter, value))
    raise Unsupported(f"iteration over a symbolic {values.type_of(value).__name__}")


def _unchanging(collection: Items | values.List) -> Iterator[Guarded]:
    items = values.as_items(collection)
    for entry in items.entries:
        yield entry
        if values.as_items(collection) is not items:
            raise Unsupported("a list that changes while it is read")


def check_settled(value: Value) -> None:
    """Refuse what cannot be read ahead of time, because its items may still change or fail."""
    if any(isinstance(option, values.List | values.Stream) for _, option in options(value)):
        raise Unsupported("a list or an iterator in `zip`, or as one of several iterables")


def collected(run: Run, value: Value) -> Items:
    """Read an iterable to its end."""
    if isinstance(value, Items | values.List) and issubclass(values.type_of(value), tuple | list):
        return Items(tuple, values.as_items(value).entries, values.as_items(value).length)
    return items_of(tuple, entries(run, value))


def packed(items: Items) -> Items:
    """Move the entries that are present to the front, so that each has a fixed place."""
    if items.length is not None:
        return items
    places: list[list[Guarded]] = [[] for _ in items.entries]
    so_far: Value = 0
    for guard, item in items.entries:
        for holds, place in options(so_far):
            places[place].append((all_of(holds, guard), item))
        so_far = counted_on(so_far, guard)
    moved = [(any_of(*(guard for guard, _ in place)), values.choose(place)) for place in places]
    return items_of(items.kind, moved, so_far)


def counted_on(number: Value, condition: Bool) -> Value:
    """Add 1 to a plain number, or to a choice of them, if the condition holds."""
    one_more = values.choose((guard, n + 1) for guard, n in options(number))
    return values.merge(condition, one_more, number)


def length(items: Items) -> Value:
    """Count the entries that are present."""
    return how_many(guard for guard, _ in items.entries) if items.length is None else items.length


def exactly(run: Run, value: Value, size: int) -> list[Value]:
    """Unpack an iterable that must have this many items."""
    found = packed(collected(run, value))
    padded = [*found.entries, *[(False, values.NOTHING)] * (size + 1)]
    fits = all_of(*(guard for guard, _ in padded[:size]), negation(padded[size][0]))
    run.fail("ValueError: the wrong number of values to unpack", negation(fits))
    return [item for _, item in padded[:size]]


def hits(run: Run, items: Items, index: Value) -> list[Bool]:
    """Tell for each place of packed items whether the index points to it."""
    present = [guard for guard, _ in items.entries]
    found: list[Bool] = [False] * len(present)
    for holds, option in options(index):
        if not issubclass(values.type_of(option), int):
            continue
        if isinstance(option, int):
            last = -option if option < 0 else 0
            after = [*present, *[False] * (last + 1)]
            here = [
                all_of(after[at + last - 1], negation(after[at + last])) if last else at == option
                for at in range(len(present))
            ]
        else:
            number = values.as_number(option)
            place = number_if(number < 0, number + values.as_number(length(items)), number)
            here = [place == at for at in range(len(present))]
        found = [
            any_of(a, all_of(holds, b, c)) for a, b, c in zip(found, here, present, strict=True)
        ]
    run.fail("IndexError or TypeError: no such index", negation(any_of(*found)))
    return found


def item_at(run: Run, items: Items, index: Value) -> Value:
    """Give `items[index]`."""
    items = packed(items)
    candidates = zip(hits(run, items, index), items.entries, strict=True)
    return values.choose((hit, item) for hit, (_, item) in candidates)


def sliced(items: Items, cut: slice) -> Items:
    """Give `items[cut]`, for plain bounds."""
    items = packed(items)
    if all(guard is True for guard, _ in items.entries):
        return items_of(tuple, items.entries[cut])
    if cut.step is not None or (cut.start or 0) < 0:
        raise Unsupported("this slice of a sequence whose length is symbolic")
    kept = items.entries[: cut.stop]
    if (cut.stop or 0) < 0:
        later = items.entries[-cut.stop :]
        kept = [(guard, item) for (guard, _), (_, item) in zip(later, kept, strict=True)]
    kept = kept[cut.start :]
    return items_of(tuple, kept, how_many(guard for guard, _ in kept))


def joined(*parts: Items) -> Items:
    """Give a tuple of the parts, one after another."""
    return items_of(tuple, (entry for part in parts for entry in part.entries))


def spelt_out(found: Iterable[Guarded]) -> list[Guarded]:
    """Give an entry for each plain value that an item can have."""
    flat = values.flattened(found)
    if not all(values.is_plain(item) for _, item in flat):
        raise Unsupported("sorting or hashing an item that is not one of a few plain values")
    return flat


def by_value(found: Sequence[Guarded]) -> dict[Hashable, list[Bool]]:
    """Group the guards of plain items."""
    guards = defaultdict(list)
    for guard, item in found:
        guards[item].append(guard)
    return dict(guards)
