"""A state machine for each game, over drawn options, that holds every step to the invariants."""

import copy
import pickle
from collections import Counter
from itertools import permutations

import attrs
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from hippo_rules import IllegalAction, dumps, hamsters, hopp, testing
from tests.boards import banked, carried
from tests.playing import random_game
from tests.twins import twin

NUMBERS = st.integers(0, 2**16)


class Machine(RuleBasedStateMachine):
    game = None

    @initialize(data=st.data())
    def deal(self, data):
        self.state = data.draw(testing.states(self.game, max_steps=60))

    @rule(picks=st.lists(NUMBERS, min_size=1, max_size=4))
    def play(self, picks):
        for pick in picks:
            if legal := self.game.legal_actions(self.state):
                self.state = self.checked_step(self.state, legal[pick % len(legal)])
            else:
                options, players = self.state.options, self.state.players
                self.state = self.game.new_game(players, seed=pick, options=options)

    @rule(number=NUMBERS)
    def withdraw(self, number):
        seat = number % self.state.players
        if self.state.to_move is None or seat in self.state.withdrawn:
            with pytest.raises(IllegalAction):
                self.game.withdraw(self.state, seat)
        else:
            self.state = self.checked_step(self.state, seat, self.game.withdraw)

    def checked_step(self, before, action, step=None):
        snapshot = pickle.dumps(before)
        after, events = (step or self.game.apply)(before, action)
        assert before == pickle.loads(snapshot)
        assert pickle.loads(pickle.dumps(events)) == copy.deepcopy(events) == events
        # The engine builds its values unchecked. The checking constructors must agree.
        assert all(attrs.evolve(value) == value for value in (after, *events))
        view = self.game.view(before, None)
        for event in events:
            view = self.game.advance(view, event)
        assert attrs.evolve(view, step=before.step + 1) == self.game.view(after, None)
        self.check_conserved(before, after, events)
        return after

    @rule(data=st.data())
    def ask_about_any_action(self, data):
        action = data.draw(testing.actions(self.game))
        violation = self.game.explain(self.state, action)
        assert (violation is None) == (action in self.game.legal_actions(self.state))
        assert self.game.explain(twin(self.state, None, 1, recall=False), action) == violation
        if violation:
            with pytest.raises(IllegalAction) as refused:
                self.game.apply(self.state, action)
            assert refused.value.violation == violation

    @rule(number=NUMBERS, recall=st.booleans())
    def compare_with_a_twin(self, number, recall):
        game, state = self.game, self.state
        seat = [None, *range(state.players)][number % (state.players + 1)]
        other = twin(state, seat, number, recall=recall)
        views = [game.view(each, seat, recall=recall) for each in (state, other)]
        assert len({(view, repr(view), dumps(view)) for view in views}) == 1
        assert game.legal_actions(other) == game.legal_actions(state)
        for action in game.legal_actions(state)[:: 1 + number % 3]:
            events, other_events = (game.apply(each, action).events for each in (state, other))
            if self.turned_up(events) == self.turned_up(other_events):
                assert events == other_events

    @rule()
    def copy_and_pickle(self):
        for value in self.state, self.game.view(self.state, self.state.to_move):
            for clone in copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value)):
                assert (clone, hash(clone)) == (value, hash(value))
        self.state = pickle.loads(pickle.dumps(self.state))

    @invariant()
    def somebody_can_act_until_the_end(self):
        over = self.game.outcome(self.state) is not None
        assert over == (self.state.to_move is None) == (not self.game.legal_actions(self.state))


class HoppMachine(Machine):
    game = hopp

    def turned_up(self, events):
        return [event for event in events if isinstance(event, hopp.CardRevealed)]

    def check_conserved(self, before, after, events):
        held = [card for cards in after.penalties for card in cards]
        cards = Counter([*filter(None, after.circle), *after.pile, *held, *after.discarded])
        assert cards == Counter(before.options.deck)


class HamstersMachine(Machine):
    game = hamsters

    def turned_up(self, events):
        return [event for event in events if isinstance(event, hamsters.PadFlipped)]

    def check_conserved(self, before, after, events):
        def total(kind, field="count"):
            return sum(getattr(event, field) for event in events if isinstance(event, kind))

        change = total(hamsters.FlowersHarvested) + total(hamsters.FlowersFound)
        change -= total(hamsters.FlowersLost) + total(hamsters.PadPeeked, "cost")
        assert sum(carried(after) + banked(after)) == sum(carried(before) + banked(before)) + change
        if after.round == before.round:
            lying = sum(map(sum, before.flowers)) - total(hamsters.FlowersHarvested)
            assert sum(map(sum, after.flowers)) == lying
        if after.to_move is not None:
            assert after.hamsters[after.to_move].status in ("shore", "pond")


TestHopp = HoppMachine.TestCase
TestHamsters = HamstersMachine.TestCase


def _rare_paths(before, events):
    kinds = {type(event) for event in events}
    found = {
        "the reuse cap": hopp.PointsCapped in kinds,
        "a catch on a reused card": {hopp.PenaltyReused, hopp.BirdCaught} <= kinds,
        "a trapped hamster": hamsters.HamsterTrapped in kinds,
        "a chain of springs": before.phase == "spring"
        and hamsters.ChoiceOffered(before.to_move, "spring") in events,
        "a second tie-break": hamsters.TieBreakStarted in kinds and before.round == 5,
    }
    return {name for name, taken in found.items() if taken}


@pytest.mark.parametrize(
    ("machine", "paths"),
    [
        (HoppMachine, {"the reuse cap", "a catch on a reused card"}),
        (HamstersMachine, {"a trapped hamster", "a chain of springs", "a second tie-break"}),
    ],
)
def test_the_machines_checks_hold_on_the_rare_paths(machine, paths):
    checker, reached = machine(), Counter()
    for seed in range(1500):
        for before, action, (_, events) in random_game(machine.game, 2 + seed % 3, seed):
            if taken := _rare_paths(before, events):
                checker.checked_step(before, action)
                reached.update(taken)
        if all(reached[path] >= 3 for path in paths):
            break
    assert {path for path, count in reached.items() if count >= 3} == paths


@pytest.mark.parametrize("machine", [HoppMachine, HamstersMachine])
def test_the_machines_checks_hold_for_any_seat_that_withdraws_at_any_step(machine):
    checker, game = machine(), machine.game
    for seed in range(3):
        for before, _, _ in random_game(game, 3, seed):
            for first, second in permutations(range(3), 2):
                state = checker.checked_step(before, first, game.withdraw)
                if state.to_move is not None:
                    view = game.view(state, state.to_move, recall=True)
                    assert game.view(game.sample_state(view), view.seat, recall=True) == view
                    state = checker.checked_step(state, second, game.withdraw)
                    assert game.outcome(state).winners == (3 - first - second,)
