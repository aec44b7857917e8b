"""What `simulate` plays, and what it counts."""

import gc
import tracemalloc
from collections import Counter, defaultdict
from functools import partial
from itertools import permutations
from statistics import fmean, pstdev
from types import SimpleNamespace

import pytest

from hippo_rules import IllegalAction, InvalidSetup, bots, hamsters, hopp, simulate
from hippo_rules.simulation.batches import seating
from tests.simulation.own_bots import Cheat, FirstAction


def watch(game, monkeypatch):
    """Keep each game's last state and its events, as the engine gives them."""
    played, apply = [], game.apply

    def watched(state, action):
        if state.step == 0:
            played.append(SimpleNamespace(first=state, events=[], kinds=[]))
        played[-1].kinds.append(f"{type(action).__name__} ({state.phase})")
        played[-1].last, events = transition = apply(state, action)
        played[-1].events += events
        return transition

    monkeypatch.setattr(game, "apply", watched)
    return played


@pytest.mark.parametrize("max_steps", [10_000, 55])
def test_every_figure_matches_a_count_of_the_games(game, monkeypatch, max_steps):
    options = hamsters.Options(tie_break_limit=1) if game is hamsters else None
    played = watch(game, monkeypatch)
    report = simulate(game, ["random"] * 3, games=240, seed=0, options=options, max_steps=max_steps)

    assert len({each.first for each in played}) == report.games == 240
    ended = {number: each for number, each in enumerate(played) if each.last.to_move is None}
    assert (report.finished, report.cut_off) == (len(ended), 240 - len(ended))
    assert bool(report.cut_off) == (max_steps == 55)
    assert max(each.last.step for each in played) <= max_steps

    wins, scores = Counter(), defaultdict(list)
    for number, each in ended.items():
        outcome = game.outcome(each.last)
        for seat, bot in enumerate(seating(number, 3)):
            for key in (("by_seat", seat), ("by_bot", bot)):
                wins[key] += (seat in outcome.winners) / len(outcome.winners)
                scores[key].append(outcome.scores[seat])
    for (table, index), seen in scores.items():
        standing = getattr(report, table)[index]
        assert standing.wins == pytest.approx(wins[table, index])
        assert standing.share.value == pytest.approx(wins[table, index] / len(ended))
        assert_sums_up(standing.score, seen)
    assert_sums_up(report.length, [each.last.step for each in ended.values()])

    events = [event for each in ended.values() for event in each.events]
    assert Counter(report.rules) == Counter(event.rule for event in events)
    assert Counter(report.events) == Counter(type(event).__name__ for event in events)
    assert report.actions == Counter(kind for each in ended.values() for kind in each.kinds)
    assert list(report.rules) == [rule.id for rule in game.INFO.rules]
    shared = sum(len(game.outcome(each.last).winners) > 1 for each in ended.values())
    assert report.shared_wins == shared > 0
    assert report.tie_breaks == sum(getattr(each.last, "round", 0) > 4 for each in ended.values())
    assert bool(report.tie_breaks) == (game is hamsters)


def assert_sums_up(summary, numbers):
    assert (summary.mean, summary.deviation) == pytest.approx((fmean(numbers), pstdev(numbers)))
    assert (summary.least, summary.most) == (min(numbers), max(numbers))


def test_a_game_that_ends_on_the_last_allowed_step_is_finished(straws):
    run = partial(simulate, straws, [FirstAction] * 2, games=1, seed=0)
    steps = run().length.most
    assert (run(max_steps=steps).cut_off, run(max_steps=steps - 1).cut_off) == (0, 1)


def test_an_endless_game_is_a_cut_off_and_never_a_result():
    options = hamsters.Options(deck={"splash": 9}, pond_size=3)
    report = simulate("hamsters", ["greedy", "random"], games=3, options=options, max_steps=200)
    assert (report.games, report.cut_off, report.tie_breaks, report.shared_wins) == (3, 3, 0, 0)
    assert (report.by_bot, report.by_seat, report.length) == ((), (), None)
    assert not any(report.rules.values())


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_bots_take_every_seat_in_each_lap_and_every_order_in_time(players):
    orders = sorted(permutations(range(players)))
    seatings = [tuple(seating(number, players)) for number in range(len(orders))]
    assert sorted(seatings) == orders
    for first in range(0, len(orders), players):
        by_seat = zip(*seatings[first : first + players], strict=True)
        assert all(len(set(bots_on_seat)) == players for bots_on_seat in by_seat)


