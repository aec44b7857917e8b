"""The OpenSpiel games, by OpenSpiel's own test and against the engine."""

import copy
import pickle
import random
import subprocess
import sys

import pytest

pytest.importorskip("pyspiel")

import numpy as np
import pyspiel
from hypothesis import given
from hypothesis import strategies as st
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

from hippo_rules import IllegalAction, InvalidFormat, InvalidSetup, hamsters, hopp, testing
from hippo_rules.adapters.openspiel import load_game
from tests.adapters.spiel import by_the_engine, random_states, replayed
from tests.adapters.tables import BLANK_POND, SMALL_HOPP, SMALL_POND, every_table

both_names = pytest.mark.parametrize("name", ["hippo_hopp", "hamsters_vs_hippos"])


@every_table
def test_openspiel_accepts_it(game, players, options):
    spiel_game = load_game(game, players, options=options)
    pyspiel.random_sim_test(spiel_game, num_sims=2, serialize=True, verbose=False)


@every_table
def test_it_plays_the_game_of_the_engine(game, players, options):
    spiel_game = load_game(game, players, options=options)
    encoding, states = spiel_game.encoding, random_states(spiel_game, 1)
    played = [state for state in states if not state.is_chance_node()]
    for state, (table, _) in zip(played, by_the_engine(states[-1]), strict=True):
        seat = table.to_move or 0
        view = game.view(table, seat, recall=True)
        assert state.view(seat) == view
        assert state.legal_actions() == np.flatnonzero(encoding.action_mask(view)).tolist()
        assert state.observation_tensor(seat) == encoding.observation(view).tolist()
    assert not any(any(state.returns()) for state in states[:-1])
    winners = [seat for seat, gain in enumerate(states[-1].returns()) if gain >= 0]
    assert tuple(winners) == game.outcome(table).winners


def test_chance_draws_from_what_is_left_of_the_rounds_deck():
    # Eight cards: three 1s, two 3s and three 4s. Two of them are dealt.
    state = replayed(load_game("hopp", options=SMALL_HOPP), [1, 0])
    assert state.chance_outcomes() == [(0, 2 / 6), (1, 1 / 6), (2, 3 / 6)]
    assert state.child(1).chance_outcomes() == [(0, 2 / 5), (2, 3 / 5)]

    states = random_states(load_game("hamsters"), 1)
    deals = [state for state in states if state.is_chance_node()][::25]
    hippo = list(hamsters.Tile).index("hippo")
    odds = [dict(state.chance_outcomes())[hippo] for state in deals]
    assert odds[:4] == [1 / 49, 2 / 50, 3 / 51, 4 / 52]


@every_table
def test_games_keep_within_the_declared_bounds(game, players, options):
    spiel_game = load_game(game, players, options=options)
    for seed in range(5):
        history = random_states(spiel_game, seed)[-1].full_history()
        cards = [each.action for each in history if each.player == pyspiel.PlayerId.CHANCE]
        assert max(cards) < spiel_game.max_chance_outcomes()
        assert len(cards) <= spiel_game.max_chance_nodes_in_history()
        assert len(history) - len(cards) <= spiel_game.max_game_length()
        if game is hopp:
            assert len(cards) == spiel_game.max_chance_nodes_in_history()


def test_no_game_on_a_tiny_circle_outlasts_the_bound():
    def longest(state):
        actions = hopp.legal_actions(state)
        return max((1 + longest(hopp.apply(state, each).state) for each in actions), default=0)

    options = hopp.Options(deck=(1, 1, 2, 2), circle_size=3)
    lengths = [longest(hopp.new_game(2, seed=seed, options=options)) for seed in range(12)]
    assert max(lengths) <= load_game("hopp", options=options).max_game_length() < 2 * max(lengths)


def test_an_endless_tie_stops_at_the_limit_and_meets_the_chance_bound():
    spiel_game = load_game("hamsters", options=BLANK_POND)
    state, cards, leave = spiel_game.new_initial_state(), 0, 50
    while not state.is_terminal():
        cards += state.is_chance_node()
        state.apply_action(leave if leave in state.legal_actions() else state.legal_actions()[0])
    assert (state.view(None).round, state.returns()) == (1 + 10, [0, 0])
    assert cards == spiel_game.max_chance_nodes_in_history()


