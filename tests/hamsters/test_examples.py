"""Worked examples, a class for each rule of Hamsters vs. Hippos. See `tests.boards.pond`."""

from itertools import permutations

import pytest

from hippo_rules import InvalidSetup, Outcome
from hippo_rules import hamsters as h
from tests.boards import banked, carried, legal, pad, play, pond, statuses

CORNERS = """A . .
             . . .
             . . B"""
ALONE = """A . .
           . . .
           . . ."""


def next_to_a(tile, **position):
    """A on a1, the tile on b1, and B on c3."""
    return pond(CORNERS.replace(".", tile, 1), **position)


class TestSetup:
    @pytest.mark.parametrize(("players", "size"), [(2, 5), (3, 5), (4, 5), (5, 7), (6, 7)])
    def test_the_pond_grows_with_the_players(self, players, size):
        state = h.new_game(players, seed=1)
        assert (state.pond_size, len(state.face_down)) == (size, size * size)
        assert state.hamsters == (h.Hamster(None, "shore", carried=0, banked=0),) * players
        assert (state.round, state.to_move, state.moves_left, state.step) == (1, 0, 2, 0)

    def test_a_flower_lies_on_each_centre_pad(self):
        rim, middle = (0, 0, 0, 0, 0), (0, 1, 1, 1, 0)
        assert h.new_game(2, seed=1).flowers == (rim, middle, middle, middle, rim)

    def test_even_the_first_hippo_can_be_set_aside_unless_the_whole_deck_is_dealt(self):
        def hippos(players):
            ponds = [h.new_game(players, seed=seed).pond for seed in range(30)]
            return {sum(row.count("hippo") for row in rows) for rows in ponds}

        assert (hippos(2), hippos(5)) == ({0, 1}, {1})

    def test_arranged_ponds_go_first_and_the_seed_deals_the_rest(self):
        options = h.Options(pond_size=3)
        first, second = [["hippo", "blank", "blank"]] + [["blank"] * 3] * 2, [["lotus"] * 3] * 3
        state = h.new_game(2, seed=5, options=options, ponds=[first, second])
        state, _ = play(state, "move a1")
        assert (state.round, state.pond, state.next_ponds) == (2, (("lotus",) * 3,) * 3, ())
        unarranged = h.with_pond(h.new_game(2, seed=5, options=options), first)
        unarranged = h.with_pond(play(unarranged, "move a1")[0], second)
        moves = ("move a1", "leave", "move c3", "leave")
        assert play(state, *moves) == play(unarranged, *moves)

    def test_a_pond_stays_once_somebody_has_acted(self):
        state = pond(ALONE)
        with pytest.raises(InvalidSetup, match="round 1 has begun"):
            h.with_pond(state, state.pond)


class TestRounds:
    @pytest.mark.parametrize(("number", "hippos", "starter"), [(2, 2, 1), (3, 3, 2), (4, 4, 0)])
    def test_each_has_one_more_hippo_and_the_next_seat_starts(self, number, hippos, starter):
        state, events = play(pond(ALONE, players=3, out=[1, 2], round=number - 1), "leave")
        assert events[-2:] == (h.RoundDealt(number, hippos, (0, 1, 2)), h.TurnStarted(starter))
        assert (state.round, state.to_move, h.view(state, 0).hippos) == (number, starter, hippos)


class TestTurn:
    def test_nobody_may_pass_but_one_move_is_enough(self):
        state = pond(CORNERS)
        assert "end" not in legal(state)
        state, events = play(state, "move b2", "end")
        assert (state.to_move, state.moves_left, events) == (1, 2, (h.TurnStarted(1),))

    def test_it_ends_by_itself_on_an_inner_pad(self):
        assert play(pond(CORNERS), "move b1", "move b2")[0].to_move == 1

    def test_on_the_edge_the_player_chooses_whether_to_leave(self):
        assert legal(play(pond(CORNERS), "move b1", "move c1")[0]) == ["leave", "end"]

    def test_the_number_of_moves_is_an_option(self):
        state, _ = play(pond(CORNERS, moves_per_turn=3), "move b1", "move b2")
        assert (state.to_move, state.moves_left) == (0, 1)

    def test_the_last_hamster_takes_turn_after_turn(self):
        state, events = play(pond(ALONE, out=[1]), "move b1", "end")
        assert (state.to_move, events) == (0, (h.TurnStarted(0),))


