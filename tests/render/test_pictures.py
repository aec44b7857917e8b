import pickle
from xml.etree.ElementTree import fromstring

import pytest

from hippo_rules import InvalidFormat, hamsters, hopp, render
from hippo_rules.render import draw, frame, hamsters_picture, hopp_picture
from tests.boards import circle
from tests.render.tables import EXTREME_OPTIONS, NAMES, frames, played

SVG = "{http://www.w3.org/2000/svg}"


def parts(picture, attribute):
    return {
        part.get(attribute): part for part in fromstring(picture).iterfind(f".//*[@{attribute}]")
    }


def texts(part):
    return [element.text for element in part.iter(f"{SVG}text")]


def test_each_card_can_be_addressed_and_shows_what_the_view_knows():
    for view, last in frames(hopp, 3, 1)[::9]:
        cards = parts(render.svg(view, last=last), "data-slot")
        assert "".join(cards) == "abcdefghijklmnopqrs"
        for (letter, card), value in zip(cards.items(), view.circle, strict=True):
            assert texts(card) == ([str(value), letter] if value else [letter])


def test_each_pad_can_be_addressed_and_shows_what_is_on_it():
    state, _ = played(hamsters, 28, "move a1, move b2, move e2, end, peek a3")
    pads = parts(render.svg(hamsters.view(state, 0)), "data-pad")
    assert list(pads) == [column + row for row in "12345" for column in "abcde"]
    titles = {name: pad.find(f"{SVG}title").text for name, pad in pads.items()}
    assert titles["a3"] == "a3: hippo, face down"
    assert titles["c2"] == "c2: face down, 1 flower"
    assert texts(pads["b2"]) == ["1", "+1"], "player 1 stands on a lotus"
    assert texts(pads["e2"]) == ["2"]
    assert texts(pads["a3"]) == ["1"], "player 1 has peeked here"


def test_marks_offer_exactly_the_legal_actions(game):
    offered_kinds = set()
    for view, _ in frames(game, 3, 4):
        kinds = {type(action) for action in view.legal_actions}
        if kinds <= offered_kinds and (view.step % 8 or not kinds):
            continue
        offered_kinds |= kinds
        offered = set()
        for listed, part in parts(render.svg(view, legal=True), "data-actions").items():
            place = part.get("data-slot") or part.get("data-pad") or part.get("data-player")
            for action in listed.split(","):
                words = action.split()
                assert (words[1] == place) if place else (words[2] == part.get("data-penalty"))
                offered.add(action)
        assert offered == set(map(str, view.legal_actions)) - {"leave", "end"}
        assert "data-actions" not in render.svg(view)
    assert offered_kinds == set(game.INFO.actions)


def test_the_text_alternative_tells_the_table():
    state, _ = played(hopp, 24, "bird a, reveal r, reveal a, reveal g")
    root = fromstring(render.svg(hopp.view(state, 1), NAMES[:2]))
    assert (root.get("role"), root.get("lang")) == ("img", "en")
    assert root.find(f"{SVG}title").text == "Ben to move"
    assert root.find(f"{SVG}desc").text == (
        "Bird on a. 8 cards in the pile. g: 7, face up. r: 8, face up. "
        "Ana, score -2, 0 points, penalty card 4. Ben, score 0, 0 points, no penalty cards."
    )


def test_a_withdrawn_seat_is_marked_in_words_and_by_its_frame(game):
    state, events = game.withdraw(game.new_game(3, seed=1), 1)
    picture = render.svg(game.view(state, 0), NAMES[:3], last=events)
    panels = parts(picture, "data-player").values()
    assert ["withdrawn" in texts(panel) for panel in panels] == [False, True, False]
    assert ["stroke-dasharray" in panel[0].attrib for panel in panels] == [False, True, False]
    told = fromstring(picture).find(f"{SVG}desc").text.split(". ")
    assert [part.partition(",")[0] for part in told if "withdrawn" in part] == ["Ben"]


def test_the_penalty_cards_of_a_withdrawn_seat_can_still_be_clicked():
    state = hopp.withdraw(circle("^1", penalties=((), (4,), ())), 1).state
    cards = parts(render.svg(hopp.view(state, 0), legal=True), "data-penalty")
    assert cards["4"].get("data-actions") == "reuse p2 4"


