"""Ben finds the hippo, and Ana loses her flowers too. The picture stops before the next deal."""

from functools import reduce

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=77)
for move in ["move c5", "move b4", "move e1"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("move d2")
after, events = hamsters.apply(before, action)

assert hamsters.RoundEnded(round=1, cause="hippo") in events
assert [hamster.banked for hamster in after.hamsters] == [0, 0]

# The same action deals the next round, so stop two events short of that.
shown = reduce(hamsters.advance, events[:-2], hamsters.view(before, None))
