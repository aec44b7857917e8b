"""Random play, for tests that need many positions."""

import random
from itertools import islice
from typing import Any, NamedTuple

import attrs
from hypothesis import strategies as st

from hippo_rules import Match, hamsters, hopp, testing


def random_game(game, players, seed, options=None):
    """Yield (state, action, transition) for each step of one seeded game."""
    chooser = random.Random(seed)
    state = game.new_game(players, seed=seed, options=options)
    while legal := game.legal_actions(state):
        action = chooser.choice(legal)
        transition = game.apply(state, action)
        yield state, action, transition
        state = transition.state


def random_match(game, players, seed, options=None, steps=None):
    match = Match.start(game, players, seed=seed, options=options)
    for state, action, _ in islice(random_game(game, len(match.names), seed, options), steps):
        match = match.play(state.to_move, action)
    return match


def named(state, action):
    """Give an action with the name of the card that it turns up in a dealt game."""
    if isinstance(action, hopp.Reveal):
        return hopp.Reveal(action.slot, state.circle[action.slot])
    if isinstance(action, hamsters.Move | hamsters.Peek):
        return type(action)(action.pad, state.pond[action.pad.row][action.pad.column])
    return action


class Step(NamedTuple):
    before: Any
    action: Any
    after: Any
    events: tuple

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def steps_of(match):
    return [
        Step(match.state_at(at), action, match.state_at(at + 1), match.events_at(at + 1))
        for at, action in enumerate(match.actions)
    ]


def whole_games(game, options=None) -> st.SearchStrategy[list[Step]]:
    if options is None:
        options = st.builds(attrs.evolve, testing.options(game), first_seat=st.integers(0, 1))
    return testing.matches(game, options=options, whole=True).map(steps_of)
