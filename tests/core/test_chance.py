"""The shuffle is unbiased, and gives the same games for ever."""

import hashlib
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import zip_longest

import pytest

from hippo_rules import hamsters, hopp
from hippo_rules.core import chance
from tests.playing import random_game


def chi_squared(counts, cells):
    expected = counts.total() / cells
    missing = cells - len(counts)
    return sum((count - expected) ** 2 / expected for count in counts.values()) + missing * expected


def test_every_order_of_five_is_as_likely():
    orders = Counter(
        tuple(chance.shuffled("abcde", chance.label("deal", "test", seed, 1)))
        for seed in range(24_000)
    )
    # The central 99.8% of the chi-squared distribution with 119 degrees of freedom.
    assert 77 < chi_squared(orders, 120) < 172


def test_every_card_reaches_every_place_as_often():
    places = Counter(
        pair
        for seed in range(5000)
        for pair in enumerate(chance.shuffled(range(28), chance.label("deal", "test", seed, 1)))
    )
    # Whole permutations give 27 * 27 degrees of freedom, scaled by 28 / 27.
    assert 616 < chi_squared(places, 28 * 28) * 27 / 28 < 853


@pytest.mark.parametrize(("words", "card"), [((2**32 - 1, 4), "b"), ((2**32 - 2, 4), "c")])
def test_only_a_word_that_would_bias_the_draw_is_skipped(monkeypatch, words, card):
    # 2**32 - 1 is the one word beyond the last whole multiple of 3.
    monkeypatch.setattr(chance, "_words", lambda _, count: words[:count])
    assert chance.shuffled("abc", b"", 1) == [card]


def test_pinned_deals():
    state = hopp.new_game(2, seed=7)
    assert "".join(map(str, state.circle + state.pile)) == "2146877278214531865536332144"
    assert (
        " ".join(hamsters.new_game(2, seed=7).pond[0]) == "lookout lotus double_lotus lotus lotus"
    )


def test_a_game_without_a_seed_is_fresh(game):
    assert len({game.new_game(2) for _ in range(5)}) == 5


def fingerprint():
    """Hash whole games, with moves picked by the library's own shuffle and not by `random`."""
    digest = hashlib.sha256()
    for game in hopp, hamsters:
        for players in game.INFO.players:
            for seed in 0, 7, 2**256 - 1:
                state = game.new_game(players, seed=seed)
                while legal := game.legal_actions(state):
                    [action] = chance.shuffled(legal, f"{seed} {state.step}".encode(), 1)
                    state, _ = game.apply(state, action)
                    digest.update(f"{action} {state.to_move}".encode())
                digest.update(str(game.outcome(state).scores).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("hash_seed", ["0", "12345"])
def test_whole_games_are_pinned_under_any_hash_seed(hash_seed, pytestconfig):
    printed = subprocess.check_output(
        [sys.executable, "-c", f"from {__name__} import fingerprint; print(fingerprint())"],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert printed.strip() == "8eca09b01146aa71"


def test_interleaved_games_equal_solo_ones(game):
    solo = [list(random_game(game, 3, seed)) for seed in (1, 2)]
    random.seed(99)
    interleaved = zip_longest(random_game(game, 3, 1), random_game(game, 3, 2))
    assert list(interleaved) == list(zip_longest(*solo))
