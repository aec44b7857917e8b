"""The PettingZoo environments, by PettingZoo's own tests and against the engine."""

import copy
import io
import pickle
import random
from contextlib import redirect_stdout
from functools import partial

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo import test as their
from pettingzoo.utils import wrappers

from hippo_rules import IllegalAction, InvalidFormat, InvalidSetup, hamsters, hopp, render
from hippo_rules.adapters.pettingzoo import env
from tests.adapters.tables import BLANK_POND, every_table
from tests.twins import twin


def play(environment, seed):
    """Yield before each random action, until the game ends or is cut off."""
    choose = random.Random(seed).choice
    environment.reset(seed=seed)
    while not any(environment.last(observe=False)[2:4]):
        action_id = choose(np.flatnonzero(environment.last()[0]["action_mask"]))
        yield action_id
        environment.step(action_id)


def retire(environment):
    """Step every agent out, and give what `last` told each."""
    told = {}
    for agent in environment.agent_iter():
        told[agent] = environment.last()
        environment.step(None)
    return told


# It gives these two warnings for any masked environment that is not on its own list.
@pytest.mark.filterwarnings(
    "error", "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent"
)
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@every_table
def test_pettingzoo_accepts_it(game, players, options):
    make = partial(env, game, players, options=options)
    environment = make()
    for seat, agent in enumerate(environment.possible_agents):
        environment.action_space(agent).seed(seat)
    their.api_test(environment)
    their.seed_test(make)


@every_table
def test_it_plays_the_game_of_the_engine(game, players, options):
    environment = env(game, players, options=options)
    state = game.new_game(players, seed=5, options=options)
    for action_id in play(environment, 5):
        assert environment.agent_selection == f"player_{state.to_move}"
        # Hamsters that are out of a round are skipped, and stay agents.
        assert environment.agents == environment.possible_agents
        assert not any(environment.rewards.values())
        for seat, agent in enumerate(environment.agents):
            assert environment.view(agent) == game.view(state, seat, recall=True)
            assert environment.observe(agent)["action_mask"].any() == (seat == state.to_move)
        state = game.apply(state, environment.encoding.action(action_id, state.to_move)).state

    outcome, told = game.outcome(state), retire(environment)
    assert sum(last[1] for last in told.values()) == pytest.approx(0)
    for seat, agent in enumerate(environment.possible_agents):
        observation, reward, terminated, truncated, info = told[agent]
        assert (terminated, truncated, observation["action_mask"].any()) == (True, False, False)
        assert info == {"score": outcome.scores[seat], "won": seat in outcome.winners}
        assert (reward >= 0) == info["won"]


@pytest.mark.parametrize("recall", [True, False])
def test_twins_are_observed_alike(game, recall):
    environment, others = env(game, 3, recall=recall), 0
    for step, _ in enumerate(play(environment, 2)):
        double, agent = copy.copy(environment), f"player_{step % 3}"
        double._state = twin(environment._state, step % 3, step, recall=recall)
        others += double._state != environment._state
        assert data_equivalence(double.observe(agent), environment.observe(agent), exact=True)
    assert others > 10


@pytest.mark.parametrize(("recall", "known"), [(True, 19), (False, 0)])
def test_recall_keeps_the_opening_look(recall, known):
    environment = env("hopp", recall=recall)
    environment.reset(seed=1)
    environment.step(0)
    observation = environment.observe("player_1")["observation"]
    assert environment.encoding.split(observation)["circle"].sum() == known


def test_an_endless_game_is_cut_off_without_a_result():
    environment = env("hamsters", options=BLANK_POND, max_steps=50)
    environment.reset(seed=0)
    for _ in range(50):
        view = environment.view(environment.agent_selection)
        leave = hamsters.Leave()
        action = leave if leave in view.legal_actions else view.legal_actions[0]
        environment.step(environment.encoding.action_id(action, view.seat))
    told = retire(environment)
    assert [last[1:] for last in told.values()] == [(0, False, True, {})] * 2
    assert not any(last[0]["action_mask"].any() for last in told.values())
    environment.reset()
    assert environment.last()[0]["action_mask"].any()


def test_a_game_that_ends_on_the_last_step_allowed_has_its_result():
    length = len(list(play(env("hopp"), 3)))
    environment = env("hopp", max_steps=length)
    assert len(list(play(environment, 3))) == length
    assert environment.last()[2:4] == (True, False)


def test_one_seed_fixes_a_run_of_different_games():
    def circles(seed):
        environment = env("hopp")
        for each in seed, None, None:
            environment.reset(seed=each)
            yield environment.view(None).circle

    assert list(circles(1)) == list(circles(np.int64(1)))
    assert len({*circles(1), *circles(2), *circles(None), *circles(None)}) == 12


def test_copies_deal_the_same_games_only_if_they_were_given_a_seed():
    def circles(seed):
        original = env("hopp")
        original.reset(seed=seed)
        for double in original, copy.deepcopy(original), pickle.loads(pickle.dumps(original)):
            double.reset()
            yield double.view(None).circle

    assert len(set(circles(None))) == 3
    assert len(set(circles(0))) == 1


