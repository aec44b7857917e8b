"""Every pad around Ana is flipped. As soon as Ben's turn ends, she is out."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=30)
moves = """
    move c5, move c4, move d5, move e5, move e4, shift d3 e2, end, move c3, move d3, move d4,
    move e3
"""
for move in moves.split(","):
    before = hamsters.apply(before, hamsters.parse_action(move)).state

action = hamsters.parse_action("move d2")
after, events = hamsters.apply(before, action)

assert after.hamsters[0].status == "trapped"
assert (before.hamsters[0].carried, after.hamsters[0].carried) == (3, 0)
assert after.to_move == 1
