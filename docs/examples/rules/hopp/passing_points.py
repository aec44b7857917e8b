"""The bird passes three face-up cards, among them the one that Ana has just turned."""

from hippo_rules import hopp

before = hopp.new_game(2, seed=58)
for move in ["bird a", "reveal g", "reveal h"]:
    before = hopp.apply(before, hopp.parse_action(move)).state

action = hopp.parse_action("reveal i")
after, events = hopp.apply(before, action)

assert hopp.PointsScored(seat=0, slots=(6, 7, 8), points=3) in events
assert after.points == (3, 0)
