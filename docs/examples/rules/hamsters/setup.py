"""A new game for three: a pond of 5 by 5 pads, with a flower on the nine in the middle."""

from hippo_rules import hamsters

after = hamsters.new_game(3, seed=7)

assert len(after.face_down) == 25
assert after.flowers[2] == (0, 1, 1, 1, 0)
assert all(hamster.status == "shore" for hamster in after.hamsters)
