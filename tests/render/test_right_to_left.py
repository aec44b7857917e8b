"""Names that run from right to left, laid out by Unicode's algorithm as a screen would do it."""

from xml.etree.ElementTree import fromstring

import pytest

from hippo_rules import hamsters, render
from hippo_rules.render.wording import Wording
from tests.render.tables import frames

get_display = pytest.importorskip("bidi").get_display

NAMES = {"Hebrew": ("דנה", "יעל"), "Arabic": ("نور", "علي"), "Arabic digits": ("١٢٣", "٤٥٦")}
LATIN = ("Qqq", "Zzz")


def lines(game, names, lang):
    for view, events in frames(game, 2, 3)[::-7]:
        yield from render.text(view, names, lang).splitlines()
        yield from (render.describe(event, names, lang) for event in events)
        picture = fromstring(render.svg(view, names, lang))
        yield from (picture.find(f"{{*}}{tag}").text for tag in ("title", "desc", "text"))


@pytest.mark.parametrize("lang", render.LANGUAGES)
@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
def test_all_else_stays_where_it_is_beside_a_latin_name(game, names, lang):
    for line, usual in zip(lines(game, names, lang), lines(game, LATIN, lang), strict=True):
        if "…" not in line + usual:  # A picture cuts a long heading by its width.
            for latin, name in zip(LATIN, names, strict=True):
                usual = usual.replace(latin, get_display(name))
            assert get_display(line).replace("\N{LEFT-TO-RIGHT MARK}", "") == usual


def test_other_names_get_no_marks():
    for name in "Ana", "Zoë", "Юрий", "河馬":
        assert render.describe(hamsters.TurnStarted(0), [name]) == f"{name} is to move."


@pytest.mark.parametrize(
    ("encoding", "shown"), [("cp1255", "\u200eדנה\u200e"), ("cp862", "דנה"), ("ascii", "???")]
)
def test_an_encoding_gets_the_marks_if_it_has_them(encoding, shown):
    assert Wording(["דנה"], "en", encoding).name(0) == shown
