"""Ana is caught by the very 2 that she turns up. The pile's top card takes its place."""

from hippo_rules import hopp

before = hopp.new_game(2, seed=33)
for move in ["bird a"]:
    before = hopp.apply(before, hopp.parse_action(move)).state

action = hopp.parse_action("reveal c")
after, events = hopp.apply(before, action)

assert after.circle[2] == before.pile[0]
assert after.pile == before.pile[1:]
assert hopp.view(after, 0, recall=True).circle[2] is None