def test_a_bot_is_new_for_each_game_and_sees_only_its_own_views(game):
    seeds, seats = [], defaultdict(set)

    class Spy:
        def __init__(self, given, *, seed):
            assert given is game
            seeds.append(seed)
            self.seed, self.bot = seed, bots.create("random", game, seed=seed)

        def choose(self, view):
            assert type(view) is game.View
            assert view.seat == view.to_move
            assert getattr(view, "recall", True)
            seats[self.seed].add(view.seat)
            return self.bot.choose(view)

    simulate(game, [Spy, Spy], games=4, seed=0)
    assert len(set(seeds)) == 8
    assert [seats[seed] for seed in seeds] == [{0}, {1}, {1}, {0}] * 2


def test_a_seed_repeats_and_a_drawn_one_is_told(game):
    report = simulate(game, ["random"] * 2, games=5)
    assert simulate(game, ["random"] * 2, games=5, seed=report.seed) == report
    assert simulate(game, ["random"] * 2, games=5).rules != report.rules
    assert str(report.seed) not in repr(report)


def test_a_third_game_needs_only_the_protocol(straws):
    report = simulate(straws, ["random"] * 2, games=10, seed=0, options=straws.Options(most=1))
    assert sum(standing.wins for standing in report.by_bot) == 10
    assert 12 <= report.length.least < report.length.most <= 19
    assert report.rules == {"straws.take": round(10 * report.length.mean)}
    assert report.actions == {"Take": report.rules["straws.take"]}
    assert simulate("straws", ["random"] * 4, games=10).finished == 10
    for name in ("greedy", "search"):
        with pytest.raises(InvalidSetup, match="only the bot 'random' plays other games"):
            simulate(straws, [name, "random"])


def test_bots_are_named_as_given():
    entrants = ["greedy:memory=0.5", FirstAction, partial(bots.create, "greedy", memory=0)]
    names = ("greedy:memory=0.5", "FirstAction", "create(greedy, memory=0)")
    report = simulate("hopp", entrants, games=1)
    assert report.bots == tuple(standing.name for standing in report.by_bot) == names


@pytest.mark.parametrize("games", [1, 7, 1234])
def test_progress_rises_to_the_total(straws, games):
    calls = []
    simulate(straws, [FirstAction] * 2, games=games, progress=lambda *call: calls.append(call))
    assert calls == sorted(set(calls))
    assert calls[-1] == (games, games)
    assert len(calls) >= min(games, 100)


def test_memory_stays_flat(straws):
    held = {}

    def weigh(done, total):
        if done in (200, 2000):
            gc.collect()  # It also empties Python's free lists, which take long to fill up.
            held[done], _ = tracemalloc.get_traced_memory()

    tracemalloc.start()
    try:
        simulate(straws, ["random"] * 2, games=2000, seed=0, progress=weigh)
    finally:
        tracemalloc.stop()
    assert held[2000] < held[200] + 10_000


def test_an_illegal_action_tells_which_bot_and_game():
    with pytest.raises(IllegalAction) as refused:
        simulate("hopp", [Cheat, "random"], seed=0)
    assert refused.value.__notes__[0].startswith(
        "bots[0] was to move on seat 0, at step 1 of game 0"
    )


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("game", {"game": "chess"}),
        ("bots", {"bots": ["random"]}),
        ("bots", {"bots": ["random"] * 5}),
        ("bots", {"bots": "ab"}),
        ("bot", {"bots": ["random", "clever"]}),
        ("memory", {"bots": ["random", "greedy:memory=2"]}),
        (r"bots\[1\]", {"bots": ["random", bots.create("random", hopp)]}),
        (r"bots\[1\]", {"bots": ["random", lambda: None]}),
        ("games", {"games": 0}),
        ("games", {"games": 1.5}),
        ("games", {"games": True}),
        ("seed", {"seed": -1}),
        ("options", {"options": hamsters.Options()}),
        ("max_steps", {"max_steps": 0}),
        ("executor", {"executor": 2}),
        ("progress", {"progress": True}),
    ],
)
def test_a_wrong_argument_is_named(field, changes):
    with pytest.raises(InvalidSetup, match=f"^{field}: expected"):
        simulate(**{"game": "hopp", "bots": ["random"] * 2, "games": 1, **changes})


def test_a_withdrawn_seat_takes_no_bot(game):
    state, moved = game.withdraw(game.new_game(3, seed=1), 1).state, []

    class Spy(FirstAction):
        def choose(self, view):
            moved.append(view.seat)
            return super().choose(view)

    for position in state, game.view(state, None):
        report = simulate(game, [Spy, "random"], games=12, seed=0, position=position)
        assert (report.finished, report.by_seat[1].wins, report.by_seat[1].score.most) == (12, 0, 0)
        assert (len(report.by_seat), sum(it.share.value for it in report.by_bot)) == (
            3,
            pytest.approx(1),
        )
        with pytest.raises(InvalidSetup, match="one for each of the 2 seats that play, got 3"):
            simulate(game, ["random"] * 3, position=position)
    assert set(moved) == {0, 2}
