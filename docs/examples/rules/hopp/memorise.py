"""Ana ends the opening look by placing the bird, and then takes the first turn."""

from hippo_rules import hopp

before = hopp.new_game(2, seed=7)

action = hopp.parse_action("bird d")
after, events = hopp.apply(before, action)

assert not any(after.face_up)
assert after.bird == 3
assert after.to_move == 0
