"""Random play, for tests that need many positions."""

import random
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import attrs
from hypothesis import example, given
from hypothesis import strategies as st

import hippo_rules  # The benchmarks run this on older releases too, which lack the newer names.
from hippo_rules import IllegalAction, Match, hamsters, hopp, testing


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


@attrs.frozen
class Play:
    """A game from a deal or a position: some given moves, and then random ones.

    At each step in `withdrawals`, a random seat withdraws.
    Each loop over it plays it anew, so it shows a fault that was planted after it was made.
    """

    game: Any = attrs.field(repr=lambda game: game.INFO.name)
    players: int = 2
    seed: int = 0
    options: Any = None
    position: Any = None
    opening: tuple[str, ...] = ()
    withdrawals: frozenset[int] = frozenset()

    def start(self):
        game = self.game
        return self.position or game.new_game(self.players, seed=self.seed, options=self.options)

    def __iter__(self):
        game, state, chooser = self.game, self.start(), random.Random(self.seed)
        opening = list(self.opening)
        while state.to_move is not None and state.step < 300:
            if opening:
                action = hippo_rules.match.steps.parse_move(game, opening.pop(0))
            elif state.step in self.withdrawals:
                seats = [seat for seat in range(state.players) if seat not in state.withdrawn]
                action = hippo_rules.Withdrawal(chooser.choice(seats))
            else:
                action = chooser.choice(game.legal_actions(state))
            if isinstance(action, hippo_rules.Withdrawal):
                step = Step(state, action, *game.withdraw(state, action.seat))
            else:
                step = Step(state, action, *game.apply(state, action))
            yield step
            state = step.after


def free_to_withdraw(game, state):
    seats = []
    for seat in range(state.players):
        with suppress(IllegalAction):
            game.withdraw(state, seat)
            seats.append(seat)
    return seats


def play_from(position, *opening):
    """Add an explicit example to a property, for a case that random games seldom reach."""
    game = hopp if isinstance(position, hopp.State) else hamsters
    return example(Play(game, position=position, opening=opening))


def whole_games(game):
    """Make the decorator that tries a property on random games, and on a few fixed ones."""
    options = st.builds(attrs.evolve, testing.options(game), first_seat=st.integers(0, 1))
    players, seeds = st.sampled_from(game.INFO.players), st.integers(0, 2**256 - 1)
    steps = st.frozensets(st.integers(0, 60), max_size=3)
    plays = st.builds(Play, st.just(game), players, seeds, options, withdrawals=steps)

    def decorate(check):
        test = given(plays)(check)
        for count in (2, 3, 4):
            test = example(Play(game, count, options=game.Options(first_seat=count % 2)))(test)
        for seed, leaving in enumerate([{0, 30}, {9}, {5, 20, 40}]):
            test = example(Play(game, 4, seed, withdrawals=frozenset(leaving)))(test)
        return test

    return decorate
