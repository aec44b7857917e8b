"""A position of one's own is refused when it is made, or plays on without a crash."""

import random
import re
from contextlib import suppress

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hippo_rules import InvalidSetup, hamsters, hopp, testing
from hippo_rules.hamsters import Hamster, Pad, Pads
from tests.boards import circle, play, pond

HOPP = circle("^2 [3]", pile=[8], penalties=[(4,), ()])
HOPP_OVER = play(circle("^2 1", pile=[]), "reveal b")[0]
POND = pond("A steal .*\n. . .\n. . B", carried=[0, 1])
A, B = POND.hamsters
POND_OVER = play(pond("A . .\n. . .\n. . .", out=[1], banked=[1], round=4), "leave")[0]


@pytest.mark.parametrize(
    ("state", "changes", "problem"),
    [
        (HOPP, {"pile": [7]}, "add up to the deck"),
        (HOPP, {"bird": 1}, "bird must sit on a face-down card"),
        (HOPP, {"bird": None}, "nothing happens before"),
        (HOPP, {"to_move": 2}, "one of the seats"),
        (HOPP, {"to_move": None}, "ends on a gap"),
        (HOPP, {"points": [0]}, "2 to 4 seats"),
        (HOPP, {"points": [0, 0, 0]}, "same seats"),
        (HOPP, {"points": [0, -1]}, "points[1]: expected an integer from 0"),
        (HOPP, {"unseen": hopp.Slots([1])}, "must lie face down"),
        (HOPP, {"face_down": hopp.Slots([0, 19])}, "slots of the circle"),
        (HOPP, {"face_down": [0]}, "face_down: expected a Slots"),
        (HOPP_OVER, {"to_move": 0}, "only a finished game has a gap"),
        (POND, {"hamsters": [A, A]}, "share a pad"),
        (POND, {"hamsters": [A, attrs.evolve(B, pad=Pad(1, 1))]}, "on a flipped pad"),
        (POND, {"hamsters": [A, attrs.evolve(B, carried=9)]}, "more flowers are carried"),
        (POND, {"hamsters": [A, Hamster(carried=1)]}, "only a hamster on the pond"),
        (POND, {"hamsters": [A, Hamster(status="eaten")]}, "each flipped hippo"),
        (POND, {"hamsters": [A, Hamster(status="sitting_out")]}, "nobody sits out"),
        (POND, {"hamsters": [Hamster(status="left"), B]}, "must be in the round"),
        (POND, {"hamsters": [A, Hamster(peeked=[Pad(3, 0)])]}, "peek must be on the pond"),
        (POND, {"flowers": [[1, 0, 0]] * 3}, "a flipped pad is bare"),
        (POND, {"pond": [["blank", "hippo", "blank"]] * 3}, "at most 1 of the tile hippo"),
        (POND, {"next_ponds": [[["blank"]]]}, "next_ponds[0]: expected rows"),
        (POND, {"face_down": Pads([Pad(4, 4)])}, "pads of the pond"),
        (POND, {"phase": "steal"}, "only after a move"),
        (POND, {"phase": "steal", "moves_left": 1}, "match the hamster's tile"),
        (POND, {"moves_left": 3}, "cannot exceed"),
        (POND, {"round": 0}, "count from 1"),
        (POND_OVER, {"round": 3}, "until its last round"),
        (POND_OVER, {"hamsters": [Hamster(status="left")] * 2}, "a tie calls for"),
    ],
)
def test_an_impossible_position_is_refused_by_its_fault(state, changes, problem):
    with pytest.raises(InvalidSetup, match=re.escape(problem)):
        attrs.evolve(state, **changes)


@settings(max_examples=settings().max_examples * 2)
@given(data=st.data())
def test_a_mix_of_two_positions_is_refused_or_plays_on(game, data):
    match = data.draw(testing.matches(game, whole=True, max_steps=80))
    chooser = random.Random(data.draw(st.integers()))
    fields = [field.name for field in attrs.fields(game.State)]
    for _ in range(15):
        state, other = (match.state_at(chooser.randint(0, match.step)) for _ in range(2))
        changes = {name: getattr(other, name) for name in chooser.sample(fields, 2)}
        with suppress(InvalidSetup):
            state = attrs.evolve(state, **changes)
        for _ in range(8):
            if state.to_move is not None:
                state, _ = game.apply(state, chooser.choice(game.legal_actions(state)))
                game.check_state(state)


def test_the_order_of_loose_cards_and_peeks_means_nothing():
    assert circle("^2", penalties=[(4, 3), ()]) == circle("^2", penalties=[(3, 4), ()])
    assert Hamster(peeked=[Pad(1, 1), Pad(0, 0)]) == Hamster(peeked=[Pad(0, 0), Pad(1, 1)] * 2)
    assert hamsters.view(POND, 0).hamsters == POND.hamsters
