"""Each rule id has its words, its worked examples and its property."""

from importlib import import_module

import pytest

from hippo_rules import RULES, hamsters, hopp

IDS = [rule.id for game in (hopp, hamsters) for rule in game.INFO.rules]


def test_the_ids_are_the_published_ones():
    hopp_ids = """setup memorise reveal penalty-reuse passing-points bird-landing flip-back refill
        game-end scoring withdrawal"""
    hamsters_ids = """setup rounds turn entry move harvest tile-action forced-move peek board-exit
        trapped hippo-reveal round-end scoring tie-break withdrawal"""
    expected = [f"hopp.{name}" for name in hopp_ids.split()]
    assert expected + [f"hamsters.{name}" for name in hamsters_ids.split()] == IDS


@pytest.mark.parametrize("rule_id", IDS)
def test_a_rule_has_words_examples_and_a_property(rule_id):
    game, _, name = rule_id.replace("-", "_").partition(".")
    assert RULES[rule_id].statements
    examples = getattr(
        import_module(f"tests.{game}.test_examples"), "Test" + name.title().replace("_", "")
    )
    assert any(method.startswith("test_") for method in vars(examples))
    properties = import_module(f"tests.{game}.test_properties")
    assert getattr(properties, f"test_{name}").is_hypothesis_test
