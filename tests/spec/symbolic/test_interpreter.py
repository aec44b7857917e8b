"""The interpreter against CPython: on plain inputs, and on symbolic ones under a model."""

import importlib.util
import inspect
import zipfile
import zipimport

import pytest
import z3
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from hippo_rules.spec.symbolic.interpreter import Interpreter
from hippo_rules.spec.symbolic.values import Opaque, Record, Unsupported
from tests.spec.symbolic import inexact, samples
from tests.spec.symbolic.harness import (
    SYMBOLIC,
    Point,
    assignments,
    check,
    compiled,
    failed,
    on_symbols,
)

SAMPLES = [
    function
    for name, function in inspect.getmembers(samples, inspect.isfunction)
    if function.__module__ == samples.__name__ and not name.startswith("_")
]
HEAD = "def sample(n, flag, small, maybe, bits, bag, row):\n"


def forms(templates, **parts):
    """Fill one of the templates, each field from the strategy named by its first letter."""

    def filled(template):
        names = [name for letter in parts for name in (letter, f"{letter}2")]
        used = {name: parts[name[0]] for name in names if f"{{{name}}}" in template}
        return st.fixed_dictionaries(used).map(template.format_map)

    return st.sampled_from(templates).flatmap(filled)


def expressions(depth):
    """Give strategies for the source of numbers, conditions and tuples."""
    if depth == 0:
        leaves = ["n small maybe a a bits 0 1 2 -1", "flag maybe t a", "bag row t () (1,2)"]
        return dict(zip("ict", (st.sampled_from(row.split()) for row in leaves), strict=True))
    inner = expressions(depth - 1)
    numbers = "{i} + {i2};{i} - {i2};{i} % 3;-{i};{t}[{i}];len({t});sum({t});min({i}, {i2})"
    numbers += ";max({t});{i} if {c} else {i2};{i} or {i2};{t}.count({i});bits & 1 << small"
    conditions = "{i} < {i2};{i} == {i2};{i} in {t};{t} == {t2};not {c};{c} and {c2};{c} or {c2}"
    conditions += ";any(x > {i} for x in {t});maybe is None"
    tuples = "{t} + {t2};{i}, {i2};*{t}, {i};{t}[1:];{t}[:-1];{t} if {c} else {t2}"
    tuples += ";tuple(x + {i} for x in {t} if x != {i2});tuple(sorted((*bag, small)))"
    return {
        kind: inner[kind] | forms([f"({form})" for form in templates.split(";")], **inner)
        for kind, templates in zip("ict", [numbers, conditions, tuples], strict=True)
    }


def blocks(depth):
    simple = ["a = {i}", "t = {t}", "seen += [{i}]", "seen[{i}] = a", "return {i}, seen"]
    statements = forms([*simple, "assert {c}"], **expressions(2))
    if depth:
        nested = ["if {c}:\n{b}", "if {c}:\n{b}\nelse:\n{b2}", "for a in {t}:\n{b}"]
        statements |= forms(nested, **expressions(1), b=blocks(depth - 1))
    lines = st.lists(statements, min_size=1, max_size=3).map("\n".join)
    return lines.map(lambda text: " " + text.replace("\n", "\n "))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.__name__)
@settings(max_examples=30)
@given(assignments)
def test_samples_run_as_in_cpython(sample, assignment):
    check(sample, assignment)


