"""Ana can enter by any of the sixteen edge pads, and it costs one of her two moves."""

from hippo_rules import hamsters

before = hamsters.new_game(2, seed=37)

action = hamsters.parse_action("move c1")
after, events = hamsters.apply(before, action)

assert len(hamsters.legal_actions(before)) == 16
assert hamsters.explain(before, hamsters.parse_action("move c3")).code == "pad-not-on-edge"
assert after.moves_left == 1
