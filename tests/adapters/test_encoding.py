"""Action ids and observations, held against the views that they come from."""

import copy
import pickle
from collections import Counter

import pytest

pytest.importorskip("numpy")

import numpy as np

from hippo_rules import InvalidFormat, InvalidSetup, Outcome, hamsters, hopp
from hippo_rules.adapters.encoding import encoding_for
from hippo_rules.adapters.encoding.base import payoffs
from tests.adapters.tables import SMALL_HOPP, every_table
from tests.playing import random_game


def views(game, players, options):
    for seed in range(2):
        for turn, (_, _, (state, _)) in enumerate(random_game(game, players, seed, options)):
            for seat in {state.to_move, turn % players}:
                yield game.view(state, seat, recall=turn % 3 > 0)


def flags(chosen, choices):
    return [choice == chosen for choice in choices]


def hopp_fields(view, seats):
    values = sorted(set(view.options.deck))
    return {
        "circle": [flags(card, values) for card in view.circle],
        "face_up": view.face_up,
        "bird": flags(view.bird, range(len(view.circle))),
        "pile_size": [view.pile_size],
        "discarded": [Counter(view.discarded)[value] for value in values],
        "points": [view.points[seat] for seat in seats],
        "penalties": [[Counter(view.penalties[s])[value] for value in values] for s in seats],
    }


def hamsters_fields(view, seats):
    def plane(pads):
        marked, side = {(pad.row, pad.column) for pad in pads if pad}, range(view.pond_size)
        return [[(row, column) in marked for column in side] for row in side]

    pieces = [view.hamsters[seat] for seat in seats]
    return {
        "tiles": [[flags(tile, hamsters.Tile) for tile in row] for row in view.tiles],
        "face_up": view.face_up,
        "flowers": view.flowers,
        "pad": [plane([piece.pad]) for piece in pieces],
        "peeked": [plane(piece.peeked) for piece in pieces],
        "status": [flags(piece.status, hamsters.Status) for piece in pieces],
        "carried": [piece.carried for piece in pieces],
        "banked": [piece.banked for piece in pieces],
        "moves_left": [view.moves_left],
        "round": [view.round],
        "hippos": [view.hippos],
    }


@every_table
def test_each_field_tells_its_part_of_the_view(game, players, options):
    encoding = encoding_for(game, players, options)
    for view in views(game, players, options):
        seats = np.roll(range(players), -(view.seat or 0)).tolist()
        expected = {
            "seat": flags(view.seat, range(players)),
            "to_move": flags(view.to_move, seats),
            "phase": flags(view.phase, game.Phase),
            **(hopp_fields if game is hopp else hamsters_fields)(view, seats),
        }
        fields = encoding.split(encoding.observation(view))
        assert list(fields) == list(expected)
        for name, part in fields.items():
            assert np.array_equal(part, expected[name]), name
            assert part.max() <= encoding.fields[name].high


@pytest.mark.parametrize(
    ("options", "highs"),
    [
        # The best 25 tiles hold 2 * 3 + 6 * 2 + 9 flowers, and 9 more lie on the pads.
        (hamsters.Options(), [36, np.inf, np.inf]),
        (hamsters.Options(tie_break_limit=3), [36, 7 * 36, 7]),
        (hamsters.Options(tie_break="shared", tie_break_limit=3), [36, 4 * 36, 4]),
        (hamsters.Options(deck={"star_lotus": 20}, pond_size=3, tie_break="shared"), [36, 144, 4]),
    ],
)
def test_flowers_and_rounds_are_bounded_where_the_options_bound_them(options, highs):
    fields = encoding_for("hamsters", 2, options).fields
    assert [fields[name].high for name in ("carried", "banked", "round")] == highs


@pytest.mark.parametrize("deck", [(1, 1, 1), (1, 2, 2, 2), (2, 2, 2, 2)])
def test_no_game_on_a_tiny_circle_scores_above_the_bound(deck):
    def most(state):
        later = [most(hopp.apply(state, each).state) for each in hopp.legal_actions(state)]
        return max([*later, *state.points])

    options = hopp.Options(deck=deck, circle_size=3)
    best = max(most(hopp.new_game(2, seed=seed, options=options)) for seed in range(4))
    assert max(best, 1) <= encoding_for("hopp", 2, options).fields["points"].high <= 4


@every_table
def test_the_mask_marks_exactly_the_legal_actions(game, players, options):
    encoding = encoding_for(game, players, options)
    for view in views(game, players, options):
        marked = np.flatnonzero(encoding.action_mask(view))
        assert {encoding.action(each, view.seat) for each in marked} == set(view.legal_actions)


