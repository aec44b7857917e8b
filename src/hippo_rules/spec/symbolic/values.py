"""What a variable can hold: a plain Python value, a Z3 term, or one of the classes here."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import attrs
import z3

from hippo_rules.spec.terms import Bool, Int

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
    """A tuple, or a set, of those entries whose guards hold.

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
    """A list, the one thing that can change in place. `born` is the path on which it was made."""

    items: Items
    born: Sequence[Bool]


@attrs.define(eq=False)
class Stream(Symbolic):
    """An iterator. It works out each entry when asked, and only one reader may ask."""

    entries: Iterator[Guarded] | None


@attrs.frozen(eq=False)
class Function(Symbolic):
    """A lambda, or a method that is bound to a symbolic value."""

    call: Callable[..., Value]


@attrs.frozen(eq=False)
class Opaque(Symbolic):
    """Any value at all. It may be handed on, and every other use is refused."""

    name: str


NOTHING = Choice(())
"""The result of what always raises."""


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
        case Stream():
            return type(iter(()))
        case Opaque(name):
            raise Unsupported(f"a use of {name}")
        case Symbolic():
            raise Unsupported(f"this use of a {type(value).__name__}")
    return type(value)


def identity(value: Value) -> Hashable:
    """Give a key that two values share only if either can stand for the other."""
    if isinstance(value, z3.ExprRef):
        return z3.ExprRef, value.ast.value
    if type(value) is tuple:
        return tuple, *map(identity, value)
    key: Hashable = value if isinstance(value, Hashable) else id(value)
    return id(type(value)), key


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
