"""Values share memory, and otherwise behave as copies."""

import copy

import pytest

from hippo_rules.core.values import Rest, after_first


@pytest.mark.parametrize("length", [1001, 1004])
def test_the_rest_of_a_long_tuple_behaves_as_a_slice(length):
    whole = tuple(range(length))
    rest, kinds = whole, set()
    for start in range(1, 7):
        rest, tail = after_first(rest), whole[start:]
        kinds.add(type(rest))
        assert (rest, hash(rest), len(rest), repr(rest)) == (
            tail,
            hash(tail),
            len(tail),
            repr(tail),
        )
        assert [rest[at] for at in (0, 1, -1, slice(2, 5))] == [
            start,
            start + 1,
            length - 1,
            tail[2:5],
        ]
        assert (tuple(rest), rest + whole, whole + rest) == (tail, tail + whole, whole + tail)
    assert kinds == {Rest, tuple}


def test_a_copy_of_a_state_is_the_state_itself(game):
    state = game.new_game(2)
    assert copy.copy(state) is copy.deepcopy(state) is state
