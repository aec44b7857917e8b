"""The bird lands on a face-up 4, so the 8 that it passed on the way earns nothing."""

from hippo_rules import hopp

before = hopp.new_game(2, seed=24)
for move in ["bird a", "reveal r", "reveal a"]:
    before = hopp.apply(before, hopp.parse_action(move)).state

action = hopp.parse_action("reveal g")
after, events = hopp.apply(before, action)

assert hopp.BirdCaught(seat=0, slot=0, value=4) in events
assert after.penalties == ((4,), ())
assert after.points == before.points
