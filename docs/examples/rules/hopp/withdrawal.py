"""Ben has to go home as his turn begins, so Chloé moves instead. His penalty card stays on the
table, where she can still reuse it.
"""

from hippo_rules import hopp

before = hopp.new_game(3, seed=4)
moves = "bird h, reveal j, reveal d, reveal o, reveal s, reveal c, reveal e, reveal b"
for move in moves.split(","):
    before = hopp.apply(before, hopp.parse_action(move)).state

leaver = 1
after, events = hopp.withdraw(before, leaver)

assert (before.to_move, after.to_move, after.withdrawn) == (1, 2, (1,))
assert hopp.ReusePenalty(1, after.penalties[1][0]) in hopp.legal_actions(after)
