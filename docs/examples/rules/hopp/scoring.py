"""Ben has 6 points and six penalty cards, so he scores -6. Ana has only 4 points, but just three
penalty cards, so she wins with -2.
"""

from hippo_rules import hopp

before = hopp.new_game(2, seed=4)
moves = """
    bird a, reveal i, reveal a, reveal p, reveal k, reveal j, reveal c, reveal m, reveal p,
    reveal q, reveal n, reveal k, reveal g, reveal g, reuse p1 3, reveal b, reveal j, reveal s,
    reveal p, reveal n, reveal c, reveal a, reveal g
"""
for move in moves.split(","):
    before = hopp.apply(before, hopp.parse_action(move)).state

action = hopp.parse_action("reveal r")
after, events = hopp.apply(before, action)

assert after.points == (4, 6)
assert hopp.outcome(after).scores == (-2, -6)
assert hopp.outcome(after).winners == (0,)
