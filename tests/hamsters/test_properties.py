"""A property for each rule of Hamsters vs. Hippos, over whole random games with drawn house rules.

Each states its rule from the states before and after an action, and calls no rule function.
A property's explicit examples are enough to expose each planted fault of its rule.
"""

from collections import Counter
from itertools import product

from hypothesis import example

from hippo_rules import Withdrawal
from hippo_rules import hamsters as h
from tests.boards import banked, carried, pond, statuses
from tests.playing import Play, free_to_withdraw, play_from, whole_games

games = whole_games(h)

IN_PLAY = ("shore", "pond")
THIEF = "A steal . / . . . / . . B"
CORNER = "A . . / . . . / . . ."
DEAD_END = "A # # . . / # +3 # . . / # # # . . / . . . . . / . . . . ."


def face_down(state):
    pads = [h.Pad(*at) for at in product(range(state.pond_size), repeat=2)]
    return {pad for pad in pads if pad in state.face_down}


def on_edge(pad, state):
    return bool(pad and {pad.row, pad.column} & {0, state.pond_size - 1})


def around(pad, state):
    return {
        p for p in face_down(state) if max(abs(p.row - pad.row), abs(p.column - pad.column)) == 1
    }


def at(grid, pad):
    return grid[pad.row][pad.column]


def flowers(state):
    return Counter({pad: at(state.flowers, pad) for pad in face_down(state)})


def mover(state):
    return state.hamsters[state.to_move]


def offered(state, kind):
    return [action for action in h.legal_actions(state) if isinstance(action, kind)]


def staying(state):
    return [seat for seat in range(state.players) if seat not in state.withdrawn]


def leaders(state):
    best = max(banked(state)[seat] for seat in staying(state))
    return [seat for seat in staying(state) if banked(state)[seat] == best]


def playing(state):
    return [seat for seat, status in enumerate(statuses(state)) if status in IN_PLAY]


def round_goes_on(step):
    return step.after.round == step.before.round and step.after.to_move is not None


def moves_within_a_round(play):
    return (step for step in play if isinstance(step.action, h.Move) and round_goes_on(step))


def round_starts(play):
    yield play.start()
    yield from (step.after for step in play if step.after.round > step.before.round)


def hippos_flipped(state):
    return sum(
        state.pond[row][column] == "hippo" and h.Pad(row, column) not in state.face_down
        for row, column in product(range(state.pond_size), repeat=2)
    )


