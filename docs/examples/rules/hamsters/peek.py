"""Ana spends two flowers and her turn, and learns of a hippo next door. This is her view."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=28)
for move in ["move a1", "move b2", "move e2", "end"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("peek a3")
after, events = hamsters.apply(before, action)

assert hamsters.view(after, 0).tiles[2][0] == "hippo"
assert hamsters.view(after, 1).tiles[2][0] is None
assert after.hamsters[0].carried == before.hamsters[0].carried - 2
