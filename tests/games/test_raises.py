"""A function's `Raises` list names every error that it raises."""

import inspect
from itertools import product

import attrs
import pytest

from hippo_rules import HippoRulesError, hamsters, hopp

LISTED = [
    pytest.param(game, function, id=f"{game.INFO.name}.{name}")
    for game in (hopp, hamsters)
    for name in game.__all__
    if inspect.isfunction(function := getattr(game, name)) and "Raises:" in function.__doc__
]


def arguments(game):
    """Give values of every kind that the functions take, good and bad, and some of no kind."""
    other = hamsters if game is hopp else hopp
    first = game.new_game(2, seed=1)
    action = game.legal_actions(first)[0]
    second, events = game.apply(first, action)
    view = game.view(second, second.to_move)
    impossible = attrs.evolve(view, withdrawn=(second.to_move,))
    own = [first, second, game.withdraw(first, 0).state, view, impossible, action, *events]
    return [*own, other.new_game(2), hamsters.Pad(8, 8), "x", None, 0, 99]


@pytest.mark.parametrize(("game", "function"), LISTED)
def test_a_raises_list_is_complete_and_has_nothing_spare(game, function):
    parameters = inspect.signature(function).parameters.values()
    needed = sum(parameter.default is parameter.empty for parameter in parameters)
    raised = set()
    for given in product(arguments(game), repeat=needed):
        try:
            function(*given)
        except HippoRulesError as error:
            raised.add(type(error).__name__)
    lines = inspect.getdoc(function).partition("Raises:\n")[2].splitlines()
    assert raised == {line.split(":")[0].strip() for line in lines if line[4] != " "}
