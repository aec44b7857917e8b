"""After nine catches the pile is empty, so the tenth leaves a gap and ends the game."""

from hippo_rules import hopp

before = hopp.new_game(2, seed=93)
moves = """
    bird a, reveal h, reveal n, reveal o, reveal b, reveal h, reuse p1 6, reveal p, reveal r,
    reveal b, reveal j, reveal e, reveal j
"""
for move in moves.split(","):
    before = hopp.apply(before, hopp.parse_action(move)).state

action = hopp.parse_action("reveal o")
after, events = hopp.apply(before, action)

assert before.pile == ()
assert after.circle[after.bird] is None
assert hopp.legal_actions(after) == ()
