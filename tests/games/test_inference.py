"""What a view implies: sampled states, and exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import islice, permutations
from math import sqrt

import attrs
import pytest

from hippo_rules import IllegalAction, InvalidSetup, hamsters, hopp
from hippo_rules.hamsters import Pad, Tile
from tests.boards import circle, play
from tests.playing import random_game

SMALL_POND = hamsters.Options(deck={"blank": 6, "lookout": 3, "lotus": 2}, pond_size=3)
HOUSE_RULES = {
    hopp: hopp.Options(deck=[1, 1, 2, 2, 3, 3, 4], circle_size=5, reuse_cap=1),
    hamsters: attrs.evolve(SMALL_POND, hippos_to_end_round=2, peek_cost=1, tie_break="leaders"),
}


def assert_drawn_from(drawn, odds):
    """Hold each count within 4.5 standard deviations of what its odds give."""
    counts = Counter(drawn)
    assert set(counts) <= set(odds)
    for result, chance in odds.items():
        expected = counts.total() * chance
        assert abs(counts[result] - expected) <= 4.5 * sqrt(expected * (1 - chance)), result


def samples(game, view, count):
    return [game.sample_state(view, seed=seed) for seed in range(count)]


def after_a_peek(peeked):
    """On a 3 by 3 pond, seat 0 has flipped a lookout on a1 and looked under b1."""
    rows = [["lookout", peeked, "blank"], ["blank"] * 3, ["lotus", "blank", "lookout"]]
    options = attrs.evolve(SMALL_POND, hippos_per_round=(3,))
    return play(hamsters.new_game(2, seed=0, options=options, ponds=[rows]), "move a1", "peek b1")[
        0
    ]


class TestSampleState:
    @pytest.mark.parametrize("recall", [False, True])
    @pytest.mark.parametrize("house_rules", [False, True])
    def test_a_sample_gives_back_its_view_and_plays_on(self, game, recall, house_rules):
        options = HOUSE_RULES[game] if house_rules else None
        for players in (game.INFO.players[0], game.INFO.players[-1]):
            steps = list(random_game(game, players, players, options))
            states = [steps[0][0], *(transition.state for *_, transition in steps)]
            for state in states:
                for seat in {state.to_move, players - 1, None}:
                    view = game.view(state, seat, recall=recall)
                    sample = game.sample_state(view, seed=state.step)
                    assert game.view(sample, seat, recall=recall) == view
                    for action in view.legal_actions[:1]:
                        game.check_state(game.apply(sample, action).state)

    def test_it_repeats_for_a_seed_and_only_then(self, game):
        view = game.view(list(islice(random_game(game, 2, 0), 3))[-1][0], 0)
        assert game.sample_state(view, seed=1) == game.sample_state(view, seed=1)
        assert len({*samples(game, view, 5), game.sample_state(view), game.sample_state(view)}) == 7

    def test_the_seed_of_the_deal_does_not_guess_the_deal(self, game):
        for seed in range(5):
            state = game.new_game(2, seed=seed)
            if game is hopp:
                state = play(state, "bird a")[0]
            sample = game.sample_state(game.view(state, 0), seed=seed)
            if game is hopp:
                assert sample.circle != state.circle
            else:
                assert sample.pond != state.pond
                assert sample.seed != state.seed

    def test_hopp_draws_every_order_of_the_hidden_cards_equally_often(self):
        state = circle("^1 [3] 2 1", pile=[3], penalties=[[2], []], size=4)
        orders = set(permutations([1, 1, 2, 3]))
        drawn = samples(hopp, hopp.view(state, 0), 2400)
        hidden = [(s.circle[0], *s.circle[2:], *s.pile) for s in drawn]
        assert_drawn_from(hidden, dict.fromkeys(orders, 1 / len(orders)))

    def test_hopp_with_recall_draws_only_the_refill_and_the_pile(self):
        state = play(circle("^2 1 3 3", pile=[1, 2, 3], size=4), "reveal b")[0]
        drawn = samples(hopp, hopp.view(state, 0, recall=True), 900)
        odds = {
            ((2, refill, 3, 3), tuple(pile)): 1 / 6 for refill, *pile in permutations([1, 2, 3])
        }
        assert_drawn_from([(sample.circle, sample.pile) for sample in drawn], odds)

    def test_hamsters_draws_pads_jointly_from_the_whole_deck(self):
        drawn = samples(hamsters, hamsters.view(after_a_peek("hippo"), 0), 2000)
        unknown = ["blank"] * 6 + ["lookout"] * 2 + ["lotus"] * 2 + ["hippo"] * 2
        pairs = Counter(permutations(unknown, 2))
        odds = {pair: count / pairs.total() for pair, count in pairs.items()}
        assert_drawn_from([(s.pond[0][2], s.pond[1][0]) for s in drawn], odds)
        assert_drawn_from([(s.pond[1][1], s.pond[2][2]) for s in drawn], odds)
        # Seven of the twelve unknown tiles are dealt, so both hippos may have been set aside.
        hippos = [sum(row.count(Tile.HIPPO) for row in sample.pond) for sample in drawn]
        assert_drawn_from(hippos, {1: 20 / 132, 2: 70 / 132, 3: 42 / 132})

    def test_a_view_that_no_state_gives_is_refused(self, game):
        view = game.view(game.new_game(2, seed=0), 0)
        if game is hopp:
            impossible = [{"circle": (8,) * 19}, {"pile_size": 3}]
        else:
            impossible = [{"tiles": (("hippo",) * 5,) * 5}, {"flowers": ((9,) * 5,) * 5}]
        for changes in impossible:
            with pytest.raises(InvalidSetup, match="impossible position"):
                game.sample_state(attrs.evolve(view, **changes), seed=0)

    def test_a_state_or_a_bad_seed_is_refused(self, game):
        state = game.new_game(2, seed=0)
        with pytest.raises(InvalidSetup, match=r"^view: expected"):
            game.sample_state(state, seed=0)
        with pytest.raises(InvalidSetup, match=r"^seed: expected"):
            game.sample_state(game.view(state, 0), seed=-1)


class TestHopOdds:
    def test_a_worked_case(self):
        # Five cards are hidden. Two are 4s, which pass b, c and d. The rest catch.
        state = circle("^4 [1] [2] 3 1", pile=[2, 4], size=5)
        odds = hopp.hop_odds(hopp.view(state, 0), hopp.Reveal(3))
        assert odds == hopp.HopOdds(catch=Fraction(3, 5), points=Fraction(2, 5) * 3)
        assert hopp.hop_odds(hopp.view(state, 0, recall=True), hopp.Reveal(3)) == (1, 0)

    def test_a_reuse_is_certain_and_capped(self):
        view = hopp.view(circle("^1 [1] [1] [1] [1] [1]", penalties=[[], [2, 6]]), 0)
        assert hopp.hop_odds(view, hopp.ReusePenalty(1, 6)) == (0, 3)
        assert hopp.hop_odds(view, hopp.ReusePenalty(1, 2)) == (1, 0)

    def test_placing_the_bird_is_safe(self):
        assert hopp.hop_odds(hopp.view(hopp.new_game(2, seed=0), 0), hopp.PlaceBird(3)) == (0, 0)

    @pytest.mark.parametrize("recall", [False, True])
    def test_it_agrees_with_sampling(self, recall):
        uncertain = 0
        for state, *_ in islice(random_game(hopp, 3, 4), 8, 40, 8):
            view = hopp.view(state, state.to_move, recall=recall)
            drawn = samples(hopp, view, 300)
            for action in view.legal_actions:
                odds = hopp.hop_odds(view, action)
                after = [hopp.apply(sample, action).state for sample in drawn]
                caught = [
                    len(each.pile) < len(state.pile) or not each.circle[each.bird] for each in after
                ]
                assert_drawn_from(caught, {True: odds.catch, False: 1 - odds.catch})
                points = [sum(each.points) - sum(state.points) for each in after]
                spread = sqrt(sum((won - odds.points) ** 2 for won in points))
                assert abs(sum(points) - len(points) * odds.points) <= 4.5 * spread
                uncertain += 0 < odds.catch < 1
        assert uncertain

    def test_an_illegal_action_has_no_odds(self):
        view = hopp.view(circle("^1 [2]"), 0)
        for action in (hopp.Reveal(1), hopp.Reveal(25), hopp.PlaceBird(0)):
            with pytest.raises(IllegalAction):
                hopp.hop_odds(view, action)


class TestHippoOdds:
    def test_tiles_set_aside_count(self):
        view = hamsters.view(hamsters.new_game(2, seed=0), 0)
        assert hamsters.hippo_odds(view, Pad(2, 2)) == Fraction(1, 49)

    @pytest.mark.parametrize(("peeked", "there", "elsewhere"), [("hippo", 1, 2), ("blank", 0, 3)])
    def test_a_peek_counts_for_its_owner_alone(self, peeked, there, elsewhere):
        state = after_a_peek(peeked)
        own, other = hamsters.view(state, 0), hamsters.view(state, 1)
        assert hamsters.hippo_odds(own, Pad(0, 1)) == there
        assert hamsters.hippo_odds(own, Pad(2, 2)) == Fraction(elsewhere, 12)
        assert hamsters.hippo_odds(other, Pad(0, 1)) == Fraction(3, 13)
        assert hamsters.hippo_odds(other, Pad(0, 0)) == 0

    @pytest.mark.parametrize("seat", [0, 1, None])
    def test_it_agrees_with_sampling(self, seat):
        view = hamsters.view(after_a_peek("hippo"), seat)
        drawn = samples(hamsters, view, 1000)
        for pad in [Pad(row, column) for row in range(3) for column in range(3)]:
            odds = hamsters.hippo_odds(view, pad)
            hippos = [sample.pond[pad.row][pad.column] is Tile.HIPPO for sample in drawn]
            assert_drawn_from(hippos, {True: odds, False: 1 - odds})

    @pytest.mark.parametrize("pad", [Pad(5, 0), (0, 0), "a1"])
    def test_only_a_pad_of_the_pond_has_odds(self, pad):
        with pytest.raises(InvalidSetup, match=r"^pad: expected"):
            hamsters.hippo_odds(hamsters.view(hamsters.new_game(2, seed=0), 0), pad)


@pytest.mark.parametrize("recall", [False, True])
def test_a_sample_of_a_real_table_has_seen_only_the_cards_that_were_named(recall):
    state = hopp.apply(hopp.new_game(2, physical=True), hopp.PlaceBird(0)).state
    state = hopp.apply(state, hopp.Reveal(4, 2)).state
    sample = hopp.sample_state(hopp.view(state, 0, recall=recall), seed=1)
    assert sample.unseen == hopp.Slots(range(19)) - [4]
