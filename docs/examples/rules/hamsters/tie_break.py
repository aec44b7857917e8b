"""Ana draws level with Ben as the last round ends. Chloé, in third place, plays on too."""

import attrs

from hippo_rules import hamsters

before = hamsters.new_game(3, seed=69)
ashore = [hamsters.Hamster(banked=count, status=hamsters.Status.LEFT) for count in (11, 9)]
before = attrs.evolve(before, round=4, hamsters=(hamsters.Hamster(banked=7), *ashore))
for move in ["move b1", "move a1"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("leave")
after, events = hamsters.apply(before, action)

assert hamsters.TieBreakStarted(leaders=(0, 1)) in events
assert hamsters.RoundDealt(round=5, hippos=4, seats=(0, 1, 2)) in events
