"""At a real table, a name is checked only against what its seat may see."""

import random

import attrs
import pytest

from hippo_rules import hamsters
from hippo_rules.hamsters import Move, Peek, Tile


def played(*moves, players=2, **options):
    state = hamsters.new_game(players, physical=True, options=hamsters.Options(**options))
    for move in moves:
        state = hamsters.apply(state, hamsters.parse_action(move)).state
        hamsters.check_state(state)
    return state


def names(state):
    return {str(pad): tile for pad in state.face_down if (tile := state.pond[pad.row][pad.column])}


A_PEEK = ("move a1 = lookout", "peek e1 = hippo", "end")


@pytest.mark.parametrize("move", ["move a5 = hippo", "move e1 = lotus", "move e1 = hippo"])
def test_a_move_goes_as_if_the_other_seats_peek_had_no_name(move):
    unnamed = ("move a1 = lookout", "peek e1", "end")
    assert played(*A_PEEK, move, hippos_to_end_round=2) == played(
        *unnamed, move, hippos_to_end_round=2
    )


@pytest.mark.parametrize(
    ("peek", "left"),
    [
        ("peek e1 = lotus", {"e1": "lotus"}),
        ("peek e1 = hippo", {"e1": "hippo"}),
        ("peek e1", {"e1": "hippo"}),
        ("peek c3 = hippo", {"c3": "hippo"}),
        ("peek c3 = lotus", {"e1": "hippo", "c3": "lotus"}),
    ],
)
def test_the_newer_of_two_peeks_counts(peek, left):
    assert names(played(*A_PEEK, "move a5 = lookout", peek)) == left


def test_a_name_overrules_one_peek_and_never_its_own_seats():
    deck = {"deck": {"lookout": 30}, "hippos_per_round": (3,), "moves_per_turn": 3}
    first = ("move a1 = lookout", "peek d1 = hippo", "move b1 = lookout", "peek e1 = hippo", "end")
    second = ("move a5 = lookout", "peek c1 = hippo", "move b5 = lookout", "peek c3 = hippo")
    assert names(played(*first, *second, **deck)) == dict.fromkeys(["c1", "e1", "c3"], "hippo")


@pytest.mark.parametrize("seed", range(4))
def test_the_movers_view_decides_every_refusal_whatever_is_named(seed):
    deck = {"lookout": 6, "lotus": 2, "blank": 1}
    state, chooser = played(players=3, deck=deck, pond_size=3), random.Random(seed)
    while state.to_move is not None and state.step < 30:
        view, actions = hamsters.view(state, state.to_move), hamsters.legal_actions(state)
        naming = [action for action in actions if isinstance(action, Move | Peek)]
        tiles = Tile.LOOKOUT, Tile.LOTUS, Tile.BLANK, Tile.HIPPO
        tried = [*actions, *(attrs.evolve(it, tile=tile) for it in naming for tile in tiles)]
        refusals = {action: hamsters.explain(state, action) for action in tried}
        assert refusals == {action: hamsters.explain(view, action) for action in tried}
        state = hamsters.apply(state, chooser.choice([a for a in tried if not refusals[a]])).state
        hamsters.check_state(state)
