"""Functions that between them use all that the interpreter supports."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import attrs

from tests.spec.symbolic.harness import Point


class Colour(Enum):
    RED = 0
    GREEN = 1
    BLUE = 2


class Pair(NamedTuple):
    first: int
    second: int = 7


@attrs.frozen
class _Labelled:
    number: int
    label: str = attrs.field(eq=False)


_COLOURS = {0: Colour.RED, 1: Colour.GREEN, 2: Colour.BLUE}
_SUBSETS = [tuple(place for place in range(4) if bits >> place & 1) for bits in range(16)]


@lru_cache
def _scaled(number, *more, by=2):
    return number * by + sum(more)


def _passed_on(number, by=2):
    return _scaled(number, 1, 2, by=by)


def _put(items, index, item):
    items[index] = item


def _steps_down(number):
    return 0 if number <= 0 else 1 + _steps_down(number - 1)


def arithmetic(n, small, flag):
    return n + small, n * n, -n, +flag, n % 3, n * small, flag + flag, n % (small + 1)


def division_by_zero(n, small):
    return 6 // small + n


def comparisons(n, small, maybe):
    return n < small, n == maybe, maybe is None, small != maybe, maybe > 0 if small else None


def short_circuits(n, maybe, flag):
    return maybe and maybe + n, flag or n, not maybe, (k := n + 1) > 0 and (k := 5), k


def bit_operations(bits, small):
    mask = 1 << small
    return bits & mask, bits | mask, bits ^ 5, bits & -mask, bits >> small


def bit_comparisons(bits, small, n):
    return (bits == small, bits >= 5, bits ^ -1 < -3, bits > small, bits <= 9, bits + n)


def a_table_of_subsets(bits):
    return _SUBSETS[bits], _SUBSETS[bits & 5] + _SUBSETS[bits >> 2]


def indexing(row, n):
    return row[n]


def indexing_what_may_be_absent(bag, n, maybe, flag):
    return bag[n] if flag else bag[maybe]


def slicing(bag, row, small):
    return bag[1:], bag[:-1], bag[small:3], row[::-1], row[:small], len(bag[1:]), bag[1:-2]


def joining(bag, row, flag):
    return bag + row, (*bag, 9, *row), [*bag] + [1], bag if flag else row  # noqa: RUF005


def equality(bag, row, small, point):
    ordered = tuple(sorted((small, 1)))
    return bag == row, bag == ordered, bag[1:] == bag[:-1], [*row] == row, point == Point(1, 2)


def unpacking(bag):
    first, second = bag
    return second, first


def searching(bag, row, n, small):
    return n in bag, small not in row, n in range(3), row.count(n), bag.count(1)


def sorting(bag, small):
    return sorted((*bag, small))


def distinct(bag, small):
    return [*dict.fromkeys((small, *bag))], bool(dict.fromkeys(bag))


def folds(bag, row, n):
    return sum(bag), sum(row, n), min(row), max(n, 1), min(bag)


def iterators(bag, row):
    pairs = [*enumerate(bag)], list(zip(bag, row, strict=False))
    return pairs, [*map(_scaled, bag)]


def strict_zip(bag, row):
    return list(zip(bag, row, strict=True))


def a_strict_zip_that_is_left_early(bag, row):
    return any(zip(bag, row, strict=True))


def mapping_two_rows(bag, row):
    return [*map(_scaled, bag, row)]


def an_iterable_is_checked_at_once(maybe, flag, small):
    source = () if maybe else None
    _unread = iter(source) if flag else enumerate(source) if small else map(_scaled, source)


def equal_values_that_differ(flag):
    return Pair(1) if flag else Pair(True), _Labelled(1, "a") if flag else _Labelled(1, "b")


def laziness(bag, small):
    return any(6 // (2 - x) > small for x in bag)


def comprehensions(bag, row, n):
    return [(x, z) for x in bag if x != n if (z := x + n) > 0 if z < 4]


def shared_lists(row, n, flag, small):
    items = list(row)
    alias = items
    if flag:
        alias.extend([n])
    else:
        items += [small, small]
    _put(alias, small, 8)
    return items


def removing(bag, small):
    items = list(bag)
    items.remove(small)
    items.extend(bag[:1])
    return items


def loops(bag, n):
    total = 0
    for item in bag:
        if total > 3:
            return None
        if item != n:
            total += item
    return total, item


def counting_down(n):
    laps = ()
    while n > 0:
        laps += (n,)
        n -= 2
    return laps, _steps_down(n + 4)


def an_unbound_variable(flag, n):
    if flag:
        late = n
    return late


def raising(n, flag):
    assert n != 2
    if flag and n:
        raise ValueError(n)


def records(point, n, flag):
    other = point if flag else Point(0, 5)
    return other, other.total, n in other, bool(other), isinstance(other, Point), type(n) is int


def named_tuples(n, flag):
    pair = Pair(2) if flag else tuple.__new__(Pair, (1, n))
    return pair, pair.second, pair[0]


def calls(n, small):
    return _scaled(n, small, by=5), _passed_on(n, by=3), _COLOURS.get(small)


def patterns(small, maybe):
    match _COLOURS[small]:
        case Colour.RED | Colour.GREEN:
            return "warm"
        case _:
            match maybe:
                case 0:
                    return "none"
                case 1 | 2:
                    return "some"
    return ()
