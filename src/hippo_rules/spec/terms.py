"""Z3 terms in the shapes that a board game needs: rows of cells, counts and records."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import Any, Generic, TypeAlias, TypeVar

import z3

# Z3 ships no type information, so these names serve the reader more than the checker.
Bool: TypeAlias = Any
Int: TypeAlias = Any
Term: TypeAlias = Any

T = TypeVar("T")

NONE = -1
"""Stands for no seat, no slot or no pad."""


@cache
def number(value: int) -> Int:
    """Return a constant. Z3's own conversion would take most of the time to build a model."""
    return z3.IntVal(value)


class Row(Generic[T]):
    """A fixed row of cells that a number or a Z3 term can index."""

    def __init__(self, keys: range, cell: Callable[[int], T]) -> None:
        self.keys = keys
        self._cells = {key: cell(key) for key in keys}

    def __iter__(self) -> Iterator[T]:
        return iter(self._cells.values())

    def __getitem__(self, index: Int) -> T:
        """Return a cell. A term that is out of range gives the last, so guard against that."""
        if isinstance(index, int):
            return self._cells[index]
        *others, last = self.keys
        chosen = self._cells[last]
        for key in reversed(others):
            chosen = z3.If(index == number(key), self._cells[key], chosen)
        return chosen

    def at(self, index: Int, *deeper: Int) -> list[tuple[Bool, Term]]:
        """Name a cell to be changed: every candidate, with the condition that it is the one."""
        cells: list[tuple[Bool, Any]] = [(index == number(k), self[k]) for k in self.keys]
        if not deeper:
            return cells
        return [(z3.And(a, b), cell) for a, row in cells for b, cell in row.at(*deeper)]


def ints(name: str, keys: range) -> Row[Int]:
    """Return a row of integer variables."""
    return Row(keys, lambda key: z3.Int(f"{name}[{key}]"))


def bools(name: str, keys: range) -> Row[Bool]:
    """Return a row of Boolean variables."""
    return Row(keys, lambda key: z3.Bool(f"{name}[{key}]"))


def every(conditions: Iterable[Bool]) -> Bool:
    """All of the conditions hold."""
    return z3.And(list(conditions))


def some(conditions: Iterable[Bool]) -> Bool:
    """At least one of the conditions holds."""
    return z3.Or(list(conditions))


def several(conditions: Iterable[Bool]) -> Bool:
    """At least two of the conditions hold. The solver finds that easier than a count."""
    return some(map(every, combinations(conditions, 2)))


def total(amounts: Iterable[Int]) -> Int:
    """The sum of the amounts."""
    return z3.Sum(list(amounts))


def one_if(condition: Bool) -> Int:
    """1 if the condition holds, else 0."""
    return z3.If(condition, number(1), number(0))


def count(conditions: Iterable[Bool]) -> Int:
    """How many of the conditions hold."""
    return total(map(one_if, conditions))


def between(low: Int, value: Int, high: Int) -> Bool:
    """The value lies from `low` to `high`, both included."""
    return z3.And(low <= value, value <= high)


def within(value: Int, keys: range) -> Bool:
    """The value is one of the keys."""
    return between(keys[0], value, keys[-1])


def smaller(first: Int, second: Int) -> Int:
    """The smaller of two numbers."""
    return z3.If(first <= second, first, second)


def first(keys: Iterable[int], condition: Callable[[int], Bool]) -> Int:
    """The first key that meets the condition, or `NONE`."""
    found = number(NONE)
    for key in reversed(list(keys)):
        found = z3.If(condition(key), number(key), found)
    return found


def same(left: object, right: object) -> Bool:
    """Two terms, rows or records are equal cell by cell. The second may be plain data."""
    return every(a == constant(a, b) for a, b in paired(left, right))


def cells(shape: object) -> list[Term]:
    """Return every term in a term, row or record."""
    return [cell for cell, _ in paired(shape, shape)]


def paired(shape: Any, values: Any) -> Iterator[tuple[Term, Any]]:
    """Pair each term of a term, row or record with its counterpart in `values`.

    `values` has the same shape, or is plain data as `read` returns it. A single value stands
    for every cell.
    """
    if isinstance(shape, z3.ExprRef):
        yield shape, values
    elif isinstance(shape, Row):
        listed = values if isinstance(values, Row | list | tuple) else [values] * len(shape.keys)
        for cell, value in zip(shape, listed, strict=True):
            yield from paired(cell, value)
    else:
        parts = values if isinstance(values, Mapping) else vars(values)
        for name, part in vars(shape).items():
            yield from paired(part, parts[name])


@cache
def _members(sort: z3.DatatypeSortRef) -> dict[str, Term]:
    constructors = (sort.constructor(index) for index in range(sort.num_constructors()))
    return {constructor.name(): constructor() for constructor in constructors}


_TRUTHS = (z3.BoolVal(False), z3.BoolVal(True))


def constant(variable: Term, value: Any) -> Term:
    """Turn a bool, an int or the name of an enumeration's member into a term."""
    if isinstance(value, bool):
        return _TRUTHS[value]
    if isinstance(value, int):
        return number(value)
    if isinstance(value, str):
        return _members(variable.sort())[value]
    return value


def read(solution: z3.ModelRef, shape: Any) -> Any:
    """Return what a solution gives a term, row or record, as bools, ints, names, lists, dicts."""
    if isinstance(shape, Row):
        return [read(solution, cell) for cell in shape]
    if not isinstance(shape, z3.ExprRef):
        return {name: read(solution, part) for name, part in vars(shape).items()}
    value = solution.eval(shape, model_completion=True)
    if isinstance(value, z3.BoolRef):
        return z3.is_true(value)
    return value.as_long() if isinstance(value, z3.IntNumRef) else value.decl().name()
