"""Ana picks the flower that lies on the pad, and finds two more under it."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=39)
for move in ["move e2"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("move d2")
after, events = hamsters.apply(before, action)

assert (before.flowers[1][3], after.flowers[1][3]) == (1, 0)
assert (before.hamsters[0].carried, after.hamsters[0].carried) == (0, 3)
