"""What a match has come to so far: its moves, its rounds and its ranking. All of it is public."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hippo_rules import AnyMatch, hamsters, hopp

if TYPE_CHECKING:
    from scenes import Stage


def moves(stage: "Stage") -> list[dict]:
    """Tell each move from its events. Move 1 comes first."""
    match = stage.match
    # Memory is the game in Hopp, so the moves up to the latest flip-back are told only in outline.
    from_memory = not (match.physical or match.outcome)
    outlined = _latest(match, hopp.CardsTurnedBack, match.step) if from_memory else 0
    return [
        {
            "text": " ".join(_sentences(stage, step, action, step <= outlined)),
            "ranking": round_ranking(stage, step),
        }
        for step, action in enumerate(match.actions, 1)
    ]


def _sentences(stage: "Stage", step: int, action: Any, in_outline: bool) -> Iterator[str]:
    if isinstance(action, hamsters.EndTurn):  # It has no event of its own.
        yield stage.say("ended-turn", name=stage.names([stage.match.state_at(step - 1).to_move]))
    for event in stage.match.events_at(step):
        match event:
            case hopp.TurnStarted() | hamsters.TurnStarted():
                pass
            case hopp.CardRevealed(seat=seat) if in_outline:
                yield stage.say("turned-up", name=stage.names([seat]))
            case hopp.PointsScored(seat=seat, points=points) if in_outline:
                yield stage.say("scored", name=stage.names([seat]), points=points)
            case hopp.BirdHopped() | hopp.PointsCapped() | hopp.CardsTurnedBack() if in_outline:
                pass  # A hop's length is a card's value.
            case _:
                yield stage.describe(event)


def round_ranking(stage: "Stage", step: int) -> list[dict] | None:
    """Sum up the round of Hamsters that `step` ended, if another follows."""
    if not _happened(stage.match, hamsters.RoundDealt, step):
        return None
    before = stage.view_at(_latest(stage.match, hamsters.RoundDealt, step - 1))
    return ranking(stage, stage.view_at(step), before.scores)


def ranking(stage: "Stage", view: Any, earlier_scores: tuple[int, ...] = ()) -> list[dict]:
    """List the players, best first. Those who have given up come last, and have no rank."""
    scores, gone = view.scores, (*view.resigned, *view.withdrawn)
    rivals = [score for seat, score in enumerate(scores) if seat not in gone]
    return [
        {
            "rank": None if seat in gone else 1 + sum(score > scores[seat] for score in rivals),
            "name": stage.names([seat]),
            "gain": scores[seat] - earlier_scores[seat] if earlier_scores else None,
            "score": scores[seat],
        }
        for seat in sorted(range(len(scores)), key=lambda seat: (seat in gone, -scores[seat]))
    ]


def _happened(match: AnyMatch, kind: type, step: int) -> bool:
    return any(isinstance(event, kind) for event in match.events_at(step))


def _latest(match: AnyMatch, kind: type, until: int) -> int:
    """Find the latest step with an event of this kind, or else step 0."""
    return next((step for step in range(until, 0, -1) if _happened(match, kind, step)), 0)