@both_names
def test_ismcts_plays_whole_games_and_repeats_for_a_seed(name):
    spiel_game = pyspiel.load_game(name)

    def whole_game(seed):
        numbers, state = np.random.RandomState(seed), spiel_game.new_initial_state()
        evaluator = mcts.RandomRolloutEvaluator(1, numbers)
        bot = ismcts.ISMCTSBot(spiel_game, evaluator, 1.4, 4, random_state=numbers)
        bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, numbers.uniform))
        while not state.is_terminal():
            if state.is_chance_node():
                cards, odds = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(numbers.choice(cards, p=odds))
            else:
                state.apply_action(bot.step(state))
        return state.history()

    assert whole_game(1) == whole_game(1) != whole_game(2)


@both_names
def test_ismcts_searches_with_its_own_resampler(name):
    spiel_game = pyspiel.load_game(name, {"players": 3})
    state = [each for each in random_states(spiel_game, 1) if each.current_player() >= 0][9]
    bot = ismcts.ISMCTSBot(spiel_game, mcts.RandomRolloutEvaluator(), 1.4, 60)
    assert bot.step(state) in state.legal_actions()


@both_names
def test_openspiels_other_tools_run(name):
    assert "IsTerminal() = True" in generate_playthrough.playthrough(name, None, seed=1)
    environment, choose = rl_environment.Environment(name), random.Random(1).choice
    environment.seed(1)
    step = environment.reset()
    while not step.last():
        seat = step.current_player()
        step = environment.step([choose(step.observations["legal_actions"][seat])])
    assert step.rewards in ([1, -1], [-1, 1], [0, 0])


@every_table
def test_copies_and_pickles_play_on_alike(game, players, options):
    spiel_game = load_game(game, players, options=options)
    states = random_states(pickle.loads(pickle.dumps(spiel_game)), 2)
    for state in states[:: len(states) // 4]:
        text = str(state)
        for double in state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)):
            for action_id in states[-1].history()[state.move_number() :]:
                double.apply_action(action_id)
            assert (str(double), double.returns()) == (str(states[-1]), states[-1].returns())
            assert str(state) == text


def test_a_pickled_state_loads_in_a_fresh_process():
    state = random_states(load_game("hamsters", 3, options=SMALL_POND), 1)[12]
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).information_state_string(1))"
    printed = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(state))
    assert printed.decode().splitlines() == state.information_state_string(1).splitlines()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("hopp", SMALL_HOPP),
        ("hamsters", SMALL_POND),
        ("hamsters", hamsters.Options(hippos_per_round=(4,), peek_cost=None, tie_break_limit=1)),
    ],
)
def test_house_rules_survive_the_game_string(game, options):
    loaded = pyspiel.load_game(str(load_game(game, 3, options=options)))
    assert (loaded.num_players(), loaded.encoding.options) == (3, options)


@given(data=st.data())
def test_any_house_rules_can_be_played(game, data):
    start = data.draw(testing.states(game, options=testing.options(game)))
    spiel_game = load_game(game, start.players, options=start.options)
    assert pyspiel.load_game(str(spiel_game)).encoding.options == spiel_game.encoding.options
    state, numbers = spiel_game.new_initial_state(), data.draw(st.randoms(use_true_random=True))
    while not state.is_terminal() and state.move_number() < 300:
        state.apply_action(numbers.choice(state.legal_actions()))
    other = state.resample_from_infostate(0, numbers.random)
    assert other.information_state_string(0) == state.information_state_string(0)
    assert other.observation_tensor(0) == state.observation_tensor(0)


@pytest.mark.parametrize(
    "text",
    [
        "hippo_hopp(players=5)",
        "hippo_hopp(deck=1 2 3)",
        "hippo_hopp(circle_size=0)",
        "hippo_hopp(first_seat=2)",
        "hamsters_vs_hippos(deck=[blank])",
        "hamsters_vs_hippos(deck=[frog:30])",
        "hamsters_vs_hippos(tie_break=never)",
        "hamsters_vs_hippos(tie_break_limit=0)",
    ],
)
def test_a_bad_parameter_is_named(text):
    field = text.partition("(")[2].partition("=")[0]
    with pytest.raises(InvalidSetup, match=f"^{field}: expected"):
        pyspiel.load_game(text)


