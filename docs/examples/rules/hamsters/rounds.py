"""Round 2 has a new pond and a second hippo in the deck, and Ben starts it."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=69)
for move in ["move b1", "move a1", "leave", "move e5"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("leave")
after, events = hamsters.apply(before, action)

assert hamsters.RoundDealt(round=2, hippos=2, seats=(0, 1)) in events
assert after.to_move == 1
