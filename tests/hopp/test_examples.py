"""Worked examples, a class for each rule of Hippo Hopp. See `tests.boards.circle`."""

from collections import Counter

import pytest

from hippo_rules import Outcome, hopp
from tests.boards import circle, circle_text, legal, play

DECK = [1, 2, 3, 4] * 4 + [5, 6, 7, 8] * 3


class TestSetup:
    @pytest.mark.parametrize("players", [2, 3, 4])
    def test_nineteen_cards_lie_open_and_nine_in_the_pile(self, players):
        state = hopp.new_game(players, seed=1)
        assert (len(state.circle), len(state.pile), state.players) == (19, 9, players)
        assert Counter(state.circle + state.pile) == Counter(DECK)
        assert state.face_up == (True,) * 19
        assert (state.to_move, state.bird, state.step, state.phase) == (0, None, 0, "memorise")
        assert (state.points, state.penalties) == ((0,) * players, ((),) * players)

    def test_arranged_cards_go_to_the_circle_and_then_the_pile(self):
        state = hopp.new_game(2, cards=DECK)
        assert (state.circle, state.pile) == (tuple(DECK[:19]), tuple(DECK[19:]))

    def test_play_passes_up_the_seats_and_round(self):
        state = circle("^1 5 5 5", penalties=((), (), ()), to_move=1)
        state, events = play(state, "reveal b")
        assert (state.to_move, events[-1]) == (2, hopp.TurnStarted(2))
        assert play(state, "reveal c")[0].to_move == 0


class TestMemorise:
    def test_seat_0_hides_the_circle_places_the_bird_and_goes_first(self):
        state = hopp.new_game(3, cards=DECK)
        assert legal(state) == [f"bird {letter}" for letter in "abcdefghijklmnopqrs"]
        state, events = play(state, "bird c")
        assert (state.bird, state.to_move, state.phase, state.step) == (2, 0, "turn", 1)
        assert not any(state.face_up)
        assert events == (hopp.CircleHidden(), hopp.BirdPlaced(0, 2), hopp.TurnStarted(0))

    def test_only_recall_shows_the_cards_afterwards(self):
        state, _ = play(hopp.new_game(2, cards=DECK), "bird a")
        assert hopp.view(state, 1).circle == (None,) * 19
        assert hopp.view(state, 1, recall=True).circle == tuple(DECK[:19])

    def test_a_view_with_recall_keeps_the_cards_as_they_turn_down(self):
        view = hopp.view(hopp.new_game(2, cards=DECK), 1, recall=True)
        view = hopp.advance(view, hopp.CircleHidden())
        assert (view.circle, any(view.face_up)) == (tuple(DECK[:19]), False)


class TestReveal:
    def test_the_bird_hops_by_the_value_from_where_it_sits(self):
        state, events = play(circle("^2 2 2 2 2 2 3"), "reveal g")
        assert circle_text(state) == "2 2 2 ^2 2 2 [3]"
        assert events[:2] == (hopp.CardRevealed(0, 6, 3), hopp.BirdHopped(0, (1, 2, 3)))

    def test_the_card_under_the_bird_is_not_passed(self):
        state, _ = play(circle("^2 [4] 3"), "reveal a")
        assert (circle_text(state), state.points) == ("[2] [4] ^3", (1, 0))

    def test_a_hop_goes_round_past_the_last_slot(self):
        state, events = play(circle("[1] 2 3 ^2", size=4, pile=[1]), "reveal c")
        assert events[1] == hopp.BirdHopped(3, (0, 1, 2))
        assert state.penalties == ((3,), ())

    def test_with_18_cards_up_only_the_birds_own_is_left(self):
        state = circle("^8" + " [2]" * 18)
        assert legal(state) == ["reveal a"]
        state, _ = play(state, "reveal a")
        assert len(legal(state)) == 18 + 1  # All but the 8, and the penalty card.


