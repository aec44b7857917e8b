"""States that differ only in what one seat has not seen, the seed included."""

import random

import attrs

from hippo_rules import hamsters, hopp
from hippo_rules.hamsters import rules


def twin(state, seat, seed, *, recall=True):
    """Deal the hidden cards afresh. Without `recall`, Hopp's once-seen cards count as hidden."""
    shuffler = random.Random(seed)
    if isinstance(state, hopp.State):
        return _hopp_twin(state, state.unseen if recall else state.face_down, shuffler)
    return _hamsters_twin(state, seat, shuffler)


def _hopp_twin(state, hidden, shuffler):
    cards = [state.circle[slot] for slot in hidden] + list(state.pile)
    shuffler.shuffle(cards)
    circle = [cards.pop() if slot in hidden else card for slot, card in enumerate(state.circle)]
    return attrs.evolve(state, circle=circle, pile=cards)


def _hamsters_twin(state, seat, shuffler):
    hidden = state.face_down - hamsters.Pads(() if seat is None else state.hamsters[seat].peeked)
    pond = [list(row) for row in state.pond]
    for pad in hidden:
        pond[pad.row][pad.column] = None
    tiles = rules.round_deck(state.round, state.options)
    for known in [tile for row in pond for tile in row if tile]:
        tiles.remove(known)
    shuffler.shuffle(tiles)
    pond = [[tile or tiles.pop() for tile in row] for row in pond]
    return attrs.evolve(state, pond=pond, seed=shuffler.getrandbits(128), next_ponds=())
