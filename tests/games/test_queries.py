"""What a client does with views and events alone, and what it gets for impossible ones."""

import json
import random
from contextlib import suppress

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hippo_rules
from hippo_rules import (
    HippoRulesError,
    InvalidFormat,
    InvalidSetup,
    Match,
    bots,
    hamsters,
    hopp,
    render,
    testing,
)
from tests.mutants import mutated_data
from tests.playing import random_game, steps_of


@given(data=st.data())
def test_a_view_explains_as_its_state_does(game, data):
    state = data.draw(testing.states(game, max_steps=60))
    view = hippo_rules.loads(hippo_rules.dumps(game.view(state, state.to_move)))
    probes = data.draw(st.lists(testing.actions(game), min_size=8, max_size=8))
    for action in (*probes, *view.legal_actions[::5]):
        assert game.explain(view, action) == game.explain(state, action)
    with pytest.raises(InvalidFormat, match="parse_action"):
        game.explain(view, "leave")


def test_a_view_of_a_finished_game_refuses_as_its_state_does(game):
    *_, (_, _, (state, _)) = random_game(game, 2, 0)
    action = game.legal_actions(game.new_game(2))[0]
    refusal = game.explain(game.view(state, 0), action)
    assert (refusal, refusal.code) == (game.explain(state, action), "game-over")


def test_an_open_view_shows_every_card(game):
    *_, (_, _, (state, _)) = random_game(game, 2, 0)
    view = game.open_view(state)
    assert (view.circle == state.circle) if game is hopp else (view.tiles == state.pond)
    assert (view.seat, view.scores) == (None, game.outcome(state).scores)
    assert render.text(view) != render.text(game.view(state, None))


def test_a_loader_takes_the_games_actions_as_what_to_expect(game):
    state = game.new_game(2)
    action = game.legal_actions(state)[0]
    assert hippo_rules.from_dict(hippo_rules.to_dict(action), game.INFO.actions) == action
    with pytest.raises(InvalidFormat, match="type: expected"):
        hippo_rules.from_dict(hippo_rules.to_dict(state), game.INFO.actions)


def uses(game):
    def odds(view):
        if game is hopp:
            return [hopp.hop_odds(view, action) for action in view.legal_actions[-2:]]
        return hamsters.hippo_odds(view, hamsters.Pad(1, 1))

    action = game.legal_actions(game.new_game(2))[0]
    return [
        *(bots.create(name, game, seed=0).choose for name in ("greedy", "search:iterations=2")),
        *(render.text, odds, game.sample_state),
        lambda view: render.svg(view, legal=True),
        lambda view: game.possible_names(view, action),
        lambda view: game.advance(view, game.TurnStarted(0)),
    ]


def test_a_view_that_offers_actions_after_the_end_is_refused(game):
    view = attrs.evolve(game.view(game.new_game(2), 0), to_move=None)
    for name in bots.NAMES:
        with pytest.raises(InvalidSetup, match="impossible position"):
            bots.create(name, game).choose(view)


@given(data=st.data())
def test_whatever_takes_a_view_answers_or_gives_the_librarys_error(game, data):
    state = data.draw(testing.states(game, max_steps=40))
    damaged = mutated_data(hippo_rules.to_dict(game.view(state, state.to_move, recall=True)))
    for written in data.draw(st.lists(damaged, min_size=12, max_size=12)):
        with suppress(InvalidFormat):
            view = hippo_rules.loads(json.dumps(written))
            for use in uses(game):
                with suppress(HippoRulesError):
                    assert use(view) is not None


@pytest.mark.parametrize("seed", range(4))
def test_a_view_in_mid_animation_is_sampled_only_if_a_state_gives_it(game, seed):
    refused = 0
    for state, _, (_, events) in random_game(game, 2, seed):
        for seat in None, state.to_move:
            view = game.view(state, seat)
            for event in events[:-1]:
                view = game.advance(view, event)
                try:
                    sample = game.sample_state(view, seed=0)
                except InvalidSetup:
                    refused += 1
                else:
                    assert game.view(sample, seat) == view
    assert refused


PLACED = Match.start("hopp", 2, seed=7).play(0, "bird a").view(None)


@pytest.mark.parametrize(
    "event",
    [
        hopp.CardRevealed(98, 1, 25),
        hopp.CardRevealed(0, 1, 25),
        hopp.CardRevealed(0, 25, 1),
        hopp.CardRevealed(1, 1, 1),
        hopp.BirdPlaced(0, 3),
        hopp.CircleHidden(),
        hopp.BirdHopped(0, (2,)),
        hopp.PointsScored(0, (1,), 1),
        hopp.GapRefilled(0),
    ],
    ids=repr,
)
def test_an_event_that_cannot_happen_is_refused(event):
    with pytest.raises(InvalidFormat, match="does not fit this view"):
        hopp.advance(PLACED, event)


def test_nearly_no_event_fits_the_table_of_another_moment(game):
    steps, fitting = [step for seed in range(6) for step in random_game(game, 3, seed)], set()
    views = [game.view(state, None) for state, *_ in steps]
    for *_, (_, events) in steps:
        for event in events:
            with suppress(InvalidFormat):
                game.advance(random.Random(repr(event)).choice(views), event)
                fitting.add(type(event).__name__)
    late = {"GameEnded", "GapRefilled", "CardsTurnedBack", "BirdCaught", "BirdPlaced", "PadFlipped"}
    assert not fitting & {*late, "RoundEnded", "RoundDealt", "HamsterEaten", "FlowersHarvested"}


def shown(view):
    cards = view.circle if isinstance(view, hopp.View) else sum(view.tiles, ())
    return {(getattr(view, "round", 1), place) for place, card in enumerate(cards) if card}


@given(data=st.data())
def test_an_undo_that_keeps_secrets_never_shows_what_is_now_hidden(game, data):
    match = data.draw(testing.matches(game, whole=True, max_steps=80))
    for step in reversed(steps_of(match)):
        # The card that caught the bird lies open among the penalty cards.
        taken = {(1, event.slot) for event in step.of(hopp.BirdCaught)}
        with suppress(hippo_rules.IllegalAction):
            earlier = match.undo()
            for seat in range(len(match.names)):
                assert shown(earlier.view(seat)) <= shown(match.view(seat)) | taken
        match = match.undo(keep_secrets=False)


def test_an_undo_that_keeps_secrets_does_not_turn_cards_up_again():
    moves = "bird p, reveal c, reveal f, reveal o, reveal e, reveal j, reveal q, reuse p2 4"
    match = Match.from_record(f"game: hopp\nplayer: A\nplayer: B\nseed: 233\n{moves}")
    with pytest.raises(hippo_rules.IllegalAction, match="showed something hidden"):
        match.undo()


def test_a_caller_may_narrow_a_bots_choice(game):
    view = game.view(game.new_game(2), 0)
    fields = attrs.asdict(view, recurse=False) | {"legal_actions": view.legal_actions[:2]}
    bot = bots.create("search", game, iterations=4)
    assert bot.choose(game.View(**fields)) in view.legal_actions[:2]
