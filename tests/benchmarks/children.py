"""Strategies that a child would think of. None should get a fair share among `greedy` bots."""

import random
from functools import partial

from hippo_rules import hamsters, hopp


class Child:
    """Plays the action that `liking` rates highest, and picks at random among equals."""

    def __init__(self, liking, game, *, seed):
        self.liking, self.random = liking, random.Random(seed)

    def choose(self, view):
        return max(view.legal_actions, key=lambda it: (self.liking(view, it), self.random.random()))


def depth(view, pad):
    last = view.pond_size - 1
    return min(pad.row, pad.column, last - pad.row, last - pad.column)


def forager(enough, aim, view, action):
    """Go where `aim` says until there are enough flowers, and then head ashore."""
    full = view.hamsters[view.seat].carried >= enough
    match action:
        case hamsters.Leave():
            return 9 if full else -8
        case hamsters.Move(pad) if view.tiles[pad.row][pad.column] is hamsters.Tile.HIPPO:
            return -9
        case hamsters.Move(pad):
            return -depth(view, pad) if full else aim(view, pad)
        case hamsters.Steal(victim):
            return view.hamsters[victim].carried
    return -10


def along_the_edge(view, pad):
    return -min(depth(view, pad), 1) * 8.5  # Rather go ashore than inward.


def to_the_flowers(view, pad):
    return view.flowers[pad.row][pad.column] + depth(view, pad) / 10


def one_turn(view, action):
    """Make the first turn's moves along the edge, and go ashore with whatever they brought."""
    return forager(0 if not view.moves_left else 99, along_the_edge, view, action)


def card_of(view, action):
    return action.value if isinstance(action, hopp.ReusePenalty) else view.circle[action.slot] or 0


def safely(aim, view, action):
    """With a perfect memory, avoid a catch, and otherwise do what `aim` says."""
    if view.bird is None:
        return 0
    card = card_of(view, action)
    landing = (view.bird + card) % len(view.circle)
    caught = view.face_up[landing] or (isinstance(action, hopp.Reveal) and action.slot == landing)
    return -100 if caught or not card else aim(view, action, card)


def by_size(sign, view, action, card):
    return sign * card


def points_passed(view, action, card):
    path = [(view.bird + ahead) % len(view.circle) for ahead in range(1, card)]
    if isinstance(action, hopp.ReusePenalty):
        return min(sum(view.face_up[slot] for slot in path), view.options.reuse_cap)
    return sum(view.face_up[slot] or slot == action.slot for slot in path)


LIKINGS = {
    "hamsters": {
        **{f"edge, {n} flowers": partial(forager, n, along_the_edge) for n in (1, 2, 4)},
        **{f"centre, {n} flowers": partial(forager, n, to_the_flowers) for n in (2, 4, 7)},
        "one turn": one_turn,
    },
    "hopp": {
        "any safe card": partial(safely, partial(by_size, 0)),
        "highest safe card": partial(safely, partial(by_size, 1)),
        "lowest safe card": partial(safely, partial(by_size, -1)),
        "most points now": partial(safely, points_passed),
    },
}
CHILDREN = {
    game: {name: partial(Child, liking) for name, liking in likings.items()}
    for game, likings in LIKINGS.items()
}
