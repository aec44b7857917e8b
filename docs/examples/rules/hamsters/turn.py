"""Ana's second move ends on an inner pad. She cannot leave from there, so her turn is over."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=16)
for move in ["move a5"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("move b4")
after, events = hamsters.apply(before, action)

assert (before.to_move, before.moves_left) == (0, 1)
assert (after.to_move, after.moves_left) == (1, 2)
