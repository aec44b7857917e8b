"""A property for each rule of Hippo Hopp, over whole random games with drawn house rules.

Each states its rule from the states before and after an action, and calls no rule function.
"""

from collections import Counter

from hypothesis import given

from hippo_rules import Outcome, hopp
from tests.playing import whole_games

games = given(whole_games(hopp))


def hops(steps):
    """Yield each hop with the slots that it touches, and those that are face up meanwhile."""
    for step in steps[1:]:
        before, action = step.before, step.action
        up = {slot for slot, is_up in enumerate(before.face_up) if is_up}
        if isinstance(action, hopp.Reveal):
            up.add(action.slot)
        distance = before.circle[action.slot] if isinstance(action, hopp.Reveal) else action.value
        path = [(before.bird + n) % len(before.circle) for n in range(1, distance + 1)]
        yield step, path, up


def gain(step):
    return step.after.points[step.before.to_move] - step.before.points[step.before.to_move]


@games
def test_setup(steps):
    first = steps[0].before
    assert sorted(first.circle + first.pile) == sorted(first.options.deck)
    assert first.face_up == (True,) * first.options.circle_size
    movers = [step.before.to_move for step in steps]
    start = first.options.first_seat
    assert movers == [start] + [(start + turn) % first.players for turn in range(len(steps) - 1)]


@games
def test_memorise(steps):
    before, action, after, _ = steps[0]
    assert (after.circle, after.bird, after.to_move) == (before.circle, action.slot, before.to_move)
    assert not any(after.face_up)
    assert not any(isinstance(step.action, hopp.PlaceBird) for step in steps[1:])


@games
def test_reveal(steps):
    for step, path, up in hops(steps):
        offered = [a.slot for a in hopp.legal_actions(step.before) if isinstance(a, hopp.Reveal)]
        assert offered == [slot for slot, is_up in enumerate(step.before.face_up) if not is_up]
        assert step.after.bird == path[-1]
        if path[-1] not in up:
            assert {slot for slot, is_up in enumerate(step.after.face_up) if is_up} == up


@games
def test_penalty_reuse(steps):
    for step, _, _ in hops(steps):
        before, action, after, _ = step
        assert {a for a in hopp.legal_actions(before) if isinstance(a, hopp.ReusePenalty)} == {
            hopp.ReusePenalty(owner, value)
            for owner, held in enumerate(before.penalties)
            for value in held
            if owner != before.to_move
        }
        if isinstance(action, hopp.ReusePenalty):
            kept = after.penalties[action.owner]
            assert sorted((*kept, action.value)) == list(before.penalties[action.owner])
            assert Counter(after.discarded) == Counter((*before.discarded, action.value))
            assert gain(step) <= before.options.reuse_cap


@games
def test_passing_points(steps):
    for step, path, up in hops(steps):
        if path[-1] not in up:
            passed = len(up.intersection(path))
            cap = passed if isinstance(step.action, hopp.Reveal) else step.before.options.reuse_cap
            assert gain(step) == min(passed, cap)
        assert sum(step.after.points) == sum(step.before.points) + gain(step)


@games
def test_bird_landing(steps):
    for step, path, up in hops(steps):
        seat, caught = step.before.to_move, path[-1] in up
        taken = Counter(step.after.penalties[seat]) - Counter(step.before.penalties[seat])
        assert list(taken.elements()) == [step.before.circle[path[-1]]] * caught
        assert not (caught and gain(step))


@games
def test_flip_back(steps):
    for (before, _, after, _), path, up in hops(steps):
        if path[-1] in up:
            higher = {slot for slot in up if before.circle[slot] > before.circle[path[-1]]}
            assert {slot for slot, is_up in enumerate(after.face_up) if is_up} == higher


@games
def test_refill(steps):
    for (before, _, after, _), path, up in hops(steps):
        if path[-1] in up and before.pile:
            assert (after.circle[after.bird], *after.pile) == before.pile
            assert hopp.view(after, before.to_move, recall=True).circle[after.bird] is None
        elif path[-1] not in up:
            assert (after.circle, after.pile) == (before.circle, before.pile)


@games
def test_game_end(steps):
    catches = 0
    for step, path, up in hops(steps):
        catches += path[-1] in up
        assert (step.after.to_move is None) == (catches == len(steps[0].before.pile) + 1)


@games
def test_scoring(steps):
    assert all(hopp.outcome(step.before) is None for step in steps)
    last = steps[-1].after
    if last.to_move is None:
        cost = last.options.penalty_cost
        scores = [last.points[s] - cost * len(last.penalties[s]) for s in range(last.players)]
        winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
        assert hopp.outcome(last) == Outcome(scores, winners)
