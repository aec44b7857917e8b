"""Ana has entered on a spring. It makes her move again, and she still has one move left."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=34)
for move in ["move a5"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("move b5")
after, events = hamsters.apply(before, action)

assert hamsters.explain(before, hamsters.Leave()).code == "must-spring"
assert before.moves_left == after.moves_left == 1
