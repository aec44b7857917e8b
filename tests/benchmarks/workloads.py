"""What the benchmarks time. A workload does a little work, and returns how much that was."""

import random
from itertools import count, cycle

import numpy as np

import hippo_rules
from hippo_rules import bots, dumps, loads, render
from tests.playing import random_game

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


def positions(game):
    """List the states of some games, each with the events that led to it."""
    steps = [step for seed in range(60) for step in random_game(game, PLAYERS, seed)]
    return [transition for *_, transition in steps if transition.state.to_move is not None]


def one_by_one(call, arguments):
    waiting = cycle(arguments)
    return lambda: call(next(waiting)) is not None


def svg(game):
    names = ["Ana", "Ben", "Cy", "Dee"]
    shown = [(game.view(state, state.to_move), events) for state, events in positions(game)]
    return one_by_one(lambda each: render.svg(each[0], names, legal=True, last=each[1]), shown)


def loads_of_states(game):
    return one_by_one(loads, [dumps(state) for state, _ in positions(game)])


def loads_of_views(game):
    views = [game.view(state, state.to_move) for state, _ in positions(game)]
    return one_by_one(loads, list(map(dumps, views)))


def greedy_simulation(game):
    seeds = count()

    def play():
        report = hippo_rules.simulate(game, ["greedy"] * 4, games=3, seed=next(seeds))
        return report.length.mean * report.finished

    return play


def search(game):
    views = [game.view(state, state.to_move, recall=True) for state, _ in positions(game)[::17]]
    bot, waiting = bots.create("search", game, seed=0, iterations=20), cycle(views)
    return lambda: len([bot.choose(next(waiting)) for _ in range(8)])
