"""Python's operators on symbolic values."""

import operator
from collections.abc import Callable
from enum import Enum
from itertools import pairwise, zip_longest
from typing import Any

import attrs
import z3

from hippo_rules.spec.symbolic import sequences, values
from hippo_rules.spec.symbolic.logic import agree, all_of, any_of, at_least, either, negation
from hippo_rules.spec.symbolic.run import Run, few
from hippo_rules.spec.symbolic.values import Bits, Choice, Items, List, Unsupported, Value
from hippo_rules.spec.terms import Bool

Operator = Callable[[Any, Any], Any]

_BITWISE: dict[Operator, Operator] = {
    operator.and_: all_of,
    operator.or_: any_of,
    operator.xor: lambda left, right: negation(agree(left, right)),
}
_ARITHMETIC = {operator.add, operator.sub, operator.lt, operator.le, operator.gt, operator.ge}
_BUILT_IN = object, type(None), int, str, tuple, list
_KNOWN_EQUALITIES: set[object] = {kind.__eq__ for kind in _BUILT_IN}

MOST_COPIES = 1000
"""How often a list can be repeated by a symbolic number. More counts as a failure."""


def holds(run: Run, value: Value, test: Callable[[Value], Value]) -> Bool:
    """Give the condition that a test is true of whichever option a value takes."""
    results = values.options(run.each(value, test))
    return any_of(*(all_of(guard, truth(run, result)) for guard, result in results))


def truth(run: Run, value: Value) -> Bool:
    """Give `bool(value)`."""
    match value:
        case bool() | z3.BoolRef():
            return value
        case Choice():
            return holds(run, value, lambda option: truth(run, option))
        case z3.ArithRef():
            return value != 0
        case Bits(bits):
            return any_of(*bits)
        case Items() | List():
            return any_of(*(guard for guard, _ in values.as_items(value).entries))
        case values.Record(kind):
            method = getattr(kind, "__bool__", None) or getattr(kind, "__len__", None)
            return method is None or truth(run, run.call(method, value))
    if values.is_plain(value):
        return truth(run, run.natively(bool, value))
    raise Unsupported(f"the truth of a symbolic {values.type_of(value).__name__}")


def identical(run: Run, left: Value, right: Value) -> Bool:
    """Give `left is right`. Merging forgets identity, so only singletons such as `None` serve."""
    if isinstance(left, Choice) or isinstance(right, Choice):
        return holds(run, left, lambda a: holds(run, right, lambda b: identical(run, a, b)))
    if values.type_of(left) is not values.type_of(right):
        return False
    if left is None or isinstance(left, Enum | type) or type(left) is object:
        return left is right
    raise Unsupported(f"`is` between two values of type {values.type_of(left).__name__}")


def equal(run: Run, left: Value, right: Value) -> Bool:
    """Give `left == right`."""
    if values.is_plain(left) and values.is_plain(right):
        return bool(left == right)
    if left is right:
        return True
    if isinstance(left, Choice):
        return any_of(*(all_of(guard, equal(run, one, right)) for guard, one in left.options))
    if isinstance(right, Choice):
        return equal(run, right, left)
    kinds = values.type_of(left), values.type_of(right)
    for kind in kinds:
        if kind.__eq__ not in _KNOWN_EQUALITIES and not compares_fields(kind):
            raise Unsupported(f"the equality of {kind.__name__}")
    if kinds == (bool, bool):
        return agree(left, right)
    if _has_bits(left) and _has_bits(right):
        return all_of(*_bit_by_bit(agree, left, right))
    if all(issubclass(kind, int) for kind in kinds):
        return values.as_number(left) == values.as_number(right)
    if kinds == (list, list) or all(issubclass(kind, tuple) for kind in kinds):
        return _equal_sequences(run, values.as_items(left), values.as_items(right))
    if kinds[0] is kinds[1] and compares_fields(kinds[0]):
        names = [attribute.name for attribute in attrs.fields(kinds[0]) if attribute.eq]
        return all_of(*(equal(run, field(left, name), field(right, name)) for name in names))
    if kinds[0] is kinds[1]:
        raise Unsupported(f"the equality of two of type {kinds[0].__name__}")
    return False


def field(record: Value, name: str) -> Value:
    """Read a field of a `Record`, or of an instance of an attrs class."""
    if name not in (fields := values.as_record(record).fields):
        raise Unsupported(f"a use of {values.type_of(record).__name__}.{name}, which was left out")
    return fields[name]


def contains(run: Run, collection: Value, item: Value) -> Bool:
    """Give `item in collection`."""
    if few([collection, item]):
        return truth(run, run.natively(operator.contains, collection, item))
    if attrs.has(kind := values.type_of(collection)) and hasattr(kind, "__contains__"):
        return truth(run, run.call(kind.__contains__, collection, item))
    if not issubclass(kind, tuple | list | range):
        raise Unsupported(f"a symbolic search in a {kind.__name__}")
    found = values.as_items(collection).entries
    return any_of(*(all_of(guard, equal(run, member, item)) for guard, member in found))


