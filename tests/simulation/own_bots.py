"""Bots as users write them. Workers import them from here."""

import os
import random

from hippo_rules import bots, hamsters


class FirstAction:
    def __init__(self, game, *, seed):
        pass

    def choose(self, view):
        return view.legal_actions[0]


class Cheat(FirstAction):
    """Plays its first action of Hopp twice."""

    first = None

    def choose(self, view):
        self.first = self.first or view.legal_actions[0]
        return self.first


class Miser:
    """Plays Hamsters at random, but never pays for a peek."""

    def __init__(self, game, *, seed):
        self.numbers = random.Random(seed)

    def choose(self, view):
        free = [each for each in view.legal_actions if not isinstance(each, hamsters.Peek)]
        return self.numbers.choice(free or view.legal_actions)


def crashing_once(game, *, seed, fatal_seed, fuse):
    """Make `random`, but end the first worker that comes to one game, and blow the `fuse` file."""
    if seed == fatal_seed and fuse.exists():
        fuse.unlink()
        os._exit(1)
    return bots.create("random", game, seed=seed)
