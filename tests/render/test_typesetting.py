import sys
import unicodedata
from xml.etree.ElementTree import fromstring

import pytest

from hippo_rules.core.errors import printable
from hippo_rules.render.draw import node
from hippo_rules.render.typesetting import columns, harmless, shortened_apart

EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))


def test_only_controls_line_breaks_and_reordering_are_spelled_out():
    reordering = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    assert set(EVERY_CHARACTER) - set(printable(EVERY_CHARACTER)) == {
        char
        for char in EVERY_CHARACTER
        if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in reordering
    }


def test_harmless_text_is_well_formed_xml():
    text = harmless(EVERY_CHARACTER[:0x10000])  # XML allows all that come later.
    assert fromstring(node("text", text=text).encode()).text == text


def test_an_emoji_that_python_does_not_know_takes_two_columns():
    assert columns("a\U0001fa77\U0001faff") == 5


@pytest.mark.parametrize(
    ("texts", "cut"),
    [
        (("Ana Lee", "Benedict Lee"), ("Ana Lee", "Benedict…")),
        (("Benedict Lee", "Benedict Lee"), ("Benedict…", "Benedict…")),
        (("Benedict Lee", "Benedict Ray"), ("Benedi…Lee", "Benedi…Ray")),
        (("Benedict A Lee", "Benedict B Lee"), ("Benedic… 1", "Benedic… 2")),
    ],
)
def test_texts_keep_their_start_then_their_end_then_get_a_number(texts, cut):
    assert shortened_apart(texts, 10) == cut