@pytest.mark.parametrize(
    "options",
    [
        {"penalty_cost": 9},
        hopp.Options(penalty_cost=9),
        {"options": hopp.Options(penalty_cost=9)},
        {"options": {"penalty_cost": 9}},
    ],
)
def test_reset_refuses_house_rules_and_keeps_its_game(options):
    environment = env("hopp")
    environment.reset(seed=1)
    before = environment.view(None)
    with pytest.raises(InvalidSetup, match=r"^options: house rules .* give them to env"):
        environment.reset(seed=2, options=options)
    assert environment.view(None) == before


def test_a_copy_plays_on_alike_and_apart(game):
    environment = env(game, 3)
    for step, action_id in enumerate(play(environment, 4)):
        if step == 9:
            doubles = [copy.deepcopy(environment), pickle.loads(pickle.dumps(environment))]
        for double in doubles if step >= 9 else ():
            assert data_equivalence(double.last(), environment.last())
            double.step(action_id)
    assert [double.rewards for double in doubles] == [environment.rewards] * 2


def test_changing_an_observation_changes_no_other():
    environment = env("hamsters")
    environment.reset(seed=1)
    before = copy.deepcopy(environment.observe("player_0"))
    for part in environment.observe("player_0").values():
        part.fill(7)
    assert data_equivalence(environment.observe("player_0"), before)


@pytest.mark.parametrize(
    ("action", "error"),
    [(19, IllegalAction), (46, InvalidFormat), (-1, InvalidFormat), (None, InvalidFormat)],
)
def test_a_refused_action_changes_nothing(action, error):
    environment = env("hopp")
    environment.reset(seed=1)
    before = environment.last()
    with pytest.raises(error):
        environment.step(action)
    assert data_equivalence(environment.last(), before)


def test_pettingzoos_wrapper_can_punish_an_illegal_action_instead():
    environment = wrappers.TerminateIllegalWrapper(env("hopp"), illegal_reward=-1)
    environment.reset(seed=1)
    environment.last()
    environment.step(19)
    assert {agent: last[1] for agent, last in retire(environment).items()} == {
        "player_0": -1,
        "player_1": 0,
    }


def test_calls_out_of_order_are_refused():
    environment = env("hopp", max_steps=1, render_mode="ansi")
    for call in (
        partial(environment.step, 0),
        partial(environment.observe, "player_0"),
        environment.last,
        environment.agent_iter,
        environment.render,
    ):
        with pytest.raises(InvalidSetup, match="call reset first"):
            call()
    environment.reset(seed=1)
    for agent in "player_2", 0, None, []:
        with pytest.raises(InvalidSetup, match="agent: expected one of player_0, player_1"):
            environment.observe(agent)
    environment.step(0)
    with pytest.raises(InvalidFormat, match="expected None"):
        environment.step(19)
    retire(environment)
    with pytest.raises(InvalidSetup, match="call reset first"):
        environment.step(None)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("game", "chess"),
        ("players", 5),
        ("players", 2.0),
        ("options", hamsters.Options()),
        ("recall", 1),
        ("max_steps", 0),
        ("render_mode", "rgb_array"),
    ],
)
def test_a_bad_argument_is_named(field, value):
    with pytest.raises(InvalidSetup, match=f"^{field}: expected"):
        env(**{"game": "hopp", field: value})


def test_rendering_shows_a_spectators_view(game, capsys):
    their.render_test(partial(env, game), {"svg": lambda picture: "<svg" in picture})
    capsys.readouterr()
    state = game.new_game(2, seed=1)
    after = game.apply(state, game.legal_actions(state)[0]).state
    first, second = game.view(state, None), game.view(after, None)
    names, shown = ["player_0", "player_1"], {}
    for mode in "ansi", "svg", "human":
        environment = env(game, render_mode=mode)
        environment.reset(seed=1)
        environment.step(0)
        shown[mode] = capsys.readouterr().out if mode == "human" else environment.render()
    assert shown == {
        "ansi": render.text(second, names),
        "svg": render.svg(second, names),
        "human": f"{render.text(first, names)}\n{render.text(second, names)}\n",
    }
    with pytest.warns(UserWarning, match="render_mode"):
        assert env(game).render() is None


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_an_output_without_unicode_gets_the_table_in_ascii(game, encoding):
    environment = env(game, render_mode="human")
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as output:
        environment.reset(seed=1)
    output.seek(0)
    table = render.text(environment.view(None), environment.agents, ascii_only=True)
    assert output.read() == f"{table}\n"


def test_the_first_seat_is_selected_first(game):
    environment = env(game, 3, options=game.Options(first_seat=2))
    environment.reset(seed=1)
    assert environment.agent_selection == "player_2"
    masks = [environment.observe(agent)["action_mask"].any() for agent in environment.agents]
    assert masks == [False, False, True]
    with pytest.raises(InvalidSetup, match=r"^first_seat: expected"):
        env(game, 2, options=game.Options(first_seat=2))
