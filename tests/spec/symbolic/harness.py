"""Run a function in CPython and in the interpreter, and compare what comes of it."""

import inspect
import linecache
from functools import cache
from itertools import count

import attrs
import z3
from hypothesis import strategies as st

from hippo_rules.spec.symbolic.interpreter import Interpreter
from hippo_rules.spec.symbolic.logic import any_of
from hippo_rules.spec.symbolic.values import Bits, Record, choose, items_of, under
from hippo_rules.spec.terms import constant

RAISES = "raises"
_FILES = count()


@attrs.frozen
class Point:
    x: int
    y: int

    @property
    def total(self):
        return self.x + self.y

    def __contains__(self, number):
        return number in (self.x, self.y)

    def __bool__(self):
        return self.x != 0


def _one_of(name, values):
    return choose((z3.Int(name) == index, value) for index, value in enumerate(values))


def _flags(name, size):
    return [z3.Bool(f"{name}{place}") for place in range(size)]


_MAYBE, _BAG = (None, 0, 1, 2, -1), (1, 1, 2, 3)

# A sample's parameters are named from this table: each has one kind of symbolic value.
SYMBOLIC = {
    "n": z3.Int("n"),
    "flag": z3.Bool("flag"),
    "small": _one_of("small", range(4)),
    "maybe": _one_of("maybe", _MAYBE),
    "bits": Bits([*_flags("bits", 4), False]),
    "bag": items_of(tuple, zip(_flags("bag", 4), _BAG, strict=True)),
    "row": items_of(tuple, [(True, cell) for cell in z3.Ints("row0 row1 row2")]),
    "point": Record(Point, {"x": z3.Int("x"), "y": z3.Int("y")}),
}

assignments = st.fixed_dictionaries(
    {
        **dict.fromkeys(["n", "row0", "row1", "row2", "x", "y"], st.integers(-4, 4)),
        **{f"{name}{at}": st.booleans() for name in ("bits", "bag") for at in range(4)},
        "flag": st.booleans(),
        "small": st.integers(0, 3),
        "maybe": st.integers(0, len(_MAYBE) - 1),
    }
)


def interpreted(function, arguments):
    interpreter = Interpreter()
    result = interpreter.interpret(function, *arguments)
    return result, failed(interpreter)


@cache
def on_symbols(function):
    return interpreted(
        function, [SYMBOLIC[name] for name in inspect.signature(function).parameters]
    )


def check(function, assignment):
    """The interpreter agrees with CPython on these inputs, and on symbols that stand for them."""
    model = z3.Model()
    for name, value in assignment.items():
        variable = z3.Bool(name) if isinstance(value, bool) else z3.Int(name)
        model.update_value(variable, constant(variable, value))
    arguments = [under(model, SYMBOLIC[name]) for name in inspect.signature(function).parameters]
    try:
        expected = repr(function(*arguments))
    except Exception:
        expected = RAISES
    for result, failed in (on_symbols(function), interpreted(function, arguments)):
        assert (RAISES if under(model, failed) else repr(under(model, result))) == expected


def compiled(source):
    """Define the function `sample` so that its source can be found."""
    file, namespace = f"<sample {next(_FILES)}>", {}
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), namespace)
    return namespace["sample"]


def failed(interpreter):
    """Give the condition under which CPython would have raised by now."""
    return any_of(*(condition for condition, _ in interpreter.failures))