def test_the_last_move_is_marked(game):
    state, events = played(game, 58, "bird a, reveal g" if game is hopp else "move a1")
    view = game.view(state, None)
    assert len(render.svg(view, last=events)) > len(render.svg(view))


def test_a_move_on_the_pond_before_is_not_marked():
    state, events = played(hamsters, 77, "move c5, move b4, move e1, move d2")
    view = hamsters.view(state, None)
    assert view.round == 2
    assert render.svg(view, last=events) == render.svg(view)


def test_events_of_another_game_are_refused():
    with pytest.raises(InvalidFormat, match=r"^last\[0\]: expected hopp\."):
        render.svg(hopp.view(hopp.new_game(2), 0), last=[hamsters.TurnStarted(0)])


def test_a_picture_is_inert_and_can_share_a_page(game):
    shapes = {"svg", "g", "title", "desc", "text", "rect", "circle", "ellipse", "path"}
    for options in [None, *EXTREME_OPTIONS[game]]:
        for view, last in frames(game, game.INFO.players[-1], 2, options)[::-61]:
            elements = list(fromstring(render.svg(view, legal=True, last=last)).iter())
            assert {element.tag.removeprefix(SVG) for element in elements} <= shapes
            names = {name for element in elements for name in element.attrib}
            assert not {
                name for name in names if name in ("id", "style", "href") or name[:2] == "on"
            }


def test_a_picture_keeps_to_what_qt_can_draw(game):
    for view, last in frames(game, 3, 4)[::7]:
        root, *inner = fromstring(render.svg(view, legal=True, last=last)).iter()
        assert f"{SVG}svg" not in {element.tag for element in inner}
        assert "0" not in " ".join(element.get("stroke-dasharray", "") for element in inner).split()
        assert "," not in root.get("font-family")


def test_a_picture_does_not_depend_on_those_drawn_before(game):
    shown = frames(game, 3, 4)[::23]
    in_a_row = [render.svg(view, NAMES[:3], legal=True, last=last) for view, last in shown]
    for (view, last), picture in zip(shown, in_a_row, strict=True):
        for module in (draw, frame, hamsters_picture, hopp_picture):
            for function in vars(module).values():
                if hasattr(function, "cache_clear") and function is not draw._figures:
                    assert function.cache_parameters()["maxsize"], "it is bounded"
                    function.cache_clear()
        assert render.svg(view, NAMES[:3], legal=True, last=last) == picture


def test_text_and_attributes_are_escaped():
    hostile = """"'><a href='x'>&amp;"""
    element = fromstring(draw.node("g", text=hostile, data_name=hostile))
    assert (element.text, element.attrib, len(element)) == (hostile, {"data-name": hostile}, 0)


def test_a_notebook_shows_a_view_as_its_picture(game):
    view = game.view(game.new_game(2, seed=1), 0)
    assert view._repr_svg_() == render.svg(view)


def test_a_notebook_draws_a_picture_that_is_still_a_string(game):
    picture = render.svg(game.view(game.new_game(2, seed=1), 0), NAMES[:2])
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture == pickle.loads(pickle.dumps(picture))


@pytest.mark.parametrize("lang", render.LANGUAGES)
def test_the_players_panels_can_be_read_on_a_small_phone(game, lang):
    width, height = 344, 450  # What the web example's board has of 360 by 640 pixels.
    full_table, sizes = game.INFO.players[-1], {}
    views = [view for view, _ in frames(game, full_table, 1)[::12]]
    for view in [*views, game.view(game.withdraw(game.new_game(full_table), 1)[0], None)]:
        picture = fromstring(render.svg(view, lang=lang))
        scale = min(width / int(picture.get("width")), height / int(picture.get("height")))
        for panel in picture.iterfind(".//*[@data-player]"):
            for text in (
                *panel.findall(f"{SVG}text"),
                *panel.findall(f"*[@data-penalty]/{SVG}text"),
            ):
                sizes[scale * float(text.get("font-size"))] = text.text
    assert min(sizes) >= 10, sizes[min(sizes)]
