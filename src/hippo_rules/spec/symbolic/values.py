"""What a variable can hold: a plain Python value, a Z3 term, or one of the classes here.

Where paths meet, their values are merged into one that keeps as much of their shape as they share.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

import attrs
import z3

from hippo_rules.spec.symbolic.logic import all_of, any_of, is_same_term, negation, number_if
from hippo_rules.spec.terms import Bool, Int, read

Value: TypeAlias = Any
Guarded: TypeAlias = tuple[Bool, Value]
"""A value, with the condition under which it applies."""


class Unsupported(Exception):
    """The source does something of which the interpreter has no exact model."""

    def __init__(self, what: str, place: str = "") -> None:
        super().__init__(f"{place}: the interpreter does not support {what}".removeprefix(": "))
        self.what, self.place = what, place


class Symbolic:
    """A value that depends on the solver's variables, or that only the interpreter can use."""

    def __bool__(self) -> bool:
        raise Unsupported("native code looks into a symbolic value")


@attrs.frozen(eq=False)
class Choice(Symbolic):
    """One of several values. The guards exclude each other, and one holds unless the run failed."""

    options: Sequence[Guarded]


@attrs.frozen(eq=False)
class Record(Symbolic):
    """An instance of an attrs class. Reading a field that was left out is refused."""

    kind: type
    fields: dict[str, Value]


@attrs.frozen(eq=False)
class Items(Symbolic):
    """A tuple of those entries whose guards hold.

    Attributes:
        kind: The Python type.
        entries: The candidates, in order.
        length: Given only if the entries that are present always come first.
    """

    kind: type
    entries: Sequence[Guarded]
    length: Value = None


@attrs.frozen(eq=False)
class Bits(Symbolic):
    """An integer in two's complement, from the lowest bit. The last repeats for ever."""

    bits: Sequence[Bool]


@attrs.define(eq=False)
class List(Symbolic):
    """A list, the only mutable value. `born` is the path on which it was made."""

    items: Items
    born: Sequence[Bool]


@attrs.define(eq=False)
class Stream(Symbolic):
    """An iterator. It works out each entry when asked, and only one reader may ask."""

    entries: Iterator[Guarded] | None


@attrs.frozen(eq=False)
class Function(Symbolic):
    """A method that is bound to a symbolic value."""

    call: Callable[..., Value]


@attrs.frozen(eq=False)
class Opaque(Symbolic):
    """Any value at all. It may be handed on, and every other use is refused."""

    name: str


NOTHING = Choice(())
"""The result of what always raises."""

_SHAPED = Record | Items | Bits | z3.ExprRef


def is_plain(value: Value) -> bool:
    """Tell whether CPython itself can work with a value."""
    return not isinstance(value, Symbolic | z3.ExprRef)


def options(value: Value) -> Sequence[Guarded]:
    """List what a value can be. None of the options is a `Choice`."""
    return value.options if isinstance(value, Choice) else [(True, value)]


def type_of(value: Value) -> type:
    """Give the Python type of anything but a `Choice`."""
    match value:
        case Record(kind) | Items(kind):
            return kind
        case List():
            return list
        case z3.BoolRef():
            return bool
        case z3.ArithRef() | Bits():
            return int
        case Opaque(name):
            raise Unsupported(f"a use of {name}")
        case Symbolic():
            raise Unsupported(f"this use of a {type(value).__name__}")
    return type(value)


def identity(value: Value) -> Hashable:
    """Give a key that two values share only if either can stand for the other."""
    if isinstance(value, z3.ExprRef):
        return z3.ExprRef, value.ast.value
    # Equal values will not do: `(1,) == (True,)`, and `==` may skip some fields.
    kind: Any = type(value)
    if kind in (int, str) or isinstance(value, Symbolic):
        return kind, value
    if isinstance(value, tuple):
        return kind, *map(identity, value)
    if attrs.has(kind):
        return id(kind), *map(identity, attrs.astuple(value, recurse=False))
    return id(value)


def is_immutable(value: Value) -> bool:
    """Tell whether nothing in a value can change. Only such a value is sure to have a hash."""
    match value:
        case Choice(parts) | Items(_, parts):
            frozen = isinstance(value, Choice) or issubclass(value.kind, tuple)
            return frozen and all(is_immutable(part) for _, part in parts)
        case Record(kind, fields):
            return kind.__hash__ is not None and all(map(is_immutable, fields.values()))
        case tuple():
            return all(map(is_immutable, value))
        case Symbolic():
            return isinstance(value, Bits | Opaque)
    hashing: object = type(value).__hash__
    return hashing not in (None, object.__hash__) or value is None or callable(value)


