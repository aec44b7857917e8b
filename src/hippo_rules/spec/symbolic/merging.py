"""One value for what several paths computed, which keeps as much of their shape as they share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import z3

from hippo_rules.spec.symbolic.logic import all_of, any_of, is_same_term, negation, number_if
from hippo_rules.spec.symbolic.values import (
    Bits,
    Choice,
    Guarded,
    Items,
    Record,
    Value,
    as_items,
    as_record,
    bits_of,
    identity,
    is_plain,
    items_of,
    options,
    simplest,
    type_of,
)
from hippo_rules.spec.terms import Bool, Int

_SHAPED = Record | Items | Bits | z3.ExprRef


def merge(condition: Bool, then: Value, otherwise: Value) -> Value:
    """Give `then` if the condition holds, else `otherwise`."""
    return choose([(condition, then), (negation(condition), otherwise)])


def choose(candidates: Iterable[Guarded]) -> Value:
    """Give the value whose guard holds. The guards must exclude each other."""
    given = [(guard, value) for guard, value in candidates if guard is not False]
    if given and all(is_same_term(value, given[0][1]) for _, value in given):
        return given[0][1]
    flat = one_by_one(given)

    # Plain values stay apart, so that they can still be looked up, unless one of their type is not.
    shaped = {bool, tuple, *(type_of(value) for _, value in flat if isinstance(value, _SHAPED))}
    groups: defaultdict[Hashable, list[Guarded]] = defaultdict(list)
    for guard, value in flat:
        kind = type_of(value) if isinstance(value, _SHAPED) else type(value)
        groups[kind if kind in shaped else identity(value)].append((guard, value))
    if len(groups) == 1:
        return _joined(flat)
    return Choice([(any_of(*(g for g, _ in group)), _joined(group)) for group in groups.values()])


def as_number(value: Value) -> Int:
    """Give a plain int or an integer term for any kind of int or bool."""
    match value:
        case Choice(candidates):
            number = as_number(candidates[-1][1]) if candidates else 0
            for guard, candidate in candidates[:-1]:
                number = number_if(guard, as_number(candidate), number)
            return number
        case Bits([*low, sign]):
            weights = [number_if(bit, 1 << place, 0) for place, bit in enumerate(low)]
            return sum(weights) - number_if(sign, 1 << len(low), 0)
        case bool() | z3.BoolRef():
            return number_if(value, 1, 0)
    return value


def as_bits(candidates: Sequence[Guarded]) -> Bits:
    """Give the bits of the plain integer or `Bits` whose guard holds."""
    if len(candidates) == 1:
        return Bits(bits_of(candidates[0][1]))
    width = max(len(bits_of(value)) for _, value in candidates)
    columns = zip(*(bits_of(value, width) for _, value in candidates), strict=True)
    guards = [guard for guard, _ in candidates]
    return Bits([_condition(list(zip(guards, column, strict=True))) for column in columns])


def merge_items(candidates: Sequence[tuple[Bool, Items]]) -> Items:
    """Give the `Items` whose guard holds, entry by entry."""
    rows = [items.entries for _, items in candidates]
    aligned = None
    if len(rows) == 2 and len(rows[0]) != len(rows[1]):
        aligned = _aligned(*rows) or _aligned(*map(one_by_one, rows))
    rows = aligned or rows
    entries = []
    for place in range(max(map(len, rows))):
        column = [
            (guard, row[place] if place < len(row) else (False, None))
            for (guard, _), row in zip(candidates, rows, strict=True)
        ]
        item = choose((guard, item) for guard, (there, item) in column if there is not False)
        entries.append((_condition([(guard, there) for guard, (there, _) in column]), item))
    lengths = [(guard, items.length) for guard, items in candidates]
    packed = not aligned and all(length is not None for _, length in lengths)
    return items_of(candidates[0][1].kind, entries, choose(lengths) if packed else None)


def one_by_one(candidates: Iterable[Guarded]) -> list[Guarded]:
    """Give each option of each candidate a place of its own."""
    return [(all_of(outer, inner), x) for outer, value in candidates for inner, x in options(value)]


def _joined(group: Sequence[Guarded]) -> Value:
    """Merge values of one type."""
    values = [value for _, value in group]
    if len({identity(value) for value in values}) == 1:
        return values[0]
    kind = type_of(values[0])
    if kind is bool:
        return _condition(group)
    if kind is int:
        bitwise = all(is_plain(value) or isinstance(value, Bits) for value in values)
        return simplest(as_bits(group)) if bitwise else as_number(Choice(group))
    if issubclass(kind, tuple | set | frozenset):
        return simplest(merge_items([(guard, as_items(value)) for guard, value in group]))
    records = [(guard, as_record(value).fields) for guard, value in group]
    shared = [name for name in records[0][1] if all(name in fields for _, fields in records)]
    return Record(
        kind, {n: choose((guard, fields[n]) for guard, fields in records) for n in shared}
    )


def _condition(candidates: Sequence[Guarded]) -> Bool:
    if all(is_same_term(holds, candidates[0][1]) for _, holds in candidates):
        return candidates[0][1]
    return any_of(*(all_of(guard, holds) for guard, holds in candidates))


def _aligned(left: Sequence[Guarded], right: Sequence[Guarded]) -> list[Sequence[Guarded]] | None:
    """If one row is the other less some entries, put absent ones in their place."""
    short, long = sorted([left, right], key=len)
    waiting, padded = list(reversed(short)), []
    for _, item in long:
        matches = waiting and identity(waiting[-1][1]) == identity(item)
        padded.append(waiting.pop() if matches else (False, item))
    if waiting:
        return None
    return [padded, right] if short is left else [left, padded]
