"""Cases that the quick tests missed until a mutant survived them."""

import attrs
import pytest

from hippo_rules import IllegalAction, InvalidFormat, hamsters, hopp
from tests.boards import legal, play, pond

BESIDE_A_STEAL = """A steal #
                    # #     #
                    # .     B"""


def test_a_gap_has_no_card_to_read():
    with pytest.raises(AssertionError, match=r"^only a finished game has a gap$"):
        hopp.rules.card_on((1, None, 2), 1)


def test_what_is_no_action_is_quoted_in_the_error(game):
    with pytest.raises(InvalidFormat, match=r"got 'jump'$"):
        game.explain(game.new_game(2, seed=0), "jump")


def test_a_refused_action_carries_its_violation():
    state = hamsters.new_game(2, seed=0)
    with pytest.raises(IllegalAction) as refusal:
        hamsters.apply(state, hamsters.Leave())
    assert refusal.value.violation == hamsters.explain(state, hamsters.Leave())


def test_a_thiefs_own_flowers_are_no_target():
    state, events = play(pond(BESIDE_A_STEAL, carried=[1, 0]), "move b1")
    assert hamsters.ChoiceLapsed(0, hamsters.Tile.STEAL) in events
    assert state.phase == "turn"


def test_peeks_are_offered_beside_moves():
    state = pond(BESIDE_A_STEAL, carried=[2, 0])
    assert legal(state) == ["move b1", "peek b1", "peek b3", "leave"]


def test_the_seed_deals_the_later_rounds_too():
    def second_pond(seed):
        state = attrs.evolve(pond(BESIDE_A_STEAL), seed=seed)
        return play(state, "leave", "leave")[0].pond

    assert second_pond(1) == second_pond(1) != second_pond(2)
