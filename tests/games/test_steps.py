"""The calculations that the steps call, and the previews that bots and adapters ask for."""

import attrs
import pytest

from hippo_rules import hamsters, hopp
from hippo_rules.hamsters import Phase, rules
from hippo_rules.hamsters.queries import hippo_would_end_round, longest_round
from hippo_rules.hopp.queries import hop_points, longest_game
from tests.boards import pond
from tests.playing import random_game

TABLE = pond("A . .*\n. . .\n. . B", carried=[0, 1])


def test_only_a_tiles_choice_can_have_a_target():
    table = TABLE.hamsters, 1, TABLE.flowers, TABLE.face_down
    choices = [phase for phase in Phase if rules.has_target(phase, *table)]
    assert choices == [Phase.SPRING, Phase.SHIFT, Phase.LOOKOUT]


@pytest.mark.parametrize("seed", range(8))
def test_a_hop_is_previewed_as_it_is_played(seed):
    steps = list(random_game(hopp, 3, seed, hopp.Options(reuse_cap=1)))
    for before, action, (after, events) in steps[1:]:
        reused = isinstance(action, hopp.ReusePenalty)
        down = before.face_down - ([] if reused else [action.slot])
        won = after.points[before.to_move] - before.points[before.to_move]
        caught = hopp.BirdCaught in map(type, events)
        assert hop_points(down, events[1].path, reused, before.options) == (None if caught else won)
    assert len(steps) <= longest_game(hopp.Options()) == 201


@pytest.mark.parametrize("needed", [1, 2])
def test_a_hippo_is_previewed_as_it_is_played(needed):
    state = pond("A hippo .\n. . .\n. . B", hippos_to_end_round=needed)
    after, _ = hamsters.apply(state, hamsters.parse_action("move b1"))
    assert hippo_would_end_round(state) == (after.round == 2) == (needed == 1)


def test_the_bounds_on_a_game_of_hamsters():
    options = hamsters.Options()
    assert (longest_round(options, 2), rules.last_round(options)) == (3 * 25 + 2 + 42, None)
    assert longest_round(attrs.evolve(options, peek_cost=None), 5) == 3 * 49 + 5
    assert rules.last_round(attrs.evolve(options, tie_break_limit=3)) == 7


def test_a_view_has_the_scores_as_they_stand(game):
    *_, (_, _, (state, events)) = random_game(game, 3, 1)
    assert game.view(game.new_game(3), None).scores == (0, 0, 0)
    assert game.view(state, None).scores == events[-1].outcome.scores != (0, 0, 0)
