"""Ben is caught by a 4. The other 4 and the lower cards turn down, and the 7 and 8 stay up."""

from hippo_rules import hopp

before = hopp.new_game(2, seed=22)
for move in ["bird a", "reveal h", "reveal a", "reveal q", "reveal g", "reveal o"]:
    before = hopp.apply(before, hopp.parse_action(move)).state

action = hopp.parse_action("reveal c")
after, events = hopp.apply(before, action)

assert hopp.CardsTurnedBack(slots=(0, 2, 7)) in events
assert [card for card in hopp.view(after, None).circle if card] == [7, 8]
