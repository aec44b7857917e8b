import re
import string
from typing import get_args

import attrs
import pytest

from hippo_rules import Outcome, hamsters, hopp, match, render
from hippo_rules.cli.terminal import phrases
from hippo_rules.render.wording import PLACEHOLDER, Phrasebook, phrasebook

REFUSALS = {
    **{f"match.refusals.{it.code}": it for it in match.REFUSALS},
    **{f"hopp.refusals.{it.code}": it for it in hopp.INFO.refusals},
    **{f"hamsters.refusals.{it.code}": it for it in hamsters.INFO.refusals},
}
RULE_KEYS = {
    f"{rule.id.replace('.', '.rules.')}.{part}"
    for rule in (*hopp.INFO.rules, *hamsters.INFO.rules)
    for part in ("title", "statements")
}
PAD = hamsters.Pad(1, 2)
FIELD_VALUES = {
    "outcome": [Outcome((1, 0), (0,)), Outcome((2, 2), (0, 1))],
    "origin": [None, PAD],
    "forced": [False, True],
    "tile": list(hamsters.rules.CHOICES),
    "cost": [0, 2],
    **{name: [PAD] for name in ("pad", "source", "target")},
    **{name: [(0, 1)] for name in ("path", "slots", "seats", "leaders")},
}


@pytest.fixture(params=render.LANGUAGES)
def lang(request):
    return request.param


def every_variant(kind):
    variants = [{}]
    for field in attrs.fields(kind):
        values = (
            get_args(field.type) if field.name == "cause" else FIELD_VALUES.get(field.name, [1])
        )
        variants = [{**fields, field.name: value} for fields in variants for value in values]
    return [kind(**fields) for fields in variants]


def values_in(template):
    return {found[1] for found in PLACEHOLDER.finditer(template)}


def details_of(refusal):
    return {name for _, name, _, _ in string.Formatter().parse(refusal.template) if name}


def test_no_entry_is_missing_or_spare_and_each_mentions_the_same_values(lang):
    expected = {key: values_in(template) for key, template in phrasebook("en").entries.items()}
    assert not expected.keys() & REFUSALS.keys(), "English refusals are written in the engine"
    assert not expected.keys() & RULE_KEYS, "and so are the English rules"
    if lang != "en":
        expected |= {key: details_of(refusal) for key, refusal in REFUSALS.items()}
        expected |= {key: set() for key in RULE_KEYS}
    assert {key: values_in(text) for key, text in phrasebook(lang).entries.items()} == expected


def test_counted_phrases_are_all_used_and_have_every_plural_form(lang):
    words = phrasebook(lang)
    used = {found[2] for text in words.entries.values() for found in PLACEHOLDER.finditer(text)}
    assert used - {None} == words.counted.keys()
    for phrase, forms in words.counted.items():
        assert {name for name in forms if not name.isdigit()} == {*words.plurals, "other"}, phrase


def test_every_event_has_its_own_sentence(game, lang):
    events = [event for kind in game.INFO.events for event in every_variant(kind)]
    if game is hamsters:
        events += [hamsters.HamsterTrapped(0, None)]
        events += [hamsters.PadFlipped(0, PAD, tile) for tile in hamsters.Tile]
    kinds = {}
    for event in events:
        sentence = render.describe(event, lang=lang)
        assert not re.search(r"[{}_]|None|  ", sentence), sentence
        assert kinds.setdefault(sentence, type(event)) is type(event)
        assert (sentence == render.describe(event)) == (lang == "en")


def test_every_refusal_has_a_sentence(lang):
    for key, refusal in REFUSALS.items():
        rule = refusal.rule or hopp.INFO.turn_rule
        violation = refusal._replace(rule=rule)(**dict.fromkeys(details_of(refusal), 1))
        sentence = render.describe(violation, lang=lang)
        assert "{" not in sentence, key
        assert (sentence == violation.message) == (lang == "en"), key


def test_the_rules_are_translated_line_by_line_with_the_same_numbers(game, lang):
    for subject in (game.INFO, *game.INFO.rules):
        english, translated = (render.describe(subject, lang=it).split("\n") for it in ("en", lang))
        for source, line in zip(english, translated, strict=True):
            assert re.findall(r"\d+", line) == re.findall(r"\d+", source), line
            assert (line == source) == (lang == "en"), line


@pytest.mark.parametrize("lang", ["en", "de", "fr"])
def test_ascii_loses_no_letter(lang):
    words = phrasebook(lang)
    for text in [*words.entries.values(), *(t for f in words.counted.values() for t in f.values())]:
        assert words.respelled(text).count("?") == text.count("?"), text


def test_french_punctuation_never_wraps_alone():
    for text in [*phrasebook("fr").entries.values(), *phrases("fr").values()]:
        assert not re.search(" [!?:;»]|« ", text), text


def test_a_language_can_have_more_plural_forms():
    plurals = {"one": "1", "few": "(.*[^1])?[234]"}
    polish = Phrasebook({}, plurals, {"flowers": {"one": "", "few": "y", "other": "ów"}}, {})
    endings = [polish.form("flowers", count) for count in (0, 1, 2, 5, 12, 22, 112)]
    assert endings == ["ów", "", "y", "ów", "ów", "y", "ów"]


def test_every_action_and_tile_has_its_own_words(lang):
    moves = {
        hopp: "bird a,reveal e,reuse p2 5",
        hamsters: "move b1,peek b1,leave,end,steal p2,shift a1 b1",
    }
    actions = [game.parse_action(move) for game in moves for move in moves[game].split(",")]
    assert set(map(type, actions)) == {*hopp.INFO.actions, *hamsters.INFO.actions}
    subjects = [*actions, *hamsters.Tile]
    assert len({render.describe(subject, lang=lang) for subject in subjects}) == len(subjects)
    assert render.describe(actions[2], ["Ana", "Ben"], "de") == "Mit der 5 von Ben hüpfen"
    assert render.describe(hamsters.Tile.LOTUS) == "lotus: take 1 flower."
