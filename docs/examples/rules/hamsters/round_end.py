"""Ana has left, and now Ben does too. The picture stops before the next deal."""

from functools import reduce

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=56)
for move in ["move e4", "leave", "move a4"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("leave")
after, events = hamsters.apply(before, action)

assert hamsters.RoundEnded(round=1, cause="all_out") in events
assert after.round == 2

# The same action deals the next round, so stop two events short of that.
shown = reduce(hamsters.advance, events[:-2], hamsters.view(before, None))