class TestEntry:
    def test_any_face_down_edge_pad_will_do_and_counts_as_a_move(self):
        state = pond(ALONE, to_move=1)
        edge = "b1 c1 a2 c2 a3 b3 c3"
        assert legal(state) == [f"move {name}" for name in edge.split()]
        state, events = play(state, "move c3")
        assert events[0] == h.HamsterMoved(1, None, pad("c3"), forced=False, moves_left=1)
        assert (events[0].rule, statuses(state)) == ("hamsters.entry", ["pond", "pond"])


class TestMove:
    def test_face_down_neighbours_can_be_reached_diagonals_too(self):
        state = pond(""". . . . .
                        . # . B .
                        . . A . .
                        . . # . .
                        . . . . .""")
        assert legal(state) == [f"move {name}" for name in ["c2", "b3", "d3", "b4", "d4"]]
        event = play(state, "move d4")[1][0]
        assert (event.origin, event.pad, event.rule) == (pad("c3"), pad("d4"), "hamsters.move")

    def test_the_widest_pond_does_not_wrap_round(self):
        rows = [". " * 9] * 4 + [". " * 8 + "A"] + [". " * 9] * 4
        moves = [f"move {name}" for name in ["h4", "i4", "h5", "h6", "i6"]]
        assert legal(pond("\n".join(rows))) == [*moves, "leave"]


class TestHarvest:
    def test_the_flowers_are_picked_before_the_tile_acts(self):
        state, events = play(next_to_a("-1**"), "move b1")
        assert events[1:] == (
            h.FlowersHarvested(0, pad("b1"), 2),
            h.PadFlipped(0, pad("b1"), "splash"),
            h.FlowersLost(0, 1, "splash"),
        )
        assert (carried(state), state.flowers[0][1], state.face_up[0][1]) == ([1, 0], 0, True)


class TestTileAction:
    @pytest.mark.parametrize("count", [1, 2, 3])
    def test_a_lotus_gives_flowers(self, count):
        state, events = play(next_to_a(f"+{count}", carried=[1]), "move b1")
        assert (carried(state), events[-1]) == ([1 + count, 0], h.FlowersFound(0, count))

    def test_a_splash_never_takes_banked_flowers(self):
        state, events = play(next_to_a("-1", banked=[3]), "move b1")
        assert (carried(state), banked(state), len(events)) == ([0, 0], [3, 0], 2)

    def test_a_steal_is_chosen_even_with_one_victim(self):
        state, events = play(next_to_a("steal", players=3, carried=[1, 2]), "move b1")
        assert events[-1] == h.ChoiceOffered(0, "steal")
        assert (state.phase, legal(state)) == ("steal", ["steal p2"])
        state, events = play(state, "steal p2")
        assert (carried(state), events) == ([2, 1, 0], (h.FlowerStolen(0, 1),))
        assert (state.phase, state.to_move, state.moves_left) == ("turn", 0, 1)

    def test_a_shift_moves_one_flower_to_a_face_down_neighbour(self):
        state = pond("""A  shift .
                        .* .     .
                        #  .**   B""")
        state, _ = play(state, "move b1")
        shifts = ["a2 b2", "a2 b3", "b3 a2", "b3 b2", "b3 c2"]
        assert legal(state) == [f"shift {pads}" for pads in shifts]
        state, events = play(state, "shift b3 a2")
        assert state.flowers == ((0, 0, 0), (2, 0, 0), (0, 1, 0))
        assert events == (h.FlowerShifted(0, pad("b3"), pad("a2")),)

    def test_a_lookout_costs_neither_flowers_nor_a_move(self):
        state, events = play(next_to_a("look", carried=[2], peek_cost=None), "move b1", "peek a3")
        assert (carried(state), state.to_move, state.moves_left) == ([2, 0], 0, 1)
        assert events == (h.PadPeeked(0, pad("a3"), cost=0),)

    @pytest.mark.parametrize("word", ["steal", "spring", "shift", "look"])
    def test_without_a_target_it_does_nothing(self, word):
        state, events = play(pond(f"A {word} #\n# # #\n# # B", banked=[0, 5]), "move b1")
        assert events[-1] == h.ChoiceLapsed(0, state.pond[0][1])
        assert legal(state) == ["leave", "end"]

    def test_a_flower_with_no_face_down_neighbour_cannot_be_shifted(self):
        state, _ = play(pond("A shift .\n# # #\n.* # B"), "move b1")
        assert state.phase == "turn"


