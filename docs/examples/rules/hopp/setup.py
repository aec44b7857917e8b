"""A new game for three: nineteen cards lie open, and nine wait in the pile."""

from hippo_rules import hopp

after = hopp.new_game(3, seed=7)

assert after.face_up == (True,) * 19
assert len(after.pile) == 9
assert after.to_move == 0