def as_key(value: Value) -> Value:
    """Refuse a value that CPython might fail to hash."""
    if not is_immutable(value):
        raise Unsupported("a key that can change")
    return value


def items_of(kind: type, entries: Iterable[Guarded], length: Value = None) -> Items:
    """Collect entries, less those that are never present."""
    kept = [(guard, item) for guard, item in entries if guard is not False]
    return Items(kind, kept, len(kept) if all(guard is True for guard, _ in kept) else length)


def tuple_of(values: Iterable[Value]) -> Value:
    """Make a tuple of values that are all present."""
    return simplest(items_of(tuple, ((True, value) for value in values)))


def as_items(value: Value) -> Items:
    """View a plain collection, `Items` or the present contents of a `List` as `Items`."""
    if isinstance(value, Items | List):
        return value.items if isinstance(value, List) else value
    return items_of(type(value), ((True, item) for item in value))


def as_record(value: Value) -> Record:
    """View an instance of an attrs class as a `Record`."""
    if isinstance(value, Record):
        return value
    return Record(type(value), {f.name: getattr(value, f.name) for f in attrs.fields(type(value))})


def simplest(value: Value) -> Value:
    """Give the plain value for `Items` or `Bits` that hold nothing symbolic."""
    if isinstance(value, Bits) and all(isinstance(bit, bool) for bit in value.bits):
        *low, sign = value.bits
        return sum(bit << place for place, bit in enumerate(low)) - (sign << len(low))
    if isinstance(value, Items) and all(g is True and is_plain(x) for g, x in value.entries):
        make: Any = getattr(value.kind, "_make", value.kind)
        return make(item for _, item in value.entries)
    return value


def bits_of(value: Int, width: int = 0) -> list[Bool]:
    """List at least `width` bits of a plain integer or of `Bits`, the sign last."""
    if isinstance(value, Bits):
        bits = list(value.bits)
    else:
        bits = [bool(value >> place & 1) for place in range(value.bit_length() + 1)]
    return bits + bits[-1:] * (width - len(bits))


def under(solution: z3.ModelRef, value: Value, opaque: Mapping[Opaque, object] = {}) -> Any:
    """Give the plain value that a symbolic one has in a solution, with these for opaque ones."""
    plain = partial(under, solution, opaque=opaque)
    match value:
        case z3.ExprRef():
            return read(solution, value)
        case Choice(options):
            [chosen] = [option for guard, option in options if plain(guard)]
            return plain(chosen)
        case Bits(bits):
            return simplest(Bits(list(map(plain, bits))))
        case Record(kind, {"_bits": bits}):  # A `BitSet` takes its members, not its field.
            return kind()._with_bits(plain(bits))
        case Record(kind, fields):
            return kind(**{name: plain(field) for name, field in fields.items()})
        case List(items):
            return plain(items)
        case Items(kind, entries):
            return getattr(kind, "_make", kind)(plain(x) for guard, x in entries if plain(guard))
    return opaque.get(value, value) if isinstance(value, Opaque) else value


def merge(condition: Bool, then: Value, otherwise: Value) -> Value:
    """Give `then` if the condition holds, else `otherwise`."""
    return choose([(condition, then), (negation(condition), otherwise)])


def choose(candidates: Iterable[Guarded]) -> Value:
    """Give the value whose guard holds. The guards must exclude each other."""
    given = [(guard, value) for guard, value in candidates if guard is not False]
    if given and all(is_same_term(value, given[0][1]) for _, value in given):
        return given[0][1]
    flat = flattened(given)

    # Plain values stay separate options, which CPython can work on, unless one of their type is
    # symbolic.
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
        aligned = _aligned(*rows) or _aligned(*map(flattened, rows))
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


def flattened(candidates: Iterable[Guarded]) -> list[Guarded]:
    """Replace each `Choice` among the candidates by its options."""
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
    if issubclass(kind, tuple):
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
    """If one row only lacks some of the other's entries, pad it there with absent ones."""
    short, long = sorted([left, right], key=len)
    waiting, padded = list(reversed(short)), []
    for _, item in long:
        matches = waiting and identity(waiting[-1][1]) == identity(item)
        padded.append(waiting.pop() if matches else (False, item))
    if waiting:
        return None
    return [padded, right] if short is left else [left, padded]
