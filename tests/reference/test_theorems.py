"""The page of theorems."""

from docs.generator import theorems
from hippo_rules import spec


def test_the_page_states_each_theorem_with_its_formula():
    page = theorems.page()
    for theorem in spec.THEOREMS.values():
        section = page.partition(f"{{ #{theorem.anchor} }}")[2].partition("\n#")[0]
        assert theorem.words in section
        assert f"```py\ndef {theorem.function.__name__}(" in section
    assert "Proved for 19 + 9 cards." in page
    assert "Proved for 3x3, 5x5, 7x7." in page
