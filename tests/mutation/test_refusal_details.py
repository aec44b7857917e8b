"""What the refusals say, where the quick tests missed it until a mutant survived them."""

import attrs
import pytest

from hippo_rules import InvalidFormat, hamsters, hopp


def test_what_is_no_action_is_refused_in_the_games_name(game):
    with pytest.raises(InvalidFormat, match=f"expected an action of {game.INFO.name}, got 7"):
        game.explain(game.new_game(2, seed=0), 7)


@pytest.mark.parametrize("taken", [{"discarded": (2,)}, {"penalties": ((), (2,))}])
def test_a_card_that_was_taken_cannot_turn_up_again(taken):
    options = hopp.Options(deck=[1, 1, 1, 2], circle_size=3)
    state = hopp.apply(hopp.new_game(2, options=options, physical=True), hopp.PlaceBird(0)).state
    assert hopp.explain(state, hopp.Reveal(0, 2)) is None
    violation = hopp.explain(attrs.evolve(state, pile=(), **taken), hopp.Reveal(0, 2))
    assert (violation.code, violation.details) == ("none-left", {"value": 2, "count": 1})


def after_a_named_peek():
    """Seat 0 stands on b1, has named the tile on c1 in a peek, and is to move again."""
    state = hamsters.new_game(2, physical=True)
    for text in ["move b1 = lookout", "peek c1 = lotus", "end", "move a5 = blank", "end"]:
        state = hamsters.apply(state, hamsters.parse_action(text)).state
    return state


@pytest.mark.parametrize("text", ["move c1", "move c1 = lotus"])
def test_a_tile_named_in_ones_own_peek_needs_no_other_name(text):
    assert hamsters.explain(after_a_named_peek(), hamsters.parse_action(text)) is None


@pytest.mark.parametrize(("physical", "code"), [(True, "none-left"), (False, "not-physical")])
def test_the_name_in_a_peek_is_checked(physical, code):
    options = hamsters.Options(deck={"lookout": 30}, hippos_per_round=(0,))
    state = hamsters.new_game(2, seed=None, options=options, physical=physical)
    state = hamsters.apply(state, hamsters.parse_action("move a1" + " = lookout" * physical)).state
    assert hamsters.explain(state, hamsters.parse_action("peek c3 = hippo")).code == code


def test_a_tile_that_has_run_out_is_refused_with_its_number_in_the_deck():
    options = hamsters.Options(deck={"lotus": 1, "blank": 29})
    state = hamsters.new_game(2, options=options, physical=True)
    state = hamsters.apply(state, hamsters.parse_action("move a1 = lotus")).state
    violation = hamsters.explain(state, hamsters.parse_action("move a2 = lotus"))
    assert (violation.code, violation.details) == ("none-left", {"tile": "lotus", "count": 1})