@every_table
def test_ids_and_actions_map_one_to_one(game, players, options):
    encoding = encoding_for(game, players, options)
    ids = list(range(encoding.action_count))
    for seat in range(players):
        assert [encoding.action_id(encoding.action(each, seat), seat) for each in ids] == ids


@pytest.mark.parametrize(
    ("game", "sizes", "pinned"),
    [
        ("hopp", (54, 235), {0: "bird a", 19: "reveal a", 38: "reuse p3 1", 53: "reuse p1 8"}),
        (
            "hamsters",
            (198, 489),
            {1: "move b1", 25: "peek a1", 50: "leave", 51: "end", 52: "steal p3", 53: "steal p1"}
            | {54: "shift a1 b1", 197: "shift e5 d5"},
        ),
    ],
)
def test_the_numbering_that_trained_policies_rely_on_stays(game, sizes, pinned):
    encoding = encoding_for(game, 3)
    assert (encoding.action_count, encoding.observation_size) == sizes
    assert {each: str(encoding.action(each, 1)) for each in pinned} == pinned


def test_a_withdrawal_adds_nothing_to_actions_or_observations(game):
    encoding, state = encoding_for(game, 3), game.new_game(3, seed=1)
    views = [game.view(each, 0) for each in (state, game.withdraw(state, 2).state)]
    assert np.array_equal(*map(encoding.action_mask, views))
    before, after = (encoding.split(encoding.observation(view)) for view in views)
    changed = [name for name in before if not np.array_equal(before[name], after[name])]
    assert changed == (["status"] if game is hamsters else [])


def test_split_takes_a_batch_and_copies_nothing():
    encoding = encoding_for("hamsters")
    batch = np.zeros((4, encoding.observation_size), np.float32)
    tiles = encoding.split(batch)["tiles"]
    assert tiles.shape == (4, 5, 5, 10)
    assert np.shares_memory(tiles, batch)


def test_an_encoding_survives_copying_and_pickling():
    encoding = encoding_for("hopp", 3, SMALL_HOPP)
    view = hopp.view(hopp.new_game(3, seed=1, options=SMALL_HOPP), 2)
    for other in copy.deepcopy(encoding), pickle.loads(pickle.dumps(encoding)):
        assert np.array_equal(other.observation(view), encoding.observation(view))


@pytest.mark.parametrize("bad", [-1, 46, np.int64(-1), True, 1.0, "0", None, [0], np.zeros(2, int)])
def test_nonsense_is_no_action_id(bad):
    with pytest.raises(InvalidFormat, match="action: expected an integer from 0 to 45"):
        encoding_for("hopp").action(bad, 0)


@pytest.mark.parametrize(
    "action", [hopp.Reveal(19), hopp.ReusePenalty(0, 1), hamsters.Leave(), "reveal a", []]
)
def test_an_action_that_can_never_be_played_has_no_id(action):
    with pytest.raises(InvalidFormat, match="that seat 0 can play"):
        encoding_for("hopp").action_id(action, 0)


@pytest.mark.parametrize(
    "view",
    [
        hopp.new_game(2, seed=1),
        hopp.view(hopp.new_game(3, seed=1), 0),
        hopp.view(hopp.new_game(2, seed=1, options=SMALL_HOPP), 0),
        hamsters.view(hamsters.new_game(2, seed=1), 0),
    ],
    ids=["a state", "other players", "other options", "other game"],
)
def test_only_a_view_of_the_same_table_is_encoded(view):
    encoding = encoding_for("hopp")
    for encode in encoding.observation, encoding.action_mask:
        with pytest.raises(InvalidSetup, match="view: expected"):
            encode(view)


def test_bad_seats_and_arrays_are_refused():
    encoding = encoding_for("hopp")
    with pytest.raises(InvalidSetup, match="seat: expected"):
        encoding.action(0, -1)
    with pytest.raises(InvalidSetup, match="observation: expected a shape"):
        encoding.split(np.zeros(3))


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ((3, 1), [1, -1]),
        ((2, 2), [0, 0]),
        ((5, 3, 3), [1, -0.5, -0.5]),
        ((5, 5, 3), [0.25, 0.25, -0.5]),
    ],
)
def test_payoffs_split_a_shared_win_and_sum_to_zero(scores, expected):
    assert payoffs(Outcome.highest_wins(scores)) == expected