@settings(max_examples=100)
@given(blocks(2), st.lists(assignments, min_size=3, max_size=3))
def test_random_programs_run_as_in_cpython(body, inputs):
    sample = compiled(f"{HEAD} a, t, seen = 1, bag, [0]\n{body}\n return a, t, seen\n")
    try:
        on_symbols(sample)
    except Unsupported:
        reject()
    for assignment in inputs:
        check(sample, assignment)


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("try: pass\n finally: pass", "the statement try:"),
        ("return {n: 1}", "the expression {n: 1}"),
        ("return n / 2", "the expression n / 2"),
        ("return 5 % n", "mod of these symbolic numbers"),
        ("return str(n)", "this call of str"),
        ("return row is bag", "`is` between two values of type tuple"),
        ("return {*bag}", "the expression {*bag}"),
        ("return [*frozenset((1, 2))]", "the order of a set"),
        ("return n // 2", "floordiv of these symbolic numbers"),
        ("return 0 < n < 2", "the expression 0 < n < 2"),
        ("return max(bag, **n)", "a call with `**`"),
        ("return ~bits", "the expression ~bits"),
        ("for x in bag: break", "the statement break"),
        ("return flag is True", "`is` between two values of type bool"),
        ("return sorted((*bag, maybe))", "sorting what may have no order"),
        ("return n in dict.fromkeys(bag)", "a symbolic search in a dict"),
        ("return sorted(row)", "sorting or hashing"),
        ("return max(row, key=abs)", "this call of max"),
        ("return max(bag, default=0)", "this call of max"),
        ("return next(iter(bag))", "this call of next"),
        ("row.x = 1", "an assignment to row.x"),
        ("'a b'.split().append(n)", "`append` of a list that others may share"),
        ("g = iter(bag); sum(g); sum(g)", "an iterator with two readers"),
        ("xs = [1]; [xs.extend([x]) for x in xs]", "a list that changes while it is read"),
        ("[n := x for x in bag]; return n + 1", "a use of n outside its comprehension"),
        ("return [x for x in bag for y in row]", "a comprehension with several loops"),
        ("late = (x + n for x in row)", "the expression (x + n for x in row)"),
        ("return lambda: n", "the expression lambda: n"),
        ("match n:\n  case int(found): pass", "the pattern int(found)"),
        ("match n:\n  case found: pass", "the pattern found"),
        ("match n:\n  case 1 if flag: pass", "a case with a guard"),
        ("return __import__('itertools').count()", "an iterator that may never end"),
        ("xs = [n]; pairs = zip(xs, row); xs[0] = 9", "a list or an iterator in `zip`"),
        ("zip(iter(bag), ())", "a list or an iterator in `zip`"),
        ("xs = [1]; [xs.extend([x]) for x in (xs if flag else bag)]", "one of several iterables"),
        ("return n == __import__('fractions').Fraction(3)", "the equality of Fraction"),
        ("return bag == dict(a=1).keys()", "the equality of dict_keys"),
        ("return row == __import__('collections').UserList()", "the equality of UserList"),
        ("return n + __import__('re').ASCII", "add of int and RegexFlag"),
        ("return -row", "sub of int and tuple"),
        ("return dict.fromkeys(([n], [n]))", "a key that can change"),
        ("return type(iter(row))", "this use of a Stream"),
        ("flag and __import__('operator').setitem('a'.split(), 0, 1)", "this call of setitem"),
    ],
)
def test_what_has_no_exact_model_is_refused_by_file_and_line(statement, complaint):
    with pytest.raises(Unsupported, match=r"^<sample \d+>:3: the interpreter does not") as refusal:
        on_symbols(compiled(f"{HEAD} n\n {statement}\n"))
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    ("function", "complaint"),
    [
        (inexact.changing_a_plain_list, "an assignment to anything but one item of the function's"),
        (
            inexact.changing_a_nested_list,
            "an assignment to anything but one item of the function's",
        ),
        (inexact.changing_an_object, "an assignment to tally.count"),
        (inexact.changing_through_a_method, "this call of Tally.add"),
        (inexact.a_list_as_a_cache_key, "a key that can change"),
        (inexact.equality_by_a_key, "the equality of Parity"),
        (inexact.equality_of_a_subclass, "the equality of Anything"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_cpython_is_never_left_to_give_a_wrong_answer(function, complaint):
    with pytest.raises(Unsupported, match=complaint):
        on_symbols(function)


def test_the_source_is_found_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as archive:
        archive.writestr("zipped.py", "def doubled(n):\n    return 2 * n\n")
    spec = zipimport.zipimporter(archive.filename).find_spec("zipped")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    result, _ = on_symbols(module.doubled)
    assert z3.Solver().check(result != 2 * SYMBOLIC["n"]) == z3.unsat


def test_a_refusal_names_the_innermost_line():
    with pytest.raises(Unsupported, match=r"harness\.py:\d+: .* Point\.y, which was left out"):
        Interpreter().call(samples.records, Record(Point, {"x": 1}), 0, True)


def test_an_opaque_value_can_only_be_handed_on():
    secret = Opaque("the seed")
    assert Interpreter().call(compiled("def sample(x):\n return [x][0]"), secret) is secret
    for use in ["x is None", "not x", "x == 1", "x.real", "x + 1", "len(x)", "1 in x"]:
        with pytest.raises(Unsupported, match="a use of the seed"):
            Interpreter().call(compiled(f"def sample(x):\n return {use}"), secret)


@pytest.mark.parametrize(
    "body", ["while n > 0:\n  n -= 1", "return n > 0 and sample(n - 1)"], ids=["loop", "recursion"]
)
def test_going_past_the_bound_is_a_failure(body):
    interpreter, n = Interpreter(bound=3), SYMBOLIC["n"]
    interpreter.call(compiled(f"def sample(n):\n {body}"), n)
    assert z3.Solver().check(failed(interpreter) != (n > 3)) == z3.unsat


def test_a_stub_stands_in_for_its_function():
    interpreter = Interpreter()
    interpreter.stubs[samples._scaled] = lambda run, number, *more, by: number + 100
    result = interpreter.call(samples._passed_on, SYMBOLIC["n"])
    assert z3.simplify(result - SYMBOLIC["n"]).as_long() == 100
