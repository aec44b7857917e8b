"""Ana has made both her moves and stands on the edge. She takes her four flowers home."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=69)
for move in ["move b1", "move a1"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("leave")
after, events = hamsters.apply(before, action)

assert before.moves_left == 0
assert after.hamsters[0] == hamsters.Hamster(status=hamsters.Status.LEFT, banked=4)
