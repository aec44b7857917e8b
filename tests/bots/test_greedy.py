"""The greedy bot is sensible, and forgets when told to."""

from itertools import islice

import attrs
import pytest

from hippo_rules import GAMES, bots, hamsters, hopp, simulate
from hippo_rules.bots import hamsters_strategy, hopp_strategy
from hippo_rules.bots.players import strategy_for
from tests.benchmarks.children import CHILDREN
from tests.boards import circle, play, pond
from tests.playing import random_game


def choices(game, state, name="greedy"):
    view = game.view(state, state.to_move, recall=True)
    return {str(bots.create(name, game, seed=seed).choose(view)) for seed in range(20)}


def test_it_wins_95_percent_against_random(game):
    assert simulate(game, ["greedy", "random"], games=200, seed=0).by_bot[0].share.value >= 0.95


def test_in_hopp_it_takes_the_most_points():
    assert choices(hopp, circle("^1 [1] [1] [1] 1 1 4 3 2")) == {"reveal g"}


def test_in_hopp_it_reuses_a_card_only_when_that_pays():
    assert choices(hopp, circle("^1 [1] [1] [1]", penalties=[[], [4]])) == {"reuse p2 4"}
    assert choices(hopp, circle("^1 [1] [1] 1 1 1 3", penalties=[[], [4]])) == {"reveal g"}


@pytest.mark.parametrize("recall", [False, True])
def test_hopp_ratings_follow_the_exact_odds(monkeypatch, recall):
    monkeypatch.setattr(hopp_strategy, "_TRAP", 0)
    for state, *_ in islice(random_game(hopp, 3, 1), 1, None, 4):
        view = hopp.view(state, state.to_move, recall=recall)
        expected = []
        for action in view.legal_actions:
            odds = hopp.hop_odds(view, action)
            expected.append(odds.points - 2 * odds.catch - isinstance(action, hopp.ReusePenalty))
        assert hopp_strategy.rate(view) == pytest.approx(expected)


def test_less_memory_loses_more():
    def lead(memory):
        report = simulate("hopp", [f"greedy:memory={memory}", "greedy"], games=40, seed=0)
        return report.by_bot[0].score.mean - report.by_bot[1].score.mean

    assert lead(0) + 10 < lead(0.5) < -10


def test_with_no_memory_a_view_is_as_without_recall():
    state = list(islice(random_game(hopp, 2, 0), 12))[-1][0]
    view = hopp.view(state, state.to_move, recall=True)
    assert strategy_for("hopp").forget(view, lambda: True) == view
    assert strategy_for("hopp").forget(view, lambda: False).circle == hopp.view(state, 0).circle


def test_in_hamsters_it_avoids_a_hippo_that_it_remembers():
    state = pond("A look hippo*\n# # .\n# # .", out=[1], carried=[1])
    state = play(state, "move b1", "peek c1")[0]
    assert "move c1" not in choices(hamsters, state)
    assert choices(hamsters, state, "greedy:memory=0") == {"move c1"}


def test_in_hamsters_it_banks_a_full_load_and_plays_on_with_none():
    loaded = pond("A . .\n. . .\n. . .", carried=[9], hippos_per_round=(100, 1))
    assert choices(hamsters, loaded) == {"leave"}
    assert choices(hamsters, pond("A . .\n. .* .\n. . .")) == {"move b2"}


@pytest.mark.parametrize("name", ["greedy", "search:iterations=40"])
@pytest.mark.parametrize(("rival_has", "leaves"), [(4, True), (5, False), (6, False)])
def test_in_the_last_round_it_leaves_exactly_when_that_wins(name, rival_has, leaves):
    rows = "A .* .*\n.* .* .\n. . ."
    state = pond(rows, out=[1], carried=[5], banked=[0, rival_has], round=4)
    assert {choice == "leave" for choice in choices(hamsters, state, name)} == {leaves}


@pytest.mark.parametrize("name", ["greedy", "search:iterations=40"])
def test_in_the_last_round_it_need_not_beat_a_withdrawn_seat(name):
    rows = "A .* .*\n.* .* .\n. . ."
    state = pond(rows, players=3, out=[1, 2], carried=[5], banked=[0, 4, 7], round=4)
    assert "leave" not in choices(hamsters, state, name)
    assert choices(hamsters, hamsters.withdraw(state, 2).state, name) == {"leave"}


def test_in_hopp_only_a_rival_is_spared_a_penalty():
    def rating(state, action):
        view = hopp.view(state, 0)
        return hopp_strategy.rate(view)[view.legal_actions.index(hopp.parse_action(action))]

    state = circle("^1 [1] [1] [1]", penalties=[[], [4], [4]])
    left = hopp.withdraw(state, 2).state
    assert [rating(state, "reuse p2 4"), rating(state, "reuse p3 4")] == [2, 2]
    assert [rating(left, "reuse p2 4"), rating(left, "reuse p3 4")] == [1, 3]


@pytest.mark.parametrize(
    ("game_name", "players"), [(name, n) for name in GAMES for n in GAMES[name].INFO.players]
)
def test_random_gets_far_less_than_a_fair_share_at_every_table(game_name, players):
    lineup = ["random", *["greedy"] * (players - 1)]
    report = simulate(game_name, lineup, games=60 if game_name == "hamsters" else 12, seed=0)
    assert report.by_bot[0].share.value < 0.5 / players


def test_at_six_a_child_who_walks_the_edge_gets_less_than_a_fair_share():
    lineup = [CHILDREN["hamsters"]["edge, 2 flowers"], *["greedy"] * 5]
    assert simulate("hamsters", lineup, games=120, seed=0).by_bot[0].share.high < 1 / 6


def after_one_move(players, number):
    rows = "A . . . .\n. .* .* .* .\n. .* .* .* .\n. .* .* .* .\n. . . . ."
    return attrs.evolve(pond(rows, players=players, round=number), moves_left=1)


def test_it_counts_the_flips_of_rivals_before_it_can_be_back_ashore():
    def move_inward(players):
        view = hamsters.view(after_one_move(players, 3), 0)
        view = attrs.evolve(view, options=hamsters.Options(pond_size=5))
        return hamsters_strategy.rate(view)[
            view.legal_actions.index(hamsters.parse_action("move b2"))
        ]

    assert move_inward(6) < move_inward(4) < move_inward(2)


def test_in_a_tie_break_it_banks_a_lead():
    rows = "A . . . .\n. . . . .\n. . .* . .\n. . . . .\n. . . . ."
    state = attrs.evolve(pond(rows, players=6, carried=[2], round=5), moves_left=0)
    options = hamsters.Options(pond_size=5, deck={"blank": 30, "lotus": 18})
    state = attrs.evolve(state, options=options)
    assert choices(hamsters, state) == {"leave"}
