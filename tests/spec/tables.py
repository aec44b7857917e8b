"""The engine's states and outcomes as the models' plain data: the way back over the bridge."""

from itertools import chain

from hippo_rules import hamsters, hopp
from hippo_rules.spec.hamsters import variables as hamsters_model
from hippo_rules.spec.hopp import variables as hopp_model
from hippo_rules.spec.terms import NONE
from tests.spec.bridge import HoppBridge

EMPTY_SEAT = hamsters.Hamster(status=hamsters.Status.SITTING_OUT)


def table_of(state):
    """Give the model's state. It has no `step` and no seed."""
    return _hopp_table(state) if isinstance(state, hopp.State) else _hamsters_table(state)


def outcome_of(result, seats):
    scores, winners = (result.scores, result.winners) if result else ((), ())
    return {"scores": _padded(scores, seats, 0), "winners": [s in winners for s in range(seats)]}


def _hopp_table(state):
    size, seats = HoppBridge.size(state), len(hopp_model.SEATS)

    def counts(cards):
        return [cards.count(value) for value in range(1, size.highest + 1)]

    return {
        "phase": state.phase.value,
        "to_move": _or_none(state.to_move),
        "bird": _or_none(state.bird),
        "circle": [card or hopp_model.NO_CARD for card in state.circle],
        "face_up": list(state.face_up),
        "unseen": [slot in state.unseen for slot in range(size.circle)],
        "pile": _padded(state.pile, size.pile + 1, hopp_model.NO_CARD),
        "points": _padded(state.points, seats, 0),
        "penalties": [counts(hand) for hand in _padded(state.penalties, seats, ())],
        "discarded": counts(state.discarded),
        "withdrawn": [seat in state.withdrawn for seat in hopp_model.SEATS],
    }


def _hamsters_table(state):
    side = state.pond_size
    seats = _padded(state.hamsters, len(hamsters_model.SEATS), EMPTY_SEAT)

    def number(pad):
        return NONE if pad is None else pad.row * side + pad.column

    peeked = [set(map(number, hamster.peeked)) for hamster in seats]
    return {
        "phase": state.phase.value,
        "to_move": _or_none(state.to_move),
        "round": state.round,
        "moves_left": state.moves_left,
        "tiles": [str(tile) for tile in chain(*state.pond)],
        "face_up": list(chain(*state.face_up)),
        "flowers": list(chain(*state.flowers)),
        "status": [hamster.status.value for hamster in seats],
        "pad": [number(hamster.pad) for hamster in seats],
        "carried": [hamster.carried for hamster in seats],
        "banked": [hamster.banked for hamster in seats],
        "peeked": [[pad in pads for pad in range(side**2)] for pads in peeked],
        "withdrawn": [seat in state.withdrawn for seat in hamsters_model.SEATS],
    }


def _or_none(index):
    return NONE if index is None else index


def _padded(items, length, filler):
    return [*items, *[filler] * (length - len(items))]
