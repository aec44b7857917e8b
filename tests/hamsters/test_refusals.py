"""Each refusal of Hamsters vs. Hippos, with its code, rule and sentence."""

import pytest

from hippo_rules import hamsters
from tests.boards import play, pond

BOARD = """A      steal .  . .
           spring shift .* . .
           .      .     B  . .
           .      .     .  . .
           .      .     .  . ."""
START = pond(BOARD, players=3, carried=[2, 1])
INNER = pond(BOARD, carried=[0, 1], to_move=1)
SHORE = pond(BOARD, players=3, to_move=2)
FREE = pond(BOARD, peek_cost=None)
SPRING, STEAL, SHIFT = (play(START, f"move {name}")[0] for name in ("a2", "b1", "b2"))
MOVED = play(STEAL, "steal p2")[0]
SPENT = play(MOVED, "move c1")[0]
LOOKOUT = play(pond("A look .\n. . .\n. . B"), "move b1")[0]
OVER = play(pond("A . .\n. . .\n. . .", out=[1], banked=[1], round=4), "leave")[0]
REAL = play(hamsters.new_game(2, physical=True), "move a1 = lookout", "peek b1 = hippo")[0]

CASES = [
    (START, "move b1 = steal", "not-physical", "harvest", "The library dealt these tiles"),
    (REAL, "move a2", "name-needed", "harvest", "Say what lies under the pad, as in: move a2 ="),
    (REAL, "move b1 = blank", "name-differs", "harvest", "A peek under b1 named another tile."),
    (REAL, "move a2 = hippo", "none-left", "setup", "No hippo is left to turn up"),
    (OVER, "end", "game-over", "scoring", "The game is over."),
    (START, "move f1", "no-such-pad", "setup", "There is no pad f1: the pond ends at e5."),
    (START, "peek z99", "no-such-pad", "setup", "There is no pad z99"),
    (SHIFT, "shift a6 a5", "no-such-pad", "setup", "There is no pad a6"),
    (SHIFT, "shift c2 j1", "no-such-pad", "setup", "There is no pad j1"),
    (START, "move c3", "pad-flipped", "move", "Pad c3 is flipped"),
    (SHORE, "move b2", "pad-not-on-edge", "entry", "Pad b2 is not on the edge"),
    (START, "move c1", "pad-not-adjacent", "move", "Pad c1 is not next to your hamster on a1."),
    (SPRING, "move e5", "pad-not-adjacent", "move", "Pad e5 is not next to your hamster on a2."),
    (SPENT, "move d1", "no-moves-left", "turn", "You have no move left"),
    (START, "end", "cannot-pass", "turn", "You cannot end your turn before"),
    (FREE, "peek b1", "no-paid-peek", "peek", "In this game only a lookout"),
    (MOVED, "peek e5", "peek-after-move", "peek", "You can only peek instead of moving."),
    (
        INNER,
        "peek b1",
        "peek-too-dear",
        "peek",
        "Too few flowers: a peek costs 2, and you carry 1.",
    ),
    (START, "peek a1", "peek-flipped", "peek", "Pad a1 is flipped"),
    (SHORE, "leave", "leave-from-shore", "board-exit", "Your hamster has not entered"),
    (
        INNER,
        "leave",
        "leave-from-inner-pad",
        "board-exit",
        "You can only leave from the edge, and c3",
    ),
    (SPRING, "leave", "must-spring", "forced-move", "The spring forces you"),
    (STEAL, "leave", "must-steal", "tile-action", "First choose whom"),
    (SHIFT, "end", "must-shift", "tile-action", "First choose a flower"),
    (LOOKOUT, "move c1", "must-peek", "tile-action", "First choose a pad"),
    (START, "steal p2", "no-steal-offered", "tile-action", "Only a steal tile"),
    (STEAL, "steal p4", "no-such-victim", "tile-action", "There is no player 4 in this game."),
    (STEAL, "steal p1", "steal-from-self", "tile-action", "You cannot steal from yourself."),
    (STEAL, "steal p3", "nothing-to-steal", "tile-action", "Player 3 carries no flower."),
    (START, "shift c2 c1", "no-shift-offered", "tile-action", "Only a shift tile"),
    (SHIFT, "shift c1 c2", "nothing-to-shift", "tile-action", "No flower lies on pad c1."),
    (SHIFT, "shift c2 c3", "shift-to-flipped", "tile-action", "Pad c3 is flipped"),
    (SHIFT, "shift c2 e2", "shift-not-adjacent", "tile-action", "Pad e2 is not next to pad c2."),
    (SHIFT, "shift c2 c2", "shift-not-adjacent", "tile-action", "Pad c2 is not next to pad c2."),
]


@pytest.mark.parametrize(("state", "move", "code", "rule", "sentence"), CASES)
def test_a_refusal_explains_itself(state, move, code, rule, sentence):
    violation = hamsters.explain(state, hamsters.parse_action(move))
    assert (violation.code, violation.rule) == (code, f"hamsters.{rule}")
    assert violation.message.startswith(sentence)


def test_every_refusal_has_a_case():
    of_withdraw = {"already-withdrawn"}  # Its case is in tests/games/test_withdrawing.py.
    assert {case[2] for case in CASES} | of_withdraw == {
        refusal.code for refusal in hamsters.INFO.refusals
    }
