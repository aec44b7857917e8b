import sys
import unicodedata
from xml.etree.ElementTree import fromstring

import pytest

from hippo_rules.core.errors import printable
from hippo_rules.render.draw import node
from hippo_rules.render.typesetting import columns, harmless, shortened_apart

EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))
EMOJI = {
    "skin tone": "\U0001f44d\U0001f3fd",
    "red heart": "\u2764\ufe0f",
    "family": "\U0001f468\u200d\U0001f469\u200d\U0001f467",
    "flag": "\U0001f1e9\U0001f1ea",
    "newer than Python 3.11": "\U0001fa77",
}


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


@pytest.mark.parametrize("emoji", EMOJI.values(), ids=EMOJI)
def test_an_emoji_takes_two_columns_and_is_never_cut_in_two(emoji):
    assert columns(emoji) == 2
    assert shortened_apart((emoji * 9,), 6) == (emoji * 2 + "…",)
    assert shortened_apart(("A" * 9 + emoji, "A" * 9), 5) == ("AA…" + emoji, "AA…AA")


def test_joiners_hide_no_letter_from_the_count():
    assert columns("\u200d".join("WWWW")) == 4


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