def binary(run: Run, apply: Operator, left: Value, right: Value) -> Value:
    """Give the result of an arithmetic, bitwise or ordering operator."""
    lefts, rights = values.options(left), values.options(right)
    sides = [option for _, option in (*lefts, *rights)]
    if apply in _BITWISE and lefts and rights and all(map(_has_bits, sides)):
        left, right = values.as_bits(lefts), values.as_bits(rights)
        return values.simplest(Bits(_bit_by_bit(_BITWISE[apply], left, right)))
    if few([left, right]) and not any(isinstance(side, Bits) for side in sides):
        return run.natively(apply, left, right)
    numbers = all(values.type_of(side) in (int, bool) for side in sides)
    if numbers and apply in _ARITHMETIC:
        return apply(values.as_number(left), values.as_number(right))
    if isinstance(left, Choice) or isinstance(right, Choice):
        return run.each(left, lambda a: run.each(right, lambda b: binary(run, apply, a, b)))
    if numbers:
        return _on_numbers(run, apply, left, right)
    return _on_others(run, apply, left, right)


def subscript(run: Run, collection: Value, index: Value) -> Value:
    """Give `collection[index]`."""
    if few([collection, index]):
        return run.natively(operator.getitem, collection, index)
    if not issubclass(kind := values.type_of(collection), tuple | list | range):
        raise Unsupported(f"a symbolic subscript of a {kind.__name__}")
    if not any(isinstance(option, slice) for _, option in values.options(index)):
        return sequences.item_at(run, values.as_items(collection), index)
    wrap = run.new_list if kind is list else values.simplest
    return run.each(index, lambda cut: wrap(sequences.sliced(values.as_items(collection), cut)))


def compares_fields(kind: type) -> bool:
    """Tell whether a class has the `==` that attrs writes, with no key function on a field."""
    file = getattr(getattr(kind.__eq__, "__code__", None), "co_filename", "")
    return file.startswith("<attrs") and not any(f.eq_key for f in attrs.fields(kind))


def _has_bits(value: Value) -> bool:
    return type(value) is int or isinstance(value, Bits)


def _bit_by_bit(apply: Operator, left: Value, right: Value) -> list[Bool]:
    width = max(len(values.bits_of(left)), len(values.bits_of(right)))
    return list(map(apply, values.bits_of(left, width), values.bits_of(right, width)))


def _on_numbers(run: Run, apply: Operator, left: Value, right: Value) -> Value:
    if apply is operator.rshift and isinstance(left, Bits) and type(right) is int and right >= 0:
        return values.simplest(Bits(values.bits_of(left, right + 1)[right:]))
    if apply is operator.mul:
        return apply(values.as_number(left), values.as_number(right))
    # Z3 rounds as Python does only when the divisor is positive.
    if apply is operator.mod and isinstance(right, int) and right > 0:
        return values.as_number(left) % int(right)
    raise Unsupported(f"{apply.__name__} of these symbolic numbers")


def _on_others(run: Run, apply: Operator, left: Value, right: Value) -> Value:
    kind, other = values.type_of(left), values.type_of(right)
    wrap = run.new_list if kind is list else values.simplest
    if kind in (tuple, list) and apply is operator.add and other is kind:
        return wrap(sequences.joined(values.as_items(left), values.as_items(right)))
    if kind is list and apply is operator.mul and isinstance(right, z3.ArithRef):
        run.fail(f"a list is repeated more than {MOST_COPIES} times", right > MOST_COPIES)
        once = values.as_items(left).entries
        copies = ((all_of(right > n, guard), x) for n in range(MOST_COPIES) for guard, x in once)
        return run.new_list(values.items_of(list, copies))
    if type(None) in (kind, other):
        return run.fail(f"TypeError: {apply.__name__} with None")
    raise Unsupported(f"{apply.__name__} of {kind.__name__} and {other.__name__}")


def _equal_sequences(run: Run, left: Items, right: Items) -> Bool:
    if _is_sorted(left) and _is_sorted(right):
        return _same_counts(left, right)
    rows = sequences.packed(left).entries, sequences.packed(right).entries
    alike = (
        either(here, all_of(there, equal(run, mine, theirs)), negation(there))
        for (here, mine), (there, theirs) in zip_longest(*rows, fillvalue=(False, values.NOTHING))
    )
    return all_of(*alike)


def _is_sorted(items: Items) -> bool:
    """Tell whether the items are plain and in order, whichever are present."""
    plain = [item for _, item in items.entries]
    try:
        return all(map(values.is_plain, plain)) and all(a == b or a < b for a, b in pairwise(plain))
    except TypeError:
        return False


def _same_counts(left: Items, right: Items) -> Bool:
    mine, theirs = (sequences.by_value(sequences.spelt_out(side.entries)) for side in (left, right))
    alike: list[Bool] = []
    for value in mine | theirs:
        counts = at_least(mine.get(value, [])), at_least(theirs.get(value, []))
        alike += [agree(*pair) for pair in zip_longest(*counts, fillvalue=False)]
    return all_of(*alike)
