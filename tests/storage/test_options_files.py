import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hippo_rules import InvalidFormat, dumps, hamsters, parse_options, testing
from tests.mutants import mutated_text

TOML = """# Zoë's rules
hippos_per_round = [2, 4]
leaving_is_a_move = true
peek_cost = "none"
tie_break = "leaders"

[deck]
blank = 20
double_lotus = 9
"""
JSON = """{"hippos_per_round": [2, 4], "leaving_is_a_move": true, "peek_cost": null,
"tie_break": "leaders", "deck": {"blank": 20, "double_lotus": 9}}"""
OPTIONS = hamsters.Options(
    hippos_per_round=(2, 4),
    leaving_is_a_move=True,
    peek_cost=None,
    tie_break="leaders",
    deck={"blank": 20, "double_lotus": 9},
)
WAYS = {
    "as is": str,
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac": lambda text: text.replace("\n", "\r"),
    "upper case": str.upper,
    "title case": str.title,
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "hyphens": lambda text: text.replace("_", "-"),
    "spaces in keys": lambda text: text.replace("_", " "),
    "the game's title": lambda text: text.replace("# Z", 'game = "Hamsters vs. Hippos" # Z'),
    "comments": lambda text: '# don\'t, "ever"\n' + text.replace("\n", " # true\n\n"),
    "curly quotes": lambda text: re.sub(r'"(\w+)"', "\u201c\\1\u201d", text),
    "a last comma": lambda text: text.replace("4]", "4, ]"),
    "bare none": lambda text: text.replace('"none"', "None").replace("null", "None"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("text", [TOML, JSON], ids=["toml", "json"])
def test_it_reads_the_same_however_it_was_saved(text, way):
    assert parse_options("hamsters", WAYS[way](text)) == OPTIONS


@given(data=st.data())
def test_saved_options_are_an_options_file(game, data):
    options = data.draw(testing.options(game))
    assert parse_options(game, dumps(options)) == options


def test_an_empty_file_gives_the_defaults(game):
    assert parse_options(game, "") == parse_options(game, "// none\n{}") == game.Options()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("peek_cots = 1", "unknown key 'peek_cots': did you mean 'peek_cost'?"),
        ("peek_cost = true", "peek_cost: expected an integer from 1 to 100, got True"),
        ("peek_cost = 1.5", "peek_cost: expected an integer from 1 to 100, got 1.5"),
        ("peek_cost = 1\nPeek-Cost = 2", "'peek_cost' is given 2 times"),
        ("deck = {blank = 30, Blank = 31}", "'blank' is given 2 times"),
        (
            "\npeek_cost: 1",
            "not valid TOML: Expected '=' after a key in a key/value pair (at line 2",
        ),
        ('/* a\nb */ {"peek_cost" 1}', "line 2, column"),
        ('game = "hopp"', "game: expected hamsters, got 'hopp'"),
        ("game = 0x" + "f" * 5000, "game: expected hamsters, got a huge integer"),
        ("type = [0x" + "f" * 5000 + "]", "type: expected hamsters.Options"),
        ("format = 5", "format 5 is newer"),
        ("deck = " + "[" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "nested too deeply"),
        ("#" * 100_001, "too large"),
    ],
    ids=lambda part: part[:20],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InvalidFormat, match=re.escape(message)):
        parse_options("hamsters", text)


@given(st.lists(mutated_text(TOML) | mutated_text(JSON), min_size=10))
def test_a_damaged_file_loads_or_gets_invalid_format(texts):
    for text in texts:
        with suppress(InvalidFormat):
            assert isinstance(parse_options("hamsters", text), hamsters.Options)
