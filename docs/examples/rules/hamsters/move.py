"""Ana can move straight or diagonally, but not to the two neighbours that are flipped."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=70)
for move in ["move e4", "move d3", "move d1", "move c2"]:
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("move e2")
after, events = hamsters.apply(before, action)

assert len(hamsters.legal_actions(before)) == 6
assert hamsters.explain(before, hamsters.parse_action("move e4")).code == "pad-flipped"
assert str(after.hamsters[0].pad) == "e2"
