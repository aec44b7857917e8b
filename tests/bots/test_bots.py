"""What holds for every bot."""

import os
import pickle
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hippo_rules import InvalidSetup, bots, hamsters, hopp, testing
from tests.playing import random_game

QUICK = ["random", "greedy", "greedy:memory=0.5", "search:iterations=4"]


def whole_game(game, name, seed):
    bot, state, actions = bots.create(name, game, seed=seed), game.new_game(2, seed=0), []
    while state.to_move is not None:
        actions.append(bot.choose(game.view(state, state.to_move, recall=True)))
        state = game.apply(state, actions[-1]).state
    return " ".join(map(str, actions))


@pytest.mark.parametrize("name", QUICK)
class TestEveryBot:
    @given(data=st.data(), recall=st.booleans(), withdrawals=st.booleans())
    def test_it_plays_legally_under_any_house_rules(self, game, name, data, recall, withdrawals):
        match = data.draw(testing.matches(game, withdrawals=withdrawals))
        for step in range(0, match.step + 1, 1 + match.step // 6):
            state = match.state_at(step)
            if state.to_move is not None:
                view = game.view(state, state.to_move, recall=recall)
                assert bots.create(name, game, seed=step).choose(view) in view.legal_actions

    def test_it_repeats_for_a_seed_and_only_then(self, game, name):
        assert whole_game(game, name, 1) == whole_game(game, name, 1) != whole_game(game, name, 2)

    def test_a_pickled_bot_goes_on_as_the_original(self, game, name):
        bot, view = bots.create(name, game, seed=0), game.view(game.new_game(2, seed=0), 0)
        bot.choose(view)
        copy = pickle.loads(pickle.dumps(bot))
        assert [copy.choose(view) for _ in range(8)] == [bot.choose(view) for _ in range(8)]

    def test_it_takes_only_the_view_of_the_seat_to_move(self, game, name):
        bot, state = bots.create(name, game), game.new_game(2, seed=0)
        other = hopp if game is hamsters else hamsters
        *_, (_, _, (finished, _)) = random_game(game, 2, 0)
        wrong = [
            state,
            other.view(other.new_game(2), 0),
            game.view(state, 1),
            game.view(finished, 0),
        ]
        for given_instead in (*wrong, game.view(state, None), None):
            with pytest.raises(InvalidSetup, match=r"^view: expected"):
                bot.choose(given_instead)


def test_a_seed_repeats_in_another_process_with_another_hash_seed():
    script = (
        "from tests.bots.test_bots import *\n"
        "for game in (hopp, hamsters): print(*(whole_game(game, name, 1) for name in QUICK))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    here = [" ".join(whole_game(game, name, 1) for name in QUICK) for game in (hopp, hamsters)]
    assert printed.splitlines() == here


def test_random_plays_each_action_about_equally_often(game):
    bot, view = bots.create("random", game, seed=0), game.view(game.new_game(2, seed=0), 0)
    counts = Counter(bot.choose(view) for _ in range(400 * len(view.legal_actions)))
    assert all(320 < counts[action] < 480 for action in view.legal_actions)


def test_bots_without_a_seed_differ(game):
    assert whole_game(game, "random", None) != whole_game(game, "random", None)


def test_a_setting_may_follow_the_name_or_come_as_a_keyword():
    view = hopp.view(hopp.apply(hopp.new_game(2, seed=0), hopp.PlaceBird(0)).state, 0, recall=True)
    both = [
        bots.create("greedy:memory=0.5", hopp, seed=3),
        bots.create("greedy", "hopp", seed=3, memory=0.5),
    ]
    written, keyword = ([bot.choose(view) for _ in range(20)] for bot in both)
    assert written == keyword


@pytest.mark.parametrize(
    ("name", "keywords", "message"),
    [
        ("clever", {}, "bot: expected one of random, greedy, search, got 'clever'"),
        (None, {}, "bot: expected a str, got None"),
        ("random", {"memory": 1}, "random: expected no settings, got 'memory'"),
        ("search:depth=2", {}, "search: expected iterations or seconds, got 'depth'"),
        ("greedy:", {}, "greedy: expected memory, got ''"),
        ("greedy:memory", {}, "memory: expected a number from 0 to 1, got ''"),
        ("greedy:memory=nan", {}, "memory: expected a number from 0 to 1, got nan"),
        ("greedy", {"memory": 1.5}, "memory: expected a number from 0 to 1, got 1.5"),
        ("greedy", {"memory": True}, "memory: expected a number from 0 to 1, got True"),
        ("greedy", {"memory": "1"}, "memory: expected a number from 0 to 1, got '1'"),
        ("greedy:memory=1", {"memory": 0}, "memory: expected one value, got two"),
        ("search:iterations=2.5", {}, "iterations: expected an integer from 1 to"),
        ("search", {"iterations": 0}, "iterations: expected an integer from 1 to"),
        ("search:seconds=inf", {}, "seconds: expected a number from 0.001 to 3600, got inf"),
        ("search", {"seconds": 0}, "seconds: expected a number from 0.001 to 3600, got 0"),
        ("random", {"seed": -1}, "seed: expected an integer"),
    ],
)
def test_a_wrong_name_or_setting_is_named(name, keywords, message):
    with pytest.raises(InvalidSetup) as refused:
        bots.create(name, "hopp", **keywords)
    assert str(refused.value).startswith(message)
