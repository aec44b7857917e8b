"""Each refusal of Hippo Hopp, with its code, rule and sentence."""

import pytest

from hippo_rules import hopp
from tests.boards import circle, play

OPENING = hopp.new_game(2, seed=1)
RUNNING = circle("^2 [3]", penalties=[(4,), (5,)])
OVER = play(circle("^2 1", pile=[]), "reveal b")[0]
REAL = play(hopp.new_game(2, physical=True), "bird a", "reveal j = 1", "reveal c = 1")[0]

CASES = [
    (RUNNING, "reveal a = 2", "not-physical", "reveal", "The library dealt these cards"),
    (REAL, "reveal a", "name-needed", "reveal", "Say what the card shows, as in: reveal a = 4"),
    (REAL, "reveal j = 2", "name-differs", "reveal", "The card on j had another value"),
    (REAL, "reveal a = 9", "none-left", "setup", "No 9 is left to turn up, as the deck has 0"),
    (OVER, "reveal a", "game-over", "game-end", "The game is over."),
    (OPENING, "reveal a", "bird-not-placed", "memorise", "The bird must be placed before"),
    (OPENING, "bird t", "no-such-slot", "setup", "There is no slot t: the circle ends at s."),
    (RUNNING, "reveal z", "no-such-slot", "setup", "There is no slot z: the circle ends at s."),
    (RUNNING, "bird a", "bird-already-placed", "memorise", "The bird is already on the circle."),
    (RUNNING, "reveal b", "card-face-up", "reveal", "The card on b is already face up."),
    (RUNNING, "reuse p3 5", "no-such-owner", "penalty-reuse", "There is no player 3 in this game."),
    (RUNNING, "reuse p1 4", "own-penalty", "penalty-reuse", "You cannot reuse a penalty card of"),
    (RUNNING, "reuse p2 4", "penalty-not-held", "penalty-reuse", "Player 2 holds no penalty card"),
]


@pytest.mark.parametrize(("state", "move", "code", "rule", "sentence"), CASES)
def test_a_refusal_explains_itself(state, move, code, rule, sentence):
    violation = hopp.explain(state, hopp.parse_action(move))
    assert (violation.code, violation.rule) == (code, f"hopp.{rule}")
    assert violation.message.startswith(sentence)


def test_every_refusal_has_a_case():
    of_withdraw = {"already-withdrawn"}  # Its case is in tests/games/test_withdrawing.py.
    assert {case[2] for case in CASES} | of_withdraw == {
        refusal.code for refusal in hopp.INFO.refusals
    }


def test_details_hold_the_values_of_the_message():
    assert hopp.explain(RUNNING, hopp.ReusePenalty(1, 4)).details == {"owner": 1, "value": 4}