class TestForcedMove:
    def test_springs_chain_without_using_moves(self):
        state = pond("""A spring spring
                        . .      +1*
                        . .      B""")
        state, _ = play(state, "move b1")
        assert legal(state) == ["move c1", "move a2", "move b2", "move c2"]
        state, events = play(state, "move c1", "move c2")
        assert events[0] == h.HamsterMoved(0, pad("c1"), pad("c2"), forced=True, moves_left=1)
        assert (events[0].rule, carried(state)) == ("hamsters.forced-move", [2, 0])

    def test_a_spring_on_the_last_move_still_forces_one(self):
        state, _ = play(next_to_a("spring"), "move a2", "move b1")
        assert (state.phase, state.moves_left) == ("spring", 0)
        assert play(state, "move b2")[0].to_move == 1


class TestPeek:
    def test_it_costs_two_carried_flowers_and_the_whole_turn(self):
        state, events = play(next_to_a("hippo", carried=[3]), "peek b1")
        assert carried(state) == [1, 0]
        assert events == (h.PadPeeked(0, pad("b1"), cost=2), h.TurnStarted(1))

    def test_everyone_sees_the_pad_and_only_the_player_the_tile(self):
        state, _ = play(next_to_a("hippo", carried=[2]), "peek b1")
        views = [h.view(state, seat) for seat in (0, 1, None)]
        assert [view.tiles[0][1] for view in views] == ["hippo", None, None]
        assert all(view.hamsters[0].peeked == (pad("b1"),) for view in views)

    def test_banked_flowers_cannot_pay(self):
        assert "peek b1" not in legal(pond(CORNERS, carried=[1], banked=[9]))

    def test_a_pad_seen_before_can_be_chosen_again(self):
        state = pond(ALONE, carried=[3], out=[1], peek_cost=1)
        state, _ = play(state, "peek c3", "peek b1", "peek c3")
        assert (carried(state), state.hamsters[0].peeked) == ([0, 0], (pad("b1"), pad("c3")))


class TestBoardExit:
    @pytest.mark.parametrize("moves", [[], ["move b1"], ["move b1", "move c1"]])
    def test_before_between_or_after_the_moves(self, moves):
        before = pond(CORNERS, carried=[3, 1], banked=[2])
        state, events = play(before, *moves, "leave")
        assert (banked(state), carried(state), statuses(state)) == (
            [5, 0],
            [0, 1],
            ["left", "pond"],
        )
        assert events == (
            h.HamsterLeft(0, pad(["a1", "b1", "c1"][len(moves)]), 3),
            h.TurnStarted(1),
        )

    def test_as_a_move_it_needs_one_to_spare(self):
        state, _ = play(pond(CORNERS, leaving_is_a_move=True), "move b1")
        assert "leave" in legal(state)
        assert play(state, "move c1")[0].to_move == 1


