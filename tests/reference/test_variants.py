"""What add-a-game.md says that a variant keeps and loses."""

import pytest

import hippo_rules as hr
from hippo_rules import InvalidSetup, Match, bots, render
from tests.reference import no_reuse


@pytest.fixture
def match(third_games):
    return Match.start(no_reuse, 3, seed=1).play(0, "bird a").play(0, "reveal c").withdraw(2)


def test_it_keeps_matches_and_files(match):
    assert hr.loads(hr.dumps(match)) == Match.from_record(match.to_record()) == match
    assert hr.loads(hr.dumps(match)).game is no_reuse
    assert Match.from_state(match.state, game=no_reuse).game is no_reuse
    with pytest.raises(InvalidSetup, match="hopp or no_reuse"):
        Match.from_state(match.state)


def test_it_keeps_the_test_kit_and_simulation(match):
    pytest.importorskip("hippo_rules.testing").check_game(no_reuse)
    assert hr.simulate(no_reuse, ["random", "random"], games=3, seed=0).finished == 3


def test_it_keeps_pictures_and_sentences_but_its_own_refusal_is_not_translated(match):
    assert render.svg(match.view(0)).startswith("<svg")
    assert render.describe(match.actions[1], lang="de") == "c aufdecken"
    assert render.describe(no_reuse.NO_REUSE(), lang="de") == no_reuse.NO_REUSE.template


def test_it_loses_the_stronger_bots(match):
    for name in ("greedy", "search"):
        with pytest.raises(InvalidSetup, match="only the bot 'random'"):
            bots.create(name, "no_reuse")


@pytest.mark.parametrize(
    ("needed", "module", "function"),
    [("z3", "spec", "prove"), ("pettingzoo", "adapters.pettingzoo", "env")],
)
def test_it_loses_the_proofs_and_the_adapters(match, needed, module, function):
    pytest.importorskip(needed)
    with pytest.raises(InvalidSetup, match="got 'no_reuse'"):
        getattr(pytest.importorskip(f"hippo_rules.{module}"), function)("no_reuse")
