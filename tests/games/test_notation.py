import pytest
from hypothesis import given
from hypothesis import strategies as st

from hippo_rules import InvalidFormat, hamsters, hopp, testing
from hippo_rules.hamsters import Pad


@pytest.mark.parametrize(
    ("game", "text", "action"),
    [
        (hopp, "bird a", hopp.PlaceBird(0)),
        (hopp, "reveal e", hopp.Reveal(4)),
        (hopp, "reuse p2 5", hopp.ReusePenalty(owner=1, value=5)),
        (hamsters, "move b1", hamsters.Move(Pad(row=0, column=1))),
        (hamsters, "peek c3", hamsters.Peek(Pad(2, 2))),
        (hamsters, "leave", hamsters.Leave()),
        (hamsters, "end", hamsters.EndTurn()),
        (hamsters, "steal p2", hamsters.Steal(victim=1)),
        (hamsters, "shift b2 b1", hamsters.Shift(source=Pad(1, 1), target=Pad(0, 1))),
    ],
)
def test_notation_is_read_in_any_case_and_spacing(game, text, action):
    assert str(action) == text
    for typed in text, text.upper(), " " + text.title().replace(" ", " \t\xa0") + "\r\n":
        assert game.parse_action(typed) == action


def test_spaces_may_go_wherever_that_is_unambiguous():
    assert str(hamsters.parse_action("shiftb 2b1")) == "shift b2 b1"
    with pytest.raises(InvalidFormat, match="something like 'reuse p2 5'"):
        hopp.parse_action("reuse p25")


@pytest.mark.parametrize("text", ["", "fly", "reveal 5", "move a0", "steal p0", "end it", None, 3])
def test_nonsense_is_refused(game, text):
    with pytest.raises(InvalidFormat, match="action: expected"):
        game.parse_action(text)


@given(data=st.data())
def test_every_action_reads_back(game, data):
    for action in data.draw(st.lists(testing.actions(game), min_size=5)):
        assert game.parse_action(str(action)) == action
