"""The stand-in for the constructors that `core.unchecked` generates."""

import re
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from hippo_rules.core.unchecked import GENERATED
from hippo_rules.spec.symbolic import values
from hippo_rules.spec.symbolic.interpreter import signature_of
from hippo_rules.spec.symbolic.run import Run
from hippo_rules.spec.symbolic.values import Unsupported, Value

_ONLY_MOVES = re.compile(
    r"def \w+\([\w=., ]*\):\n    _built = _thawed\(\)\n"
    r"(    _built\.\w+ = \w+( if \w+ is not (None|\.\.\.) else _old\.\w+)?\n)*"
    r"    return _built"
)


def construct(function: Callable[..., Any], run: Run, /, *given: Value, **named: Value) -> Value:
    """Have CPython run a constructor on symbolic values, if its source only moves them."""
    if not _ONLY_MOVES.fullmatch(source := GENERATED[function]):
        raise Unsupported(f"a constructor that does more than move its arguments:\n{source}")
    signature = signature_of(function)
    try:
        arguments = signature.bind(*given, **named).arguments
    except TypeError as error:
        return run.fail(repr(error))
    for name, value in arguments.items():
        default = signature.parameters[name].default
        if any(one is default and guard is not True for guard, one in values.options(value)):
            raise Unsupported(f"a change of {name} that may be {default}, which means no change")

    def build(**old: SimpleNamespace) -> Value:
        built = values.as_record(instance := function(**arguments | old))
        return instance if all(map(values.is_plain, built.fields.values())) else built

    if "_old" not in arguments:
        return build()
    return run.each(given[0], lambda it: build(_old=SimpleNamespace(**values.as_record(it).fields)))
