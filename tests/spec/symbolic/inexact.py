"""Functions on which a careless interpreter would silently differ from CPython."""

from functools import lru_cache

import attrs


class Tally:
    def __init__(self):
        self.count = 0

    def add(self):
        self.count = self.count + 1


class Anything(int):
    __hash__ = int.__hash__

    def __eq__(self, other):
        return True


@attrs.frozen
class Parity:
    number: int = attrs.field(eq=lambda number: number % 2)


def _zeros():
    return [0]


def _nested_zeros():
    return ([0],)


def _overwrite(items):
    items[0] = 1


def _overwrite_first(rows):
    _overwrite(rows[0])


def _count(tally):
    tally.count = 1


@lru_cache
def _first(items):
    return items[0]


def changing_a_plain_list(flag):
    items = _zeros()
    if flag:
        _overwrite(items)
    return items[0]


def changing_a_nested_list(flag):
    rows = _nested_zeros()
    if flag:
        _overwrite_first(rows)
    return rows[0][0]


def changing_an_object(flag):
    tally = Tally()
    if flag:
        _count(tally)
    return tally.count


def changing_through_a_method(flag):
    tally = Tally()
    if flag:
        tally.add()
    return tally.count


def a_list_as_a_cache_key(n):
    return _first([n])


def equality_by_a_key(point):
    return point == Parity(1)


def equality_of_a_subclass(n):
    return n == Anything(1)