class TestPenaltyReuse:
    def test_the_owner_is_rid_of_one_card_and_the_hop_scores_3_at_most(self):
        state = circle("^2 [2] [2] [2] [2] [2] 2", penalties=[(), (4, 6, 6)])
        state, events = play(state, "reuse p2 6")
        assert (state.points, state.penalties, state.discarded) == ((3, 0), ((), (4, 6)), (6,))
        assert events == (
            hopp.PenaltyReused(seat=0, owner=1, value=6),
            hopp.BirdHopped(0, (1, 2, 3, 4, 5, 6)),
            hopp.PointsCapped(seat=0, passed=5, cap=3),
            hopp.PointsScored(seat=0, slots=(1, 2, 3, 4, 5), points=3),
            hopp.TurnStarted(1),
        )

    def test_a_hop_worth_exactly_the_cap_is_not_capped(self):
        _, events = play(circle("^2 [2] [2] [2] 2", penalties=[(), (4,)]), "reuse p2 4")
        assert events[2:] == (hopp.PointsScored(0, (1, 2, 3), 3), hopp.TurnStarted(1))

    def test_the_cap_is_an_option(self):
        state = circle("^2 [2] 2", penalties=[(), (2,)], reuse_cap=0)
        assert play(state, "reuse p2 2")[0].points == (0, 0)

    def test_equal_cards_are_one_choice_and_ones_own_are_none(self):
        state = circle("^2", penalties=[(5, 5, 2), (3,), (5,)], to_move=1)
        assert legal(state)[19:] == ["reuse p1 2", "reuse p1 5", "reuse p3 5"]

    def test_the_bird_can_be_caught(self):
        state, _ = play(circle("^2 2 [5]", penalties=[(), (2,)]), "reuse p2 2")
        assert (state.penalties, state.discarded) == (((5,), ()), (2,))


class TestPassingPoints:
    def test_the_card_just_turned_counts(self):
        state, events = play(circle("^2 [2] [2] 5 2 2"), "reveal d")
        assert (circle_text(state), state.points) == ("2 [2] [2] [5] 2 ^2", (3, 0))
        assert events[2] == hopp.PointsScored(0, (1, 2, 3), 3)

    def test_a_revealed_8_can_earn_7(self):
        state = circle("^8" + " [2]" * 7, points=(1, 10), to_move=1)
        assert play(state, "reveal a")[0].points == (1, 17)

    def test_face_down_cards_earn_nothing(self):
        state, events = play(circle("^3"), "reveal a")
        assert state.points == (0, 0)
        assert not any(isinstance(event, hopp.PointsScored) for event in events)


class TestBirdLanding:
    def test_the_card_just_turned_can_catch_the_bird(self):
        state, events = play(circle("^2 1"), "reveal b")
        assert state.penalties == ((1,), ())
        assert events[2] == hopp.BirdCaught(seat=0, slot=1, value=1)

    def test_a_catch_scores_nothing_for_the_cards_passed(self):
        state, _ = play(circle("^3 [5] [5] [4]", penalties=[(2, 7), ()]), "reveal a")
        assert (state.points, state.penalties) == ((0, 0), ((2, 4, 7), ()))


class TestFlipBack:
    def test_cards_up_to_the_value_taken_turn_down(self):
        state, events = play(circle("^2 2 [4] [4] 2 2 2 [6] 2 3"), "reveal j")
        assert circle_text(state) == "2 2 4 ^8 2 2 2 [6] 2 3"
        assert events[3] == hopp.CardsTurnedBack((2, 9))

    def test_higher_cards_stay_up(self):
        state, events = play(circle("^2 [3] [1]"), "reveal a")
        assert circle_text(state) == "[2] [3] ^8"
        assert not any(isinstance(event, hopp.CardsTurnedBack) for event in events)


