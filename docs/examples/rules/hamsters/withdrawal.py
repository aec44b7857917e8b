"""Ben has to go home during Chloé's turn. His hamster loses what it carries, and the other two play
on.
"""

from hippo_rules import hamsters

before = hamsters.new_game(3, seed=6)
moves = "move c1, move c2, move c5, move d4"
for move in moves.split(","):
    before = hamsters.apply(before, hamsters.parse_action(move)).state

leaver = 1
after, events = hamsters.withdraw(before, leaver)

assert before.hamsters[1].carried > after.hamsters[1].carried == 0
assert (after.hamsters[1].status, after.to_move, after.withdrawn) == ("sitting_out", 2, (1,))
