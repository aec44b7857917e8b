"""Random play in each engine. A workload plays one game, and returns its number of decisions."""

import random

import numpy as np

import hippo_rules

PLAYERS = 4


def ours(game):
    chooser = random.Random(0)

    def play():
        state = game.new_game(PLAYERS, seed=chooser.getrandbits(64))
        while legal := game.legal_actions(state):
            state, events = game.apply(state, chooser.choice(legal))
            for event in events:
                event.rule  # noqa: B018
        return state.step

    return play


def open_spiel(name, **parameters):
    import open_spiel.python.games  # noqa: F401
    import pyspiel

    game, chooser = pyspiel.load_game(name, parameters), random.Random(0)

    def play():
        state, decisions = game.new_initial_state(), 0
        # Its deals are uniform over the legal actions, which is also the cheapest way to draw them.
        while legal := state.legal_actions():
            decisions += not state.is_chance_node()
            state = state.child(chooser.choice(legal))
        return decisions

    return play


def our_environment(game):
    return _environment(hippo_rules.adapters.pettingzoo.env(game.INFO.name, players=PLAYERS))


def tic_tac_toe_environment():
    from pettingzoo.classic.tictactoe import tictactoe

    return _environment(tictactoe.env())


def _environment(env):
    chooser = random.Random(0)

    def play():
        env.reset(seed=chooser.getrandbits(32))
        decisions = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(chooser.choice(np.flatnonzero(observation["action_mask"])))
                decisions += 1
        return decisions

    return play