class TestRefill:
    def test_the_top_card_fills_the_gap_unseen(self):
        state, events = play(circle("^2 1", pile=[6, 3]), "reveal b")
        assert (circle_text(state), state.pile) == ("2 ^6", (3,))
        assert events[-2:] == (hopp.GapRefilled(1), hopp.TurnStarted(1))
        assert hopp.view(state, 0, recall=True).circle[1] is None

    def test_it_can_be_recalled_once_it_has_been_turned_up(self):
        state, _ = play(circle("^2 1", pile=[6, 3]), "reveal b", "reveal b")
        assert hopp.view(state, 0, recall=True).circle[1] == 6


class TestGameEnd:
    def test_taking_the_piles_last_card_does_not_end_it(self):
        state, _ = play(circle("^2 1", pile=[6]), "reveal b")
        assert (state.pile, state.to_move, hopp.outcome(state)) == ((), 1, None)

    def test_the_last_catch_counts_flips_back_and_leaves_a_gap(self):
        state, events = play(circle("^2 [5] [3]", pile=[]), "reveal a")
        assert circle_text(state) == "2 [5] ^_"
        assert (state.to_move, state.phase, legal(state)) == (None, "over", [])
        assert events[-1] == hopp.GameEnded(Outcome((-2, 0), (1,)))


class TestScoring:
    @pytest.mark.parametrize(
        ("points", "cost", "scores", "winners"),
        [
            ((7, 9, 3), 2, (5, 5, 3), (0, 1)),
            ((7, 7, 3), 2, (5, 3, 3), (0,)),
            ((0, 0, 0), 5, (-5, -10, 0), (2,)),
        ],
    )
    def test_each_penalty_card_costs(self, points, cost, scores, winners):
        held = [(), (1, 8), ()]
        state = circle("^2 1", pile=[], points=points, penalties=held, penalty_cost=cost)
        assert hopp.outcome(play(state, "reveal b")[0]) == Outcome(scores, winners)


class TestWithdrawal:
    def table(self, **position):
        return circle("^1 1 1", penalties=((), (2,), ()), points=[1, 9, 1], **position)

    def test_the_seat_is_skipped_and_its_penalty_cards_can_be_reused(self):
        state, events = hopp.withdraw(self.table(), 1)
        assert (events, state.withdrawn, state.to_move) == ((hopp.Withdrew(1),), (1,), 0)
        assert (state.step, state.points, hopp.view(state, 0).withdrawn) == (2, (1, 9, 1), (1,))
        assert play(state, "reuse p2 2")[0].to_move == 2

    def test_the_next_seat_moves_instead(self):
        state, events = hopp.withdraw(self.table(to_move=2), 2)
        assert (events, state.to_move) == ((hopp.Withdrew(2), hopp.TurnStarted(0)), 0)

    def test_the_next_seat_places_the_bird_instead(self):
        state, _ = hopp.withdraw(hopp.new_game(3, seed=1), 0)
        assert (state.phase, state.to_move) == ("memorise", 1)
        assert hopp.BirdPlaced(1, 0) in play(state, "bird a")[1]

    def test_its_score_stays_but_cannot_win(self):
        state = circle("^1 [1]", pile=(), penalties=((), (), ()), points=[3, 9, 1])
        state, _ = play(hopp.withdraw(state, 1).state, "reveal c")
        assert hopp.outcome(state) == Outcome((1, 9, 1), winners=(0, 2))

    def test_the_last_seat_left_wins(self):
        state, events = hopp.withdraw(hopp.withdraw(self.table(), 1).state, 0)
        assert events == (hopp.Withdrew(0), hopp.GameEnded(Outcome((1, 7, 1), winners=(2,))))
        assert (state.phase, state.withdrawn, legal(state)) == ("over", (0, 1), [])

    def test_a_game_can_end_with_the_circle_still_open(self):
        state, _ = hopp.withdraw(hopp.new_game(2, seed=1), 1)
        assert (state.phase, state.bird, all(state.face_up)) == ("over", None, True)
