"""The card can be anywhere in the circle. The hop starts where the bird is."""

from hippo_rules import hopp

before = hopp.new_game(2, seed=50)
for move in ["bird a"]:
    before = hopp.apply(before, hopp.parse_action(move)).state

action = hopp.parse_action("reveal m")
after, events = hopp.apply(before, action)

assert hopp.CardRevealed(seat=0, slot=12, value=4) in events
assert (before.bird, after.bird) == (0, 4)