class TestTrapped:
    def test_a_boxed_in_hamster_is_out_when_its_turn_begins(self):
        state = pond("""A . . . .
                        . # # # .
                        . # B # .
                        . # # # .
                        . . . . .""", players=3, carried=[0, 4])  # fmt: skip
        state, events = play(state, "move b1", "end")
        assert events == (
            h.HamsterTrapped(1, pad("c3")),
            h.FlowersLost(1, 4, "trapped"),
            h.TurnStarted(2),
        )
        assert (statuses(state), carried(state)) == (["pond", "trapped", "shore"], [0, 0, 0])

    def test_boxed_in_during_its_turn_it_can_only_stop(self):
        state, _ = play(pond("A # #\n# . #\n# # B"), "move b2")
        assert legal(state) == ["end"]

    def test_on_the_edge_it_can_always_leave(self):
        assert legal(pond("A # .\n# # .\n. . B")) == ["leave"]

    def test_on_the_shore_it_needs_an_edge_pad(self):
        _, events = play(pond("A # #\n# . #\n# # #", players=3), "leave")
        assert events[1:4] == (
            h.HamsterTrapped(1, None),
            h.HamsterTrapped(2, None),
            h.RoundEnded(1, "all_out"),
        )


class TestHippoReveal:
    def test_everyone_on_the_pond_loses_what_they_carry(self):
        state = next_to_a("hippo*", players=3, carried=[2, 4], banked=[1, 0, 5], out=[2])
        state, events = play(state, "move b1")
        assert events[3:7] == (
            h.HamsterEaten(0, pad("b1")),
            h.FlowersLost(0, 3, "hippo"),
            h.FlowersLost(1, 4, "hippo"),
            h.RoundEnded(1, "hippo"),
        )
        assert (state.round, carried(state), banked(state)) == (2, [0, 0, 0], [1, 0, 5])

    def test_an_earlier_hippo_puts_out_only_its_finder(self):
        board = "A hippo .\n. . hippo\n. . B"
        state = pond(board, players=3, round=2, carried=[2, 4], hippos_to_end_round=2)
        state, _ = play(state, "move b1")
        assert (statuses(state), carried(state)) == (["eaten", "pond", "shore"], [0, 4, 0])
        assert h.RoundEnded(2, "hippo") in play(state, "move c2")[1]


class TestRoundEnd:
    @pytest.mark.parametrize("order", list(permutations(range(3))))
    def test_whatever_the_order_of_leaving_all_return(self, order):
        rows = [". " * 7] * 7
        rows[0] = "A . . B . . C"
        state, waiting = pond("\n".join(rows), players=3), list(order)
        while state.round == 1:
            assert state.to_move in waiting
            if state.to_move == waiting[0]:
                waiting.pop(0)
                state, events = play(state, "leave")
            else:
                along_the_edge = legal(state)[0]
                state, events = play(state, along_the_edge, "end")
        assert (waiting, events[1]) == ([], h.RoundEnded(1, "all_out"))
        assert statuses(state) == ["shore"] * 3


def last_to_leave(scores, round=4, **options):
    state = pond(ALONE, players=3, out=[1, 2], banked=scores, round=round, **options)
    return play(state, "leave")


class TestScoring:
    def test_a_tie_for_second_place_changes_nothing(self):
        state, events = last_to_leave([3, 5, 3])
        assert h.outcome(state) == Outcome((3, 5, 3), (1,)) == events[-1].outcome
        assert (state.phase, state.to_move, legal(state)) == ("over", None, [])

    def test_flowers_carried_at_the_last_hippo_do_not_count(self):
        state, _ = play(next_to_a("hippo", round=4, carried=[0, 7], banked=[1]), "move b1")
        assert (h.outcome(state), carried(state)) == (Outcome((1, 0), (0,)), [0, 0])


