"""The search bot keeps its budget, looks ahead, and its playouts are unbiased."""

from itertools import count, islice
from statistics import fmean

import pytest

from hippo_rules import bots, hamsters, hopp, simulate
from hippo_rules.bots import players
from hippo_rules.bots.dice import Dice
from hippo_rules.bots.players import SearchBot, strategy_for
from hippo_rules.bots.strategy import prospect
from tests.boards import circle, play, pond


@pytest.fixture
def playouts(game, monkeypatch):
    """Collect the first action of every playout."""
    strategy, played = strategy_for(game.INFO.name), []
    play_out = strategy._play_out

    def counted(*arguments):
        played.append(arguments[-1])
        return play_out(*arguments)

    monkeypatch.setattr(strategy, "_play_out", counted)
    return played


def opening(game):
    return game.view(game.new_game(2, seed=0), 0, recall=True)


@pytest.mark.parametrize("iterations", [1, 2, 3, 25, None])
def test_an_iteration_is_one_playout(game, playouts, iterations):
    settings = {"iterations": iterations} if iterations else {}
    assert bots.create("search", game, seed=0, **settings).choose(opening(game)) in playouts
    assert len(playouts) == (iterations or 200)


@pytest.mark.parametrize(("iterations", "expected"), [(None, 250), (7, 7), (900, 250)])
def test_it_stops_at_the_first_budget_to_run_out(game, playouts, monkeypatch, iterations, expected):
    monkeypatch.setattr(players, "perf_counter", lambda: len(playouts))
    bot = SearchBot(game, 0, iterations=iterations, seconds=250)
    bot.choose(opening(game))
    assert len(playouts) == expected


def test_with_no_time_at_all_it_plays_greedily(game, playouts, monkeypatch):
    monkeypatch.setattr(players, "perf_counter", count().__next__)
    view = opening(game)
    action = SearchBot(game, 0, seconds=0.5).choose(view)
    ratings = strategy_for(game.INFO.name).rate(view)
    assert ratings[view.legal_actions.index(action)] == max(ratings)
    assert not playouts


def test_a_budget_in_seconds_ends_on_the_real_clock(game):
    view = opening(game)
    assert bots.create("search:seconds=0.01", game).choose(view) in view.legal_actions


def test_in_hopp_it_takes_a_catch_that_ends_the_game_in_its_favour():
    state = circle("^5 [4] 1 1 2 3 4", pile=[], points=[3, 0], size=7)
    view = hopp.view(state, 0, recall=True)
    assert not hopp.hop_odds(view, bots.create("greedy", hopp, seed=0).choose(view)).catch
    action = bots.create("search", hopp, seed=0).choose(view)
    assert hopp.outcome(hopp.apply(state, action).state).winners == (0,)


def test_in_hamsters_it_steps_on_a_known_hippo_to_keep_its_lead():
    rows = "A look hippo\n# # .*\nB # ."
    state = play(pond(rows, carried=[0, 4], banked=[2, 0], round=4), "move b1", "peek c1")[0]
    action = bots.create("search", hamsters, seed=0).choose(hamsters.view(state, 0))
    assert hamsters.outcome(hamsters.apply(state, action).state).winners == (0,)


def test_it_beats_greedy_at_hopp():
    report = simulate("hopp", ["search:iterations=60", "greedy"], games=4, seed=0)
    assert report.by_bot[0].score.mean > report.by_bot[1].score.mean + 10


@pytest.mark.parametrize("hippos_to_end_round", [1, 2])
def test_evening_out_the_luck_keeps_the_average_of_real_games(hippos_to_end_round):
    options = hamsters.Options(
        deck={"blank": 4, "lotus": 3, "star_lotus": 2, "spring": 2},
        pond_size=3,
        hippos_per_round=(3,),
        hippos_to_end_round=hippos_to_end_round,
        tie_break="shared",
    )
    first = hamsters.parse_action("move b1")
    view = hamsters.view(hamsters.new_game(2, seed=0, options=options), 0)
    worlds = islice(strategy_for("hamsters").worlds(view, Dice("hamsters", 0)), 1500)

    def real_game(seed):
        bot = bots.create("greedy", hamsters, seed=seed)
        state = hamsters.apply(hamsters.new_game(2, seed=seed, options=options), first).state
        while state.to_move is not None:
            state = hamsters.apply(state, bot.choose(hamsters.view(state, state.to_move))).state
        return prospect(hamsters.outcome(state).scores, 0, 0)

    imagined = fmean(play_out(first) for play_out in worlds)
    assert imagined == pytest.approx(fmean(map(real_game, range(1500))), abs=0.07)


@pytest.mark.parametrize("deck", [{"splash": 9}, {"blank": 1}], ids=["no flowers", "all hippos"])
def test_it_survives_a_game_that_cannot_end(deck):
    hippos = (100,) if "blank" in deck else (0,)
    options = hamsters.Options(deck=deck, pond_size=3, hippos_per_round=hippos)
    players = ["search:iterations=10"] * 2
    report = simulate("hamsters", players, games=1, seed=0, options=options, max_steps=60)
    assert (report.cut_off, report.by_bot) == (1, ())


@pytest.mark.parametrize(
    ("game", "table"),
    [
        (hopp, lambda *scores: circle("^5 [4] 1 2", points=scores, penalties=[[]] * len(scores))),
        (
            hamsters,
            lambda *scores: pond("A . . / . . . / . . B", players=len(scores), banked=scores),
        ),
    ],
    ids=["hopp", "hamsters"],
)
def test_playouts_end_as_at_a_table_without_the_withdrawn_seat(game, table):
    def prospects(state):
        view = game.view(state, 0)
        worlds = strategy_for(game.INFO.name).worlds(view, Dice(game.INFO.name, 0))
        return [next(worlds)(action) for action in view.legal_actions]

    assert prospects(game.withdraw(table(3, 1, 99), 2).state) == prospects(table(3, 1))
