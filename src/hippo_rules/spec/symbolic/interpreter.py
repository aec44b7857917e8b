"""Calls: which are left to CPython, which have a model, and which are read from their source."""

import ast
import builtins
import inspect
import linecache
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from functools import cache, partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.expressions import UNBOUND, Scope
from hippo_rules.spec.symbolic.library import FUNCTIONS
from hippo_rules.spec.symbolic.run import Run, few
from hippo_rules.spec.symbolic.statements import Body
from hippo_rules.spec.symbolic.values import Function, Unsupported, Value

Stub = Callable[..., Value]
"""Takes the interpreter, and then the arguments of the function that it stands for."""

CACHE = type(cache(len))


class Interpreter(Run):
    """Runs functions on symbolic values.

    Attributes:
        stubs: What stands in for some functions.
        bound: How often a `while` loop may go round, and a function call itself. Going further
            counts as a failure, so a bound that is too low cannot hide anything.
    """

    def __init__(self, bound: int = 8) -> None:
        super().__init__()
        self.stubs: dict[Any, Stub] = {}
        self.bound = bound
        self._active: Counter[CodeType] = Counter()

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        """Give the result of calling anything.

        Raises:
            Unsupported: With the file and line that the interpreter cannot follow.
        """
        if isinstance(function, Function):
            return function.call(*arguments, **keywords)
        if isinstance(function, Hashable) and (model := self._model_of(function)):
            try:
                signature_of(model).bind(self, *arguments, **keywords)
            except TypeError:
                return self._natively(function, arguments, keywords)
            return model(self, *arguments, **keywords)
        given = [*arguments, *keywords.values()]
        if not _may_run_natively(function, given):
            if isinstance(function, FunctionType):
                return self.interpret(function, *arguments, **keywords)
            if isinstance(function, CACHE):
                values.as_key(values.tuple_of(given))
                return self.call(function.__wrapped__, *arguments, **keywords)
        return self._natively(function, arguments, keywords)

    def interpret(self, function: Any, /, *arguments: Value, **keywords: Value) -> Value:
        """Read a function's source and run it, even if it has a stub."""
        code, caller = function.__code__, self.place
        if self._active[code] > self.bound:
            return self.fail(f"{function.__name__} calls itself more than {self.bound} times")
        variables = dict.fromkeys([*code.co_varnames, *code.co_cellvars], UNBOUND)
        names = {**variables, **_bind(function, arguments, keywords)}
        scope = Scope(self, names, partial(_outer_name, function))
        linecache.lazycache(code.co_filename, function.__globals__)  # The file may be in a zip.
        self._active[code] += 1
        try:
            result = Body(scope, code.co_filename, self.bound).result(statements_of(code))
        except Unsupported as error:
            raise error if error.place else Unsupported(error.what, self.place) from None
        self._active[code] -= 1
        self.place = caller
        return result

    def _model_of(self, function: Value) -> Stub | None:
        return self.stubs.get(function) or FUNCTIONS.get(function)

    def _natively(
        self, function: Any, arguments: tuple[Value, ...], keywords: Mapping[str, Value]
    ) -> Value:
        everything = [*arguments, *keywords.values()]
        if not _may_run_natively(function, everything):
            raise Unsupported(f"this call of {getattr(function, '__qualname__', function)}")

        def plainly(*given: object) -> object:
            named = zip(keywords, given[len(arguments) :], strict=True)
            return function(*given[: len(arguments)], **dict(named))

        return self.natively(plainly, *everything)


def _may_run_natively(function: Value, given: list[Value]) -> bool:
    """CPython is run whether or not the path is taken, so it gets nothing that it could change."""
    owner = function.__self__ if isinstance(function, MethodType) else None
    return few([function, *given]) and all(map(values.is_immutable, [owner, *given]))


@cache
def statements_of(code: CodeType) -> list[ast.stmt]:
    """Parse a function's body from the file that it was loaded from."""
    if code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        raise Unsupported(f"{code.co_name}, which yields or awaits")
    lines = linecache.getlines(code.co_filename)
    found = [
        node
        for node in ast.walk(_parsed("".join(lines)))
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
    ]
    if len(found) != 1:
        raise Unsupported(f"{code.co_name}, whose source cannot be found")
    body = found[0].body
    return body if isinstance(body, list) else [ast.copy_location(ast.Return(body), body)]


_parsed = cache(ast.parse)
signature_of = cache(partial(inspect.signature, follow_wrapped=False))


def _bind(
    function: Any, arguments: tuple[Value, ...], keywords: Mapping[str, Value]
) -> dict[str, Value]:
    signature = signature_of(function)
    try:
        bound = signature.bind(*arguments, **keywords)
    except TypeError as error:
        raise Unsupported(f"a call that does not fit {function.__name__}: {error}") from None
    bound.apply_defaults()
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            bound.arguments[name] = values.tuple_of(bound.arguments[name])
        elif parameter.kind is parameter.VAR_KEYWORD:
            raise Unsupported(f"{function.__name__}, which takes `**{name}`")
    return bound.arguments


def _outer_name(function: FunctionType, name: str) -> Value:
    free = function.__code__.co_freevars
    if name in free and function.__closure__:
        return function.__closure__[free.index(name)].cell_contents
    for namespace in (function.__globals__, vars(builtins)):
        if name in namespace:
            return namespace[name]
    raise Unsupported(f"the undefined name {name}")
