"""What observations, information states and resampled states give away, and what they keep.

OpenSpiel's own test checks none of this. The judge here is what the engine shows each seat.
"""

import random
from collections import Counter
from itertools import permutations

import pytest

pytest.importorskip("pyspiel")

import pyspiel
from open_spiel.python.observation import make_observation
from scipy.stats import chisquare

from hippo_rules import HippoRulesError, InvalidSetup, hamsters, hopp
from hippo_rules.adapters.openspiel import load_game
from tests.adapters.spiel import experience, random_states, replayed
from tests.adapters.tables import SMALL_HOPP, SMALL_POND, every_table


def deal_places(state):
    history = enumerate(state.full_history())
    return [at for at, each in history if each.player == pyspiel.PlayerId.CHANCE]


def with_two_cards_swapped(state, numbers):
    """Replay a state with two unlike cards of one deal swapped, if its actions still fit."""
    history, places = state.history(), deal_places(state)
    first, second = numbers.sample(places, 2)
    same_deal = abs(first - second) == abs(places.index(first) - places.index(second))
    if not same_deal or history[first] == history[second]:
        return None
    history[first], history[second] = history[second], history[first]
    try:
        other = replayed(state.get_game(), history)
    except HippoRulesError:
        return None
    return other if deal_places(other) == places and not other.is_chance_node() else None


def shown(state, seat):
    """Give the information state and the observations of a seat, or the public ones."""
    if seat is not None:
        observations = state.observation_string(seat), state.observation_tensor(seat)
        return state.information_state_string(seat), observations
    public = {"private_info": pyspiel.PrivateInfoType.NONE}
    recalled, present = (
        make_observation(state.get_game(), pyspiel.IIGObservationType(perfect_recall=on, **public))
        for on in (True, False)
    )
    present.set_from(state, 0)
    return recalled.string_from(state, 0), (present.string_from(state, 0), present.tensor.tolist())


@pytest.mark.parametrize(
    ("game", "options"),
    [(hopp, None), (hopp, SMALL_HOPP), (hamsters, None), (hamsters, SMALL_POND)],
    ids=["hopp", "hopp-house", "hamsters", "hamsters-house"],
)
def test_information_states_are_equal_exactly_for_twins(game, options):
    spiel_game, numbers, found = load_game(game, options=options), random.Random(1), Counter()
    states = [
        state
        for seed in range(6)
        for state in random_states(spiel_game, seed)[:90]
        if not state.is_chance_node()
    ]
    while found.total() < 200:
        state = numbers.choice(states)
        if not (other := with_two_cards_swapped(state, numbers)):
            continue
        twins = {seat: experience(state, seat) == experience(other, seat) for seat in (0, 1, None)}
        for seat, alike in twins.items():
            ours, theirs = shown(state, seat), shown(other, seat)
            assert ours == theirs if alike else ours[0] != theirs[0]
        found["all" if all(twins.values()) else "some" if any(twins.values()) else "none"] += 1
    # Only a peek makes two states twins for one seat and not for another.
    assert set(found) == ({"all", "none"} if game is hopp else {"all", "some", "none"})


@every_table
def test_each_step_gives_a_new_information_state(game, players, options):
    states = random_states(load_game(game, players, options=options), 3)
    known = {state.information_state_string(seat) for state in states for seat in range(players)}
    assert len(known) == len(states) * players


@every_table
def test_a_resampled_state_is_a_real_game_that_the_seat_cannot_tell_apart(game, players, options):
    spiel_game, uniform = load_game(game, players, options=options), random.Random(1).random
    states = random_states(spiel_game, 4)
    for turn, state in enumerate([*states[:: len(states) // 12], states[-1]]):
        seat = turn % players
        other = state.resample_from_infostate(seat, uniform)
        assert shown(other, seat) == shown(state, seat)
        assert str(replayed(spiel_game, other.history())) == str(other)
        if not state.is_chance_node():
            assert experience(other, seat) == experience(state, seat)


def test_resampling_keeps_no_trace_of_the_true_deal(game):
    states = random_states(load_game(game), 5)
    state = states[len(states) * 2 // 3]
    twins = [state.resample_from_infostate(1, random.Random(seed).random) for seed in range(5)]
    assert len({tuple(each.history()) for each in (state, *twins)}) == 6
    drawn = [each.resample_from_infostate(1, random.Random(9).random) for each in (state, *twins)]
    assert len({(tuple(each.history()), str(each)) for each in drawn}) == 1
    assert len({each._history.table for each in drawn}) == 1


def test_the_pile_is_resampled_uniformly():
    options = hopp.Options(deck=(1, 1, 1, 1, 1, 2, 2, 3), circle_size=4)
    state = replayed(load_game("hopp", options=options), [0, 0, 0, 1, 0, 0, 1, 2, 0])
    uniform = random.Random(1).random
    piles = Counter(
        tuple(state.resample_from_infostate(0, uniform).history()[4:8]) for _ in range(1200)
    )
    assert set(piles) == set(permutations([0, 0, 1, 2]))
    assert chisquare(list(piles.values())).pvalue > 0.001


def test_a_resampled_pond_counts_set_aside_tiles_and_forgets_a_rivals_peek():
    options = hamsters.Options(deck={"lookout": 1, "blank": 11}, pond_size=3, hippos_per_round=(2,))
    card = list(hamsters.Tile).index
    pond = [card("lookout"), card("hippo"), *[card("blank")] * 7]
    move_a1, peek_b1 = 0, 9 + 1
    state = replayed(load_game("hamsters", options=options), [*pond, move_a1, peek_b1])
    uniform = random.Random(1).random

    def hippos_on_b1(seat, draws):
        others = (state.resample_from_infostate(seat, uniform) for _ in range(draws))
        return sum(other.history()[1] == card("hippo") for other in others)

    assert hippos_on_b1(0, 50) == 50
    hippos = hippos_on_b1(1, 1300)
    assert chisquare([hippos, 1300 - hippos], [200, 1100]).pvalue > 0.001


@pytest.mark.parametrize("seat", [-1, 2, None])
def test_resampling_needs_a_seat(seat):
    with pytest.raises(InvalidSetup, match="player: expected"):
        load_game("hopp").new_initial_state().resample_from_infostate(seat, random.random)


def test_the_private_observation_is_a_seats_own_peeks():
    spiel_game = load_game("hamsters", options=SMALL_POND)
    card = list(hamsters.Tile).index
    pond = ["lookout", "spring", *["star_lotus"] * 4, "steal", "steal", "shift"]
    move_a1, peek_b1 = 0, 9 + 1
    state = replayed(spiel_game, [*map(card, pond), move_a1, peek_b1])
    kind = pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    observer = make_observation(spiel_game, kind)
    observer.set_from(state, 0)
    assert observer.dict["tiles"][0, 1, card("spring")] == abs(observer.tensor).sum() == 1
    observer.set_from(state, 1)
    assert not observer.tensor.any()
