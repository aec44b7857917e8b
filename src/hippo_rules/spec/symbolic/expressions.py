"""The value of an expression, and the names that it can see."""

import ast
import inspect
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from types import FunctionType, MemberDescriptorType, MethodDescriptorType
from typing import Any

import attrs

from hippo_rules.spec.symbolic import operators, sequences, values
from hippo_rules.spec.symbolic.logic import all_of, negation
from hippo_rules.spec.symbolic.run import Run, few
from hippo_rules.spec.symbolic.values import Guarded, Items, Stream, Unsupported, Value
from hippo_rules.spec.terms import Bool

Names = Mapping[str, Value]

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: operator.pow,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.UAdd: operator.add,
    ast.USub: operator.sub,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
UNBOUND = values.Opaque("a variable that has no value")
_READ_ONLY = {"count", "index", "get", "items", "keys", "values", "isdisjoint"}


@attrs.define(eq=False)
class Scope:
    """The variables of a call or a comprehension. `names` is replaced, and never changed."""

    run: Run
    names: Names
    outer: Callable[[str], Value]

    def read(self, name: str) -> Value:
        """Give the value of a name."""
        if name not in self.names:
            return self.outer(name)
        value = self.names[name]
        if all(option is not UNBOUND for _, option in values.options(value)):
            return value
        unbound = f"UnboundLocalError: {name}"
        return self.run.each(value, lambda one: self.run.fail(unbound) if one is UNBOUND else one)

    def assign(self, target: ast.expr, value: Value) -> None:
        """Bind a name, or a tuple of targets."""
        if isinstance(target, ast.Name):
            self.names = {**self.names, target.id: value}
        elif isinstance(target, ast.Tuple | ast.List):
            parts = sequences.exactly(self.run, value, len(target.elts))
            for inner, part in zip(target.elts, parts, strict=True):
                self.assign(inner, part)
        else:
            raise Unsupported(f"an assignment to {ast.unparse(target)}")

    def join(self, paths: Sequence[tuple[Bool, Names]]) -> None:
        """Go on with the variables of whichever path was taken."""
        known = dict.fromkeys(name for _, names in paths for name in names)
        held = {n: [(guard, names.get(n, UNBOUND)) for guard, names in paths] for n in known}
        self.names = {name: values.choose(candidates) for name, candidates in held.items()}

    def fork(self, condition: Bool, *sides: Callable[[], Value]) -> list[tuple[Bool, Value, Names]]:
        """Follow the side for a condition and the side against it, from the same variables."""
        start, results = self.names, []
        for guard, side in zip([condition, negation(condition)], sides, strict=True):
            if guard is not False:
                self.names = start
                with self.run.assuming(guard):
                    results.append((guard, side(), self.names))
        return results

    def either(self, condition: Bool, *sides: Callable[[], Value]) -> Value:
        """Give the value of a conditional expression."""
        results = self.fork(condition, *sides)
        self.join([(guard, names) for guard, _, names in results])
        return values.choose((guard, value) for guard, value, _ in results)

    def test(self, node: ast.expr) -> Bool:
        """Give the truth of an expression, without merging the operands of `and` and `or`."""
        if isinstance(node, ast.BoolOp):
            return operators.truth(self.run, self._lazily(node.op, node.values, self.test))
        return operators.truth(self.run, self.value(node))

    def value(self, node: ast.expr) -> Value:
        """Evaluate an expression."""
        run = self.run
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.read(name)
            case ast.NamedExpr(target, source):
                self.assign(target, self.value(source))
                return self.names[target.id]
            case ast.Attribute(owner, name):
                return attribute(run, self.value(owner), name)
            case ast.Subscript(collection, index):
                return operators.subscript(run, self.value(collection), self.value(index))
            case ast.Slice(lower, upper, step):
                if few(bounds := [part and self.value(part) for part in (lower, upper, step)]):
                    return run.natively(slice, *bounds)
            case ast.UnaryOp(ast.Not(), operand):
                return negation(self.test(operand))
            case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
                return operators.binary(run, OPERATORS[type(sign)], 0, self.value(operand))
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                apply = OPERATORS[type(op)]
                return operators.binary(run, apply, self.value(left), self.value(right))
            case ast.BoolOp(op, operands):
                return self._lazily(op, operands, self.value)
            case ast.Compare(left, [op], [right]):
                return self._compare(self.value(left), op, self.value(right))
            case ast.IfExp(test, then, otherwise):
                sides = partial(self.value, then), partial(self.value, otherwise)
                return self.either(self.test(test), *sides)
            case ast.Tuple(elements):
                return values.simplest(self._display(elements))
            case ast.List(elements):
                return run.new_list(self._display(elements))
            case ast.ListComp():
                return run.call(list, self._comprehension(node))
            case ast.Call():
                return self._call(node)
        raise Unsupported(f"the expression {ast.unparse(node)}")

    def _lazily(self, op: ast.boolop, operands: list[ast.expr], evaluate: Any) -> Value:
        first = evaluate(operands[0])
        if len(operands) == 1:
            return first
        true = operators.truth(self.run, first)
        goes_on = true if isinstance(op, ast.And) else negation(true)
        return self.either(goes_on, lambda: self._lazily(op, operands[1:], evaluate), lambda: first)

    def _compare(self, left: Value, op: ast.cmpop, right: Value) -> Bool:
        match op:
            case ast.Eq() | ast.NotEq():
                result = operators.equal(self.run, left, right)
            case ast.Is() | ast.IsNot():
                result = operators.identical(self.run, left, right)
            case ast.In() | ast.NotIn():
                result = operators.contains(self.run, right, left)
            case order:
                ordered = operators.binary(self.run, OPERATORS[type(order)], left, right)
                result = operators.truth(self.run, ordered)
        return negation(result) if isinstance(op, ast.NotEq | ast.IsNot | ast.NotIn) else result

    def _display(self, elements: list[ast.expr]) -> Items:
        parts = [
            sequences.collected(self.run, self.value(element.value))
            if isinstance(element, ast.Starred)
            else values.items_of(tuple, [(True, self.value(element))])
            for element in elements
        ]
        return parts[0] if len(parts) == 1 else sequences.joined(*parts)

    def _comprehension(self, node: ast.GeneratorExp | ast.ListComp) -> Stream:
        if len(node.generators) > 1:
            raise Unsupported("a comprehension with several loops")
        source = sequences.entries(self.run, self.value(node.generators[0].iter))
        for part in ast.walk(node):
            if isinstance(part, ast.NamedExpr):
                outside = values.Opaque(f"{part.target.id} outside its comprehension")
                self.assign(part.target, outside)
        return Stream(self._generate(node.elt, node.generators[0], source))

    def _generate(
        self, element: ast.expr, loop: ast.comprehension, found: Iterator[Guarded]
    ) -> Iterator[Guarded]:
        # No condition stays on the path across a `yield`: the reader adds its own meanwhile.
        for guard, item in found:
            scope = Scope(self.run, {}, self.read)
            with self.run.assuming(guard):
                scope.assign(loop.target, item)
                for test in loop.ifs:
                    guard = guard is not False and all_of(guard, scope.test(test))
                    self.run.path.append(guard)
                if guard is False:
                    continue
                result = scope.value(element)
            yield guard, result

    def _call(self, node: ast.Call) -> Value:
        match self.value(node.func), node.args:
            # Only these read a generator at once, so that its variables cannot change meanwhile.
            case function, [ast.GeneratorExp() as loop] if function in (any, sum, tuple):
                arguments = values.items_of(tuple, [(True, self._comprehension(loop))])
            case function, given:
                arguments = self._display(given)
        if any(guard is not True for guard, _ in arguments.entries):
            raise Unsupported("a call with a symbolic number of arguments")
        keywords = {keyword.arg or "": self.value(keyword.value) for keyword in node.keywords}
        if "" in keywords:
            raise Unsupported("a call with `**`")
        return self.run.call(function, *(x for _, x in arguments.entries), **keywords)


def attribute(run: Run, value: Value, name: str) -> Value:
    """Give `value.name`."""

    def read(owner: Value) -> Value:
        if isinstance(owner, list | dict | set) and name not in _READ_ONLY:
            raise Unsupported(f"`{name}` of a {type(owner).__name__} that others may share")
        if values.is_plain(owner):
            return run.natively(getattr, owner, name)
        kind = values.type_of(owner)
        if name in (fields := getattr(kind, "_fields", ())):
            return sequences.item_at(run, values.as_items(owner), fields.index(name))
        match found := inspect.getattr_static(kind, name, None):
            case MemberDescriptorType() | None if isinstance(owner, values.Record):
                return operators.field(owner, name)
            case property():
                return run.call(found.fget, owner)
            case FunctionType() | MethodDescriptorType():
                return values.Function(partial(run.call, found, owner))
        raise Unsupported(f"the attribute {name} of a symbolic {kind.__name__}")

    return run.each(value, read)