class TestTieBreak:
    def test_everyone_plays_on_with_four_hippos(self):
        _, events = last_to_leave([5, 5, 3])
        assert events[2:4] == (h.TieBreakStarted((0, 1)), h.RoundDealt(5, 4, (0, 1, 2)))

    def test_a_second_tie_brings_another_round(self):
        assert last_to_leave([5, 5, 3], round=5)[0].round == 6

    def test_with_leaders_only_the_next_seat_that_plays_starts(self):
        state, _ = last_to_leave([5, 3, 5], tie_break="leaders")
        assert (statuses(state), state.to_move) == (["shore", "sitting_out", "shore"], 2)

    def test_a_shared_win_goes_to_the_leaders_alone(self):
        assert h.outcome(last_to_leave([5, 5, 3], tie_break="shared")[0]).winners == (0, 1)

    def test_the_limit_counts_extra_rounds(self):
        assert last_to_leave([5, 5, 3], round=5, tie_break_limit=2)[0].round == 6
        state, _ = last_to_leave([5, 5, 3], round=6, tie_break_limit=2)
        assert h.outcome(state).winners == (0, 1)


class TestWithdrawal:
    def test_the_hamster_is_out_and_loses_what_it_carries(self):
        state, events = h.withdraw(pond(CORNERS, players=3, carried=[0, 2], banked=[0, 5]), 1)
        assert events == (h.Withdrew(1), h.FlowersLost(1, 2, "withdrawal"))
        assert state.hamsters[1] == h.Hamster(None, "sitting_out", carried=0, banked=5)
        assert (state.withdrawn, state.to_move, state.step) == ((1,), 0, 2)

    def test_a_hippo_that_ate_its_hamster_still_counts(self):
        state, _ = play(next_to_a("hippo", players=3, hippos_to_end_round=2), "move b1")
        assert statuses(h.withdraw(state, 0).state) == ["eaten", "pond", "shore"]

    def test_its_turn_ends_even_in_a_choice(self):
        state, events = h.withdraw(play(next_to_a("look", players=3), "move b1")[0], 0)
        assert events == (h.Withdrew(0), h.TurnStarted(1))
        assert (state.phase, state.moves_left) == ("turn", 2)

    def test_the_round_ends_if_nobody_is_left_in_it_and_the_pond_keeps_its_size(self):
        state, events = h.withdraw(pond(ALONE, players=3, out=[1, 2]), 0)
        assert events[1:3] == (h.RoundEnded(1, "all_out"), h.RoundDealt(2, 2, (1, 2)))
        assert statuses(state) == ["sitting_out", "shore", "shore"]
        state = h.new_game(5, seed=1)
        state = h.with_pond(state, sorted(state.pond, key=lambda row: "hippo" not in row))
        hippo = h.Pad(0, state.pond[0].index("hippo"))
        state, _ = h.apply(h.withdraw(state, 1).state, h.Move(hippo))
        assert (state.round, state.pond_size, state.to_move) == (2, 7, 2)

    @pytest.mark.parametrize(("third", "phase"), [(0, "turn"), (1, "steal")])
    def test_a_steal_lapses_with_its_last_victim(self, third, phase):
        state = pond("A steal .\n. . .\nC . B", players=3, carried=[0, 1, third])
        state, events = h.withdraw(play(state, "move b1")[0], 1)
        assert (h.ChoiceLapsed(0, "steal") in events) == (phase == "turn")
        assert (state.phase, state.to_move, state.moves_left) == (phase, 0, 1)

    @pytest.mark.parametrize(("scores", "winners"), [([1, 1, 0], (1,)), ([3, 1, 1], None)])
    def test_only_those_who_stay_count_in_a_tie(self, scores, winners):
        state = pond(ALONE, players=3, out=[1, 2], banked=scores, hippos_per_round=[1])
        state, events = h.withdraw(state, 0)
        assert h.outcome(state) == (winners and Outcome(scores, winners))
        assert (h.TieBreakStarted((1, 2)) in events) == (winners is None)

    def test_the_last_seat_left_wins_at_once(self):
        state, events = h.withdraw(pond(CORNERS, carried=[2, 0], banked=[0, 7]), 1)
        assert events == (h.Withdrew(1), h.GameEnded(Outcome((0, 7), winners=(0,))))
        assert (state.phase, state.round, carried(state)) == ("over", 1, [2, 0])
