"""The models cover exactly the options and the numbers of players that the engines accept."""

import pytest
import z3

from hippo_rules import InvalidSetup, hamsters, hopp
from hippo_rules.core.shapes import shapes_of
from hippo_rules.spec.hamsters.conditions import deck_allows
from hippo_rules.spec.hamsters.variables import TIE_BREAK, UNSET, Size
from hippo_rules.spec.index import THEORIES
from hippo_rules.spec.solver import solve
from hippo_rules.spec.terms import between, every, same, some, total

SIZES = {"deck", "circle_size", "pond_size"}


def starts(game, players, **options):
    try:
        game.new_game(players, seed=0, options=game.Options(**options))
    except InvalidSetup:
        return False
    return True


def engine_accepts(game, o):
    """Say of a model's options what the engine's annotations and `new_game` say."""
    seatings = [(n, first) for n in range(9) for first in range(-1, 9)]
    facts = [
        some(
            z3.And(o.players == players, o.first_seat == first)
            for players, first in seatings
            if starts(game, players, first_seat=first)
        )
    ]
    for name, shape in shapes_of(game.Options).items():
        if shape.bounds and name not in SIZES:
            variable = getattr(o, "rounds" if name == "hippos_per_round" else name)
            in_bounds = between(shape.bounds.low, variable, shape.bounds.high)
            facts.append(z3.Or(in_bounds, shape.optional and variable == UNSET))
    return every(facts)


def step_of(game):
    theory = THEORIES[game.INFO.name]
    return theory.model(theory.sizes[0]).step


def test_the_model_accepts_what_the_engine_accepts(game):
    s = step_of(game)
    assert solve(s.accepted != engine_accepts(game, s.options)) is None


def test_one_value_left_out_would_be_noticed():
    s = step_of(hopp)
    narrower = z3.And(s.accepted, s.options.reuse_cap != 4)
    assert solve(narrower != engine_accepts(hopp, s.options)) is not None


def test_the_model_has_every_option(game):
    modelled = set(vars(step_of(game).options))
    assert set(shapes_of(game.Options)) - modelled - SIZES <= {"hippos_per_round"}


def test_the_model_has_every_kind_of_tie_break():
    names = [TIE_BREAK.constructor(n).name() for n in range(TIE_BREAK.num_constructors())]
    assert names == list(shapes_of(hamsters.Options)["tie_break"].choices)


@pytest.mark.parametrize(
    ("blanks", "hippos"), [(9, 0), (8, 0), (8, 1), (1000, 100), (1001, 0), (9, 101), (10, -1)]
)
def test_the_model_accepts_the_decks_that_the_engine_accepts(blanks, hippos):
    s = THEORIES["hamsters"].model(Size(3)).step
    o, given = s.options, {"deck": {"blank": blanks}, "hippos_per_round": (hippos,)}
    deck = z3.And(
        o.deck[0] == blanks, total(o.deck) == blanks, o.rounds == 1, same(o.hippos, hippos)
    )
    in_the_model = solve(deck, deck_allows(s, s.before.tiles, 1)) is not None
    assert in_the_model == starts(hamsters, 2, pond_size=3, **given)
