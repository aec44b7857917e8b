"""Ben has flipped a steal tile. He must choose a victim, though Ana is the only one."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=70)
for move in ["move d1", "move c2", "move b5"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("steal p1")
after, events = hamsters.apply(before, action)

assert before.phase == "steal"
assert hamsters.legal_actions(before) == (action,)
assert [hamster.carried for hamster in after.hamsters] == [2, 1]