@games
def test_setup(play):
    for state in round_starts(play):
        size = state.options.pond_size or (5 if state.players < 5 else 7)
        assert len(face_down(state)) == size * size
        tiles = Counter(tile for row in state.pond for tile in row if tile != "hippo")
        assert tiles <= Counter(dict(state.options.deck))
        for pad in face_down(state):
            central = max(abs(pad.row - size // 2), abs(pad.column - size // 2)) <= 1
            assert at(state.flowers, pad) == central
        assert {(x.pad, x.carried, x.peeked) for x in state.hamsters} == {(None, 0, ())}


@games
def test_rounds(play):
    for number, state in enumerate(round_starts(play), 1):
        schedule, players = state.options.hippos_per_round, state.players
        hippos = schedule[number - 1] if number <= len(schedule) else schedule[-1]
        assert (state.round, h.view(state, None).hippos) == (number, hippos)
        assert sum(row.count("hippo") for row in state.pond) <= hippos
        assert number > len(schedule) or playing(state) == staying(state)
        seats = [
            (state.options.first_seat + number - 1 + later) % players for later in range(players)
        ]
        assert state.to_move == next(seat for seat in seats if statuses(state)[seat] == "shore")


@games
@play_from(pond(CORNER), "move b1", "move c1")
def test_turn(play):
    moves = 0
    for step in play:
        before, action, after, _ = step
        assert mover(before).status in IN_PLAY
        assert before.moves_left == before.options.moves_per_turn - moves >= 0
        assert bool(offered(before, h.EndTurn)) == (moves > 0 and before.phase == "turn")
        if before.phase == "turn" and not before.moves_left:
            assert h.legal_actions(before) == (h.Leave(), h.EndTurn())
        moves += isinstance(action, h.Move) and before.phase == "turn"
        if round_goes_on(step) and after.phase == "turn":
            hamster = after.hamsters[before.to_move]
            pad = action.pad if isinstance(action, h.Move) else mover(before).pad
            may_leave = on_edge(pad, after) and not after.options.leaving_is_a_move
            stopped = before.phase == "turn" and isinstance(action, h.Peek | h.Leave | h.EndTurn)
            goes_on = may_leave or moves < after.options.moves_per_turn
            if stopped or hamster.status == "eaten" or action == Withdrawal(before.to_move):
                goes_on = False
            assert bool(step.of(h.TurnStarted)) != goes_on
        if step.of(h.TurnStarted):
            moves = 0
            seats = [(before.to_move + 1 + n) % before.players for n in range(before.players)]
            waiting = [seat for seat in seats if statuses(after)[seat] in IN_PLAY]
            assert not round_goes_on(step) or after.to_move == waiting[0]


@games
def test_entry(play):
    for state in (step.before for step in play if mover(step.before).status == "shore"):
        edge = [pad for pad in sorted(face_down(state)) if on_edge(pad, state)]
        assert h.legal_actions(state) == tuple(map(h.Move, edge))


@games
def test_move(play):
    for state in (step.before for step in play):
        if state.phase == "turn" and mover(state).pad:
            reachable = around(mover(state).pad, state) if state.moves_left else set()
            assert {move.pad for move in offered(state, h.Move)} == reachable


@games
@play_from(pond("A .*** . / . . . / . . ."), "move b1")
def test_harvest(play):
    for before, action, after, _ in moves_within_a_round(play):
        assert face_down(after) == face_down(before) - {action.pad}
        assert at(after.flowers, action.pad) == 0
        assert all(at(after.flowers, pad) == at(before.flowers, pad) for pad in face_down(after))
        hamster = after.hamsters[before.to_move]
        if at(before.pond, action.pad) == "blank" and hamster.status == "pond":
            assert hamster.carried == mover(before).carried + at(before.flowers, action.pad)


@games
@play_from(pond("A +3 steal / . . . / . . B", carried=(0, 2)), "move b1", "move c1", "steal p2")
def test_tile_action(play):
    for before, action, after, _ in moves_within_a_round(play):
        seat, tile = before.to_move, at(before.pond, action.pad)
        if statuses(after)[seat] == "pond":
            holding = mover(before).carried + at(before.flowers, action.pad)
            effect = {"lotus": 1, "double_lotus": 2, "star_lotus": 3, "splash": -1}.get(tile, 0)
            assert carried(after)[seat] == max(holding + effect, 0)
        down = face_down(after)
        choices = {
            "steal": {h.Steal(s) for s, count in enumerate(carried(before)) if count and s != seat},
            "lookout": set(map(h.Peek, down)),
            "shift": {
                h.Shift(p, q) for p in down if at(after.flowers, p) for q in around(p, after)
            },
        }.get(tile)
        assert (after.phase in ("steal", "lookout", "shift")) == bool(choices)
        if choices:
            assert (after.phase, after.to_move) == (tile, seat)
            assert set(h.legal_actions(after)) == choices
    for before, action, after, _ in filter(round_goes_on, play):
        held, lying = Counter(dict(enumerate(carried(before)))), flowers(before)
        if isinstance(action, h.Steal):
            held.update({before.to_move: 1, action.victim: -1})
        if isinstance(action, h.Shift):
            lying.update({action.target: 1, action.source: -1})
        if before.phase in ("steal", "lookout", "shift"):
            assert flowers(after) == lying
            assert all(x.carried == held[s] for s, x in enumerate(after.hamsters) if x.pad)


@games
@play_from(pond("A spring . / . . . / . . ."), "move b1", "move c1")
def test_forced_move(play):
    for step in moves_within_a_round(play):
        before, action, after, _ = step
        forced = around(action.pad, after) if at(before.pond, action.pad) == "spring" else set()
        assert (after.phase == "spring") == bool(forced)
        if forced:
            assert set(h.legal_actions(after)) == set(map(h.Move, forced))
        if before.phase == "spring" and not step.of(h.TurnStarted):
            assert after.moves_left == before.moves_left


@games
@play_from(pond("A . . / . +1 . / . . .", carried=(2,)), "peek b2")
def test_peek(play):
    for step in (step for step in play if step.before.phase == "turn"):
        before, action, after, _ = step
        seat, cost = before.to_move, before.options.peek_cost
        unmoved = before.moves_left == before.options.moves_per_turn
        allowed = unmoved and cost is not None and mover(before).carried >= cost
        assert {p.pad for p in offered(before, h.Peek)} == (face_down(before) if allowed else set())
        if isinstance(action, h.Peek) and round_goes_on(step):
            assert step.of(h.TurnStarted)
            assert carried(after)[seat] == mover(before).carried - cost
            assert at(h.view(after, seat).tiles, action.pad) == at(after.pond, action.pad)
            assert at(h.view(after, None).tiles, action.pad) is None


@games
@play_from(pond(CORNER, carried=(2,), banked=(5,)), "leave")
def test_board_exit(play):
    for before, action, after, _ in play:
        spare = before.moves_left > 0 or not before.options.leaving_is_a_move
        allowed = before.phase == "turn" and on_edge(mover(before).pad, before) and spare
        assert bool(offered(before, h.Leave)) == allowed
        expected = banked(before)
        if action == h.Leave():
            expected[before.to_move] += mover(before).carried
        assert banked(after) == expected


@games
@play_from(pond(DEAD_END, carried=(9,)), "move b2", "end", "move e5", "end")
def test_trapped(play):
    def stuck(pad, state):
        if pad is None:
            return not any(on_edge(other, state) for other in face_down(state))
        return not on_edge(pad, state) and not around(pad, state)

    for step in filter(round_goes_on, play):
        before, action, after, _ = step
        if step.of(h.TurnStarted):
            assert not stuck(mover(after).pad, after)
        for seat, (was, now) in enumerate(zip(before.hamsters, after.hamsters, strict=True)):
            if now.status == "trapped" != was.status:
                moved = seat == before.to_move and isinstance(action, h.Move)
                assert stuck(action.pad if moved else was.pad, after)
                assert (now.carried, now.banked) == (0, was.banked)


@games
@play_from(pond("A hippo . / . . . / . . B", carried=(1, 2)), "move b1")
def test_hippo_reveal(play):
    for step in play:
        before, action, after, _ = step
        if isinstance(action, h.Move) and at(before.pond, action.pad) == "hippo":
            assert banked(after) == banked(before)
            if hippos_flipped(before) + 1 == before.options.hippos_to_end_round:
                assert not round_goes_on(step)
                assert not any(carried(after))
            elif round_goes_on(step):
                assert statuses(after)[before.to_move] == "eaten"
                assert carried(after)[before.to_move] == 0
                assert statuses(after).count("eaten") == statuses(before).count("eaten") + 1


@games
@play_from(pond("A . . / . . . / . . B", to_move=1), "leave")
def test_round_end(play):
    for step in play:
        if len(staying(step.after)) == 1:
            break
        out = step.of(h.HamsterLeft | h.HamsterEaten | h.HamsterTrapped | h.Withdrew)
        all_out = {event.seat for event in out} >= set(playing(step.before))
        hippos = hippos_flipped(step.before) + len(step.of(h.HamsterEaten))
        ends = all_out or hippos == step.before.options.hippos_to_end_round
        assert round_goes_on(step) != ends
        assert len(step.of(h.RoundEnded)) == ends


@games
@play_from(pond(CORNER, round=4, out=[1], banked=(98, 99), tie_break="shared"), "leave")
def test_scoring(play):
    assert all(h.outcome(step.before) is None for step in play)
    last = list(play)[-1].after
    if outcome := h.outcome(last):
        assert last.round >= len(last.options.hippos_per_round) or len(staying(last)) == 1
        assert list(outcome.scores) == banked(last)
        assert list(outcome.winners) == leaders(last)


@games
@play_from(pond(CORNER, round=4, out=[1], tie_break_limit=1), "leave")
@play_from(pond(CORNER, round=5, out=[1], tie_break_limit=1), "leave")
def test_tie_break(play):
    for step in play:
        options, after = step.before.options, step.after
        extra_rounds = step.before.round - len(options.hippos_per_round)
        if round_goes_on(step) or extra_rounds < 0:
            continue
        allowed = options.tie_break != "shared" and extra_rounds != options.tie_break_limit
        assert (after.to_move is not None) == (len(leaders(after)) > 1 and allowed)
        if after.to_move is not None:
            assert playing(after) == (leaders if options.tie_break == "leaders" else staying)(after)


@games
@play_from(pond(THIEF, players=3, carried=(1, 2)), "move b1", "p2 withdraws")
@play_from(pond(THIEF, players=3, carried=(1, 2)), "move b1", "p1 withdraws")
@play_from(pond(THIEF, players=3, carried=(1, 2)), "move b1", "p3 withdraws")
@play_from(pond(CORNER, players=3, out=[1], banked=(0, 99)), "p2 withdraws", "p3 withdraws")
@play_from(pond(CORNER, players=3, round=4, out=[1, 2], banked=(1, 1, 0)), "p1 withdraws")
@play_from(pond(CORNER, players=3, round=4, out=[1, 2], banked=(3, 1, 1)), "p1 withdraws")
@example(Play(h, 5, opening=("p5 withdraws",)))
def test_withdrawal(play):
    gone, options = set(), play.start().options
    for step in play:
        before, action, after, events = step
        if isinstance(action, Withdrawal):
            seat, held = action.seat, carried(before)[action.seat]
            gone.add(seat)
            lost = [h.FlowersLost(seat, held, "withdrawal")] * bool(held)
            assert list(events[: 1 + len(lost)]) == [h.Withdrew(seat), *lost]
            assert (banked(after), after.step) == (banked(before), before.step + 1)
            alone = len(gone) == before.players - 1
            trapped = {event.seat for event in step.of(h.HamsterTrapped)}
            others = [other for other in playing(before) if other not in gone | trapped]
            assert round_goes_on(step) == (bool(others) and not alone)
            assert not alone or after.to_move is None
            if round_goes_on(step):
                status = "sitting_out" if seat in playing(before) else statuses(before)[seat]
                assert (playing(after), statuses(after)[seat]) == (others, status)
                assert all(after.hamsters[other] == before.hamsters[other] for other in others)
                assert (after.pond, flowers(after)) == (before.pond, flowers(before))
                victims = [s for s in others if carried(before)[s] and s != before.to_move]
                lapses = before.phase == "steal" and not victims and seat != before.to_move
                assert bool(step.of(h.ChoiceLapsed)) == lapses
                turn = (before.to_move, "turn" if lapses else before.phase, before.moves_left)
                may_leave = on_edge(mover(before).pad, before) and not options.leaving_is_a_move
                if seat == before.to_move or (lapses and not (before.moves_left or may_leave)):
                    waiting = min(others, key=lambda s: (s - before.to_move - 1) % before.players)
                    turn = (waiting, "turn", options.moves_per_turn)
                assert (after.to_move, after.phase, after.moves_left) == turn
        assert after.withdrawn == tuple(sorted(gone))
        assert gone.isdisjoint([after.to_move, *playing(after)])
        assert not any(carried(after)[seat] for seat in gone)
        assert after.pond_size == before.pond_size
        if gone:
            assert free_to_withdraw(h, after) == staying(after) * (after.to_move is not None)
        for event in step.of(h.TieBreakStarted):
            assert list(event.leaders) == leaders(after)
            assert len(event.leaders) > 1
        if outcome := h.outcome(after):
            assert events[-1] == h.GameEnded(outcome)
            assert (list(outcome.scores), list(outcome.winners)) == (banked(after), leaders(after))
            limited = options.tie_break == "shared" or options.tie_break_limit
            assert len(outcome.winners) == 1 or limited