def test_a_bad_item_of_a_parameter_is_named():
    with pytest.raises(InvalidSetup, match=r"^deck\[2\]: expected an integer"):
        pyspiel.load_game("hippo_hopp(deck=[1 2 x])")
    with pytest.raises(InvalidSetup, match=r"^deck: 'blank' is given 2 times"):
        pyspiel.load_game("hamsters_vs_hippos(deck=[blank:30 blank:40])")


def test_a_refused_action_changes_nothing():
    states = random_states(load_game("hopp", options=SMALL_HOPP), 1)
    dealing, dealt = replayed(states[0].get_game(), [1, 1]), states[8]
    for state, action_id, error in [
        (dealing, 1, InvalidFormat),
        (dealing, 3, InvalidFormat),
        (dealing, -2, InvalidFormat),
        (dealt, 5, IllegalAction),
        (dealt, 99, InvalidFormat),
        (states[-1], 0, IllegalAction),
    ]:
        before = str(state), state.history()
        with pytest.raises(error):
            state.apply_action(action_id)
        assert (str(state), state.history()) == before


@pytest.mark.parametrize(("recall", "known"), [(True, 19), (False, 0)])
def test_recall_keeps_the_opening_look(recall, known):
    spiel_game = load_game("hopp", recall=recall)
    observer = make_observation(spiel_game)
    observer.set_from(random_states(spiel_game, 1)[29], 1)
    assert observer.dict["circle"].sum() == known


def test_a_chance_node_shows_no_table():
    states = random_states(load_game("hamsters"), 1)
    for state in [state for state in states if state.is_chance_node()][::20]:
        assert not any(state.observation_tensor(0))
        with pytest.raises(InvalidSetup, match="chance node"):
            state.view(0)


def test_only_observers_that_match_a_view_exist():
    spiel_game = load_game("hamsters")
    everyone = pyspiel.PrivateInfoType.ALL_PLAYERS
    for kind in {"public_info": False}, {"private_info": everyone}:
        kind = pyspiel.IIGObservationType(perfect_recall=True, **kind)
        assert make_observation(spiel_game, kind) is None
    with pytest.raises(InvalidSetup, match="params: expected none"):
        spiel_game.make_observer({"colour": True})


def test_asking_for_an_information_state_tensor_is_refused(game):
    spiel_game = load_game(game)
    state = random_states(spiel_game, 1)[30].clone()
    for ask in (
        state.information_state_tensor,
        lambda: state.information_state_tensor(0),
        spiel_game.information_state_tensor_shape,
        spiel_game.information_state_tensor_size,
    ):
        with pytest.raises(InvalidSetup, match="no tensor"):
            ask()


@both_names
def test_the_first_seat_moves_first(name):
    states = random_states(pyspiel.load_game(f"{name}(players=3,first_seat=2)"), 1)
    first = next(state for state in states if not state.is_chance_node())
    assert first.current_player() == 2
    assert first.resample_from_infostate(0, random.Random(1).random).current_player() == 2


@pytest.mark.parametrize(
    "text",
    [
        "hippo_hopp(circle_size=19,deck=[1 1 1 1 2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 6 6 6 7 7 7 8 8 8],"
        "penalty_cost=2,players=2,recall=True,reuse_cap=3)",
        "hamsters_vs_hippos(deck=[blank:11 lotus:9 double_lotus:6 star_lotus:2 splash:4 steal:4 "
        "spring:4 shift:4 lookout:4],hippos_per_round=[1 2 3 4],hippos_to_end_round=1,"
        "leaving_is_a_move=False,moves_per_turn=2,peek_cost=2,players=2,pond_size=0,recall=True,"
        "tie_break=everyone,tie_break_limit=10)",
    ],
)
def test_a_stored_game_string_without_a_first_seat_loads(text):
    standard = pyspiel.load_game(text.partition("(")[0])
    assert pyspiel.load_game(text).encoding.options == standard.encoding.options
