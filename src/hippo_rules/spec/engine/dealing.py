"""Running `new_game` in either game, with any seed and with or without options."""

from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

import z3

from hippo_rules.core import chance, checks
from hippo_rules.core.shapes import Between, shape_of
from hippo_rules.spec.engine.inspection import Inspection
from hippo_rules.spec.symbolic.interpreter import Stub
from hippo_rules.spec.symbolic.values import Bits, List, Value, tuple_of

ANY_SEED = Bits([*z3.BoolVector("seed", 256), False])


def new_games(run: Inspection, game: Any, options: Value, **arranged: Value) -> Iterator[Value]:
    """Yield the new game for options that are given, and for the same ones as the defaults."""
    run.inputs["seed"] = ANY_SEED
    run.require("the default options", repr(game.dealing.DEFAULT_OPTIONS) == repr(game.Options()))
    yield run.call(game.new_game, len(run.seats), seed=ANY_SEED, options=options, **arranged)
    with patch.object(game.dealing, "DEFAULT_OPTIONS", options):
        state = run.call(game.new_game, len(run.seats), seed=ANY_SEED, **arranged)
    yield state


def _conform(run: Inspection, value: Value, annotation: Any, field: Value) -> Value:
    """Give a value that is of the right form already. Only a list has to become a tuple."""
    if value is ANY_SEED:
        run.require("the range of seeds", shape_of(annotation).bounds == Between(0, 2**256 - 1))
    return run.call(tuple, value) if isinstance(value, List) else value


STAND_INS: dict[Any, Stub] = {
    checks.conform: _conform,
    chance.label: lambda run, *parts: tuple_of(parts),
}
