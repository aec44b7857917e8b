import pytest
from hypothesis import given
from hypothesis import strategies as st

from hippo_rules import InvalidSetup
from hippo_rules.hamsters import Pad, Pads
from hippo_rules.hopp import Slots

MEMBERS = {Slots: st.integers(0, 25), Pads: st.builds(Pad, st.integers(0, 8), st.integers(0, 8))}


@pytest.mark.parametrize("kind", MEMBERS)
@given(data=st.data())
def test_it_behaves_like_a_sorted_set(kind, data):
    one, two = (data.draw(st.sets(MEMBERS[kind])) for _ in range(2))
    assert list(kind(one) & kind(two)) == sorted(one & two)
    assert list(kind(one) | kind(two)) == sorted(one | two)
    assert list(kind(one) - kind(two)) == sorted(one - two)
    assert (len(kind(one)), bool(kind(one))) == (len(one), bool(one))
    assert {member for member in two if member in kind(one)} == one & two


def test_the_other_operand_may_be_any_collection_of_the_same_places():
    assert Slots([1, 2]) - {1} == Slots([1, 2]) & [2, 3] == Slots([2])
    with pytest.raises(InvalidSetup, match="slot: expected an integer"):
        Slots([1]) | Pads([Pad(0, 3)])


def test_it_shows_its_members_and_no_bits():
    assert repr(Slots([4, 0])) == "Slots([0, 4])"


@pytest.mark.parametrize(("kind", "members"), [(Slots, 5), (Slots, [26]), (Pads, [Pad(9, 0)])])
def test_members_must_be_places_on_a_table(kind, members):
    with pytest.raises(InvalidSetup, match="expected"):
        kind(members)


@pytest.mark.parametrize("stranger", [-1, 26, 10**9, "a", None])
def test_what_is_no_slot_is_not_even_in_a_full_circle(stranger):
    assert stranger not in Slots(range(26))
