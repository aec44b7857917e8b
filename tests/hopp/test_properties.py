"""A property for each rule of Hippo Hopp, over whole random games with drawn house rules.

Each states its rule from the states before and after an action, and calls no rule function.
A property's explicit examples are enough to expose each planted fault of its rule.
"""

from collections import Counter

import attrs

from hippo_rules import Outcome, Withdrawal, hopp
from tests.boards import circle
from tests.playing import free_to_withdraw, play_from, whole_games

games = whole_games(hopp)


def hops(play):
    """Yield each hop with the slots that it touches, and those that are face up meanwhile."""
    for step in play:
        if not isinstance(step.action, hopp.Reveal | hopp.ReusePenalty):
            continue
        before, action = step.before, step.action
        up = {slot for slot, is_up in enumerate(before.face_up) if is_up}
        if isinstance(action, hopp.Reveal):
            up.add(action.slot)
        distance = before.circle[action.slot] if isinstance(action, hopp.Reveal) else action.value
        path = [(before.bird + n) % len(before.circle) for n in range(1, distance + 1)]
        yield step, path, up


def next_to_move(seat, state):
    seats = [(seat + later) % state.players for later in range(1, state.players)]
    return next(seat for seat in seats if seat not in state.withdrawn)


def gain(step):
    return step.after.points[step.before.to_move] - step.before.points[step.before.to_move]


@games
def test_setup(play):
    first = play.start()
    assert sorted(first.circle + first.pile) == sorted(first.options.deck)
    assert first.face_up == (True,) * first.options.circle_size
    assert first.to_move == first.options.first_seat
    for (before, _, after, _), _, _ in hops(play):
        assert after.to_move in (next_to_move(before.to_move, before), None)


@games
def test_memorise(play):
    moves = [step for step in play if not isinstance(step.action, Withdrawal)]
    for before, action, after, _ in moves[:1]:
        assert all(before.face_up)
        assert not any(after.face_up)
        assert (after.circle, after.to_move) == (before.circle, before.to_move)
        assert action == hopp.PlaceBird(after.bird)
    assert not any(isinstance(step.action, hopp.PlaceBird) for step in moves[1:])


@games
def test_reveal(play):
    for step, path, up in hops(play):
        offered = [a.slot for a in hopp.legal_actions(step.before) if isinstance(a, hopp.Reveal)]
        assert offered == [slot for slot, is_up in enumerate(step.before.face_up) if not is_up]
        assert step.after.bird == path[-1]
        if path[-1] not in up:
            assert {slot for slot, is_up in enumerate(step.after.face_up) if is_up} == up


@games
@play_from(circle("^1 [1] [1] [1] [1] [1]", penalties=((2,), (6,))), "reuse p2 6")
def test_penalty_reuse(play):
    for step, _, _ in hops(play):
        before, action, after, _ = step
        assert {a for a in hopp.legal_actions(before) if isinstance(a, hopp.ReusePenalty)} == {
            hopp.ReusePenalty(owner, value)
            for owner, held in enumerate(before.penalties)
            for value in held
            if owner != before.to_move
        }
        for value in before.penalties[before.to_move]:
            assert hopp.explain(before, hopp.ReusePenalty(before.to_move, value))
        if isinstance(action, hopp.ReusePenalty):
            kept = after.penalties[action.owner]
            assert sorted((*kept, action.value)) == list(before.penalties[action.owner])
            assert Counter(after.discarded) == Counter((*before.discarded, action.value))
            assert gain(step) <= before.options.reuse_cap


@games
def test_passing_points(play):
    for step, path, up in hops(play):
        if path[-1] not in up:
            passed = len(up.intersection(path))
            cap = passed if isinstance(step.action, hopp.Reveal) else step.before.options.reuse_cap
            assert gain(step) == min(passed, cap)
        assert sum(step.after.points) == sum(step.before.points) + gain(step)


@games
@play_from(circle("^1 3 1 [4]"), "reveal b")
def test_bird_landing(play):
    for step, path, up in hops(play):
        seat, caught = step.before.to_move, path[-1] in up
        taken = Counter(step.after.penalties[seat]) - Counter(step.before.penalties[seat])
        assert list(taken.elements()) == [step.before.circle[path[-1]]] * caught
        assert not (caught and gain(step))


@games
@play_from(circle("^1 3 [4] [4] [5]"), "reveal b")
def test_flip_back(play):
    for (before, _, after, _), path, up in hops(play):
        if path[-1] in up:
            higher = {slot for slot in up if before.circle[slot] > before.circle[path[-1]]}
            assert {slot for slot, is_up in enumerate(after.face_up) if is_up} == higher


@games
def test_refill(play):
    for (before, _, after, _), path, up in hops(play):
        if path[-1] in up and before.pile:
            assert (after.circle[after.bird], *after.pile) == before.pile
            assert hopp.view(after, before.to_move, recall=True).circle[after.bird] is None
        elif path[-1] not in up:
            assert (after.circle, after.pile) == (before.circle, before.pile)


@games
def test_game_end(play):
    catches = 0
    for step, path, up in hops(play):
        catches += path[-1] in up
        assert (step.after.to_move is None) == (catches == len(play.start().pile) + 1)


@games
def test_scoring(play):
    assert all(hopp.outcome(step.before) is None for step in play)
    last = list(play)[-1].after
    if last.to_move is None:
        cost = last.options.penalty_cost
        scores = [last.points[s] - cost * len(last.penalties[s]) for s in range(last.players)]
        staying = {seat: score for seat, score in enumerate(scores) if seat not in last.withdrawn}
        winners = [seat for seat, score in staying.items() if score == max(staying.values())]
        assert hopp.outcome(last) == Outcome(scores, winners)


@games
@play_from(circle("^1", penalties=((), (4,), ()), points=(0, 99, 0)), "p2 withdraws", "reuse p2 4")
@play_from(circle("^1", penalties=((),) * 4), "p2 withdraws", "p1 withdraws", "p4 withdraws")
@play_from(circle("^1", penalties=((),) * 3, points=(0, 1, 99)), "p3 withdraws", "p2 withdraws")
def test_withdrawal(play):
    gone = set()
    for before, action, after, events in play:
        if isinstance(action, Withdrawal):
            gone.add(action.seat)
            mover, told = before.to_move, []
            if len(gone) == before.players - 1:
                mover, told = None, [hopp.GameEnded]
            elif mover in gone:
                mover, told = next_to_move(mover, after), [hopp.TurnStarted]
            changes = {"withdrawn": tuple(sorted(gone)), "to_move": mover, "step": before.step + 1}
            assert attrs.asdict(after) == attrs.asdict(before) | changes
            assert (events[0], list(map(type, events[1:]))) == (hopp.Withdrew(action.seat), told)
        staying = [seat for seat in range(after.players) if seat not in gone]
        assert set(after.withdrawn) == gone
        assert after.to_move not in gone
        if outcome := hopp.outcome(after):
            best = max(outcome.scores[seat] for seat in staying)
            assert list(outcome.winners) == [s for s in staying if outcome.scores[s] == best]
            assert events[-1] == hopp.GameEnded(outcome)
        else:
            left = {
                hopp.ReusePenalty(seat, card) for seat in gone for card in after.penalties[seat]
            }
            assert left <= set(hopp.legal_actions(after))
        if gone:
            assert free_to_withdraw(hopp, after) == staying * (after.to_move is not None)
