"""In the last round Ben is ashore with 11 flowers. Ana banks four more, and overtakes him."""

import attrs

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=69)
ana = hamsters.Hamster(banked=9)
ben = hamsters.Hamster(banked=11, status=hamsters.Status.LEFT)
before = attrs.evolve(before, round=4, hamsters=(ana, ben))
for move in ["move b1", "move a1"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("leave")
after, events = hamsters.apply(before, action)

assert hamsters.outcome(after).scores == (13, 11)
assert hamsters.outcome(after).winners == (0,)
