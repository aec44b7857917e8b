"""Ana hops by Ben's 8, so she knows where the bird will land. It passes five face-up cards, but
scores only 3 points, and Ben is rid of a penalty card.
"""

from hippo_rules import hopp

before = hopp.new_game(2, seed=34)
moves = """
    bird a, reveal o, reveal b, reveal h, reveal r, reveal m, reveal i, reveal q, reveal h,
    reveal g, reveal l, reveal a, reveal o
"""
for move in moves.split(","):
    before = hopp.apply(before, hopp.parse_action(move)).state

action = hopp.parse_action("reuse p2 8")
after, events = hopp.apply(before, action)

assert hopp.PointsCapped(seat=0, passed=5, cap=3) in events
assert (before.penalties[1], after.penalties[1]) == ((8,), ())
assert 8 in after.discarded
