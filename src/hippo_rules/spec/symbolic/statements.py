"""Running a function's body: every way out of a statement, each with its condition."""

import ast
import operator
from collections.abc import Callable, Iterable
from functools import partial

import attrs

from hippo_rules.spec.symbolic import sequences, values
from hippo_rules.spec.symbolic.expressions import OPERATORS, Names, Scope
from hippo_rules.spec.symbolic.logic import all_of, any_of, negation
from hippo_rules.spec.symbolic.operators import binary, equal, holds
from hippo_rules.spec.symbolic.values import List, Unsupported, Value, choose, merge
from hippo_rules.spec.terms import Bool


@attrs.frozen(eq=False)
class Exit:
    """If `guard` holds, a statement returns or goes onward, with these variables.

    Raising is no exit: the run notes it as a failure.
    """

    returns: bool
    guard: Bool
    names: Names
    value: Value = None


Part = Callable[[], list[Exit]]


@attrs.frozen
class Body:
    """One call of a function from `file`, whose `while` loops may go round `bound` times."""

    scope: Scope
    file: str
    bound: int

    def result(self, statements: list[ast.stmt]) -> Value:
        """Run the statements, and give what they return."""
        return choose((end.guard, end.value) for end in self._block(statements))

    def _onward(self) -> list[Exit]:
        return [Exit(False, True, self.scope.names)]

    def _block(self, statements: list[ast.stmt]) -> list[Exit]:
        return self._in_turn(partial(self._statement, statement) for statement in statements)

    def _in_turn(self, parts: Iterable[Part]) -> list[Exit]:
        """Run the parts in order, each on the paths that went onward from the one before."""
        run, left = self.scope.run, []
        alive: Bool = True
        with run.assuming():
            for part in parts:
                exits = part()
                onward = [(end.guard, end.names) for end in exits if not end.returns]
                left += _under(alive, (end for end in exits if end.returns))
                if not onward:
                    return left
                self.scope.join(onward)
                if len(onward) < len(exits):
                    run.path.append(any_of(*(guard for guard, _ in onward)))
                    alive = all_of(alive, run.path[-1])
        return left + _under(alive, self._onward())

    def _branch(self, condition: Bool, then: Part, otherwise: Part) -> list[Exit]:
        sides = self.scope.fork(condition, then, otherwise)
        return [end for guard, exits, _ in sides for end in _under(guard, exits)]

    def _statement(self, node: ast.stmt) -> list[Exit]:
        scope, run = self.scope, self.scope.run
        run.place = f"{self.file}:{node.lineno}"
        match node:
            case ast.Return(result):
                value = result and scope.value(result)
                return [Exit(True, True, scope.names, value)]
            case ast.Raise(ast.expr() as error):
                run.raises(ast.unparse(error), partial(scope.value, error))
                return []
            case ast.If(test, then, otherwise):
                sides = partial(self._block, then), partial(self._block, otherwise)
                return self._branch(scope.test(test), *sides)
            case ast.Match(subject, cases):
                return self._match(scope.value(subject), cases)
            case ast.For(iter=source, orelse=[]):
                items = sequences.entries(run, scope.value(source))
                return self._in_turn(partial(self._lap, node, *entry) for entry in items)
            case ast.While(orelse=[]):
                return self._while(node, self.bound)
            case ast.Assert(test):
                run.fail("AssertionError", negation(scope.test(test)))
            case ast.Expr(source):
                scope.value(source)
            case ast.Assign([ast.Subscript(target, index)], source):
                item, found, at = scope.value(source), scope.value(target), scope.value(index)
                run.each(found, lambda one: self._put(one, at, item))
            case ast.Assign([target], source) | ast.AnnAssign(target, _, ast.expr() as source):
                scope.assign(target, scope.value(source))
            case ast.AugAssign(ast.Name(name) as target, op, source) if type(op) in OPERATORS:
                old, more = scope.read(name), scope.value(source)
                scope.assign(target, self._augmented(OPERATORS[type(op)], old, more))
            case _:
                raise Unsupported(f"the statement {ast.unparse(node).splitlines()[0]}")
        return self._onward()

    def _put(self, target: Value, index: Value, item: Value) -> None:
        is_slice = self.scope.run.call(isinstance, index, slice)
        if not isinstance(target, List) or is_slice is not False:
            raise Unsupported("an assignment to anything but one item of the function's own list")
        old = sequences.packed(target.items)
        hits = zip(sequences.hits(self.scope.run, old, index), old.entries, strict=True)
        new = [(guard, merge(hit, item, was)) for hit, (guard, was) in hits]
        self.scope.run.change(target, values.items_of(list, new, old.length))

    def _augmented(self, apply: Callable[..., Value], old: Value, more: Value) -> Value:
        run = self.scope.run
        if isinstance(old, List) and apply is operator.add:
            run.call(list.extend, old, more)
            return old
        in_place = f"__i{apply.__name__.rstrip('_')}__"
        if holds(run, old, lambda one: hasattr(values.type_of(one), in_place)) is not False:
            raise Unsupported("this change in place")
        return binary(run, apply, old, more)

    def _lap(self, loop: ast.For, present: Bool, item: Value) -> list[Exit]:
        def body() -> list[Exit]:
            self.scope.assign(loop.target, item)
            return self._block(loop.body)

        return self._branch(present, body, self._onward)

    def _while(self, loop: ast.While, laps: int) -> list[Exit]:
        def body() -> list[Exit]:
            if not laps:
                self.scope.run.fail(f"the loop goes round more than {self.bound} times")
                return []
            parts = partial(self._block, loop.body), partial(self._while, loop, laps - 1)
            return self._in_turn(parts)

        return self._branch(self.scope.test(loop.test), body, self._onward)

    def _match(self, subject: Value, cases: list[ast.match_case]) -> list[Exit]:
        if not cases:
            return self._onward()
        case, *later = cases
        if case.guard:
            raise Unsupported("a case with a guard")
        sides = partial(self._block, case.body), partial(self._match, subject, later)
        return self._branch(self._fits(case.pattern, subject), *sides)

    def _fits(self, pattern: ast.pattern, subject: Value) -> Bool:
        match pattern:
            case ast.MatchValue(value):
                return equal(self.scope.run, subject, self.scope.value(value))
            case ast.MatchOr(alternatives):
                return any_of(*(self._fits(alternative, subject) for alternative in alternatives))
            case ast.MatchAs(name=None):
                return True
        raise Unsupported(f"the pattern {ast.unparse(pattern)}")


def _under(condition: Bool, exits: Iterable[Exit]) -> list[Exit]:
    return [attrs.evolve(end, guard=all_of(condition, end.guard)) for end in exits]
