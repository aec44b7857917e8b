"""What a match has come to so far: its moves, its rounds and its standings. All of it is public."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hippo_rules import AnyMatch, Played, hamsters, hopp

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
            "text": " ".join(_sentences(stage, move, move.step <= outlined)),
            "ranking": round_summary(stage, move.step),
        }
        for move in match.moves
    ]


def _sentences(stage: "Stage", move: Played, in_outline: bool) -> Iterator[str]:
    name = stage.names([move.seat])
    if isinstance(move.action, hamsters.EndTurn):  # It has no event of its own.
        yield stage.say("ended-turn", name=name)
    for event in stage.match.events_at(move.step):
        match event:
            case hopp.TurnStarted() | hamsters.TurnStarted():
                pass
            case hopp.CardRevealed() if in_outline:
                yield stage.say("turned-up", name=name)
            case hopp.PointsScored(points=points) if in_outline:
                yield stage.say("scored", name=name, points=points)
            case hopp.CardsTurnedBack() if in_outline:
                yield stage.say("turned-back")
            case hopp.BirdHopped() | hopp.PointsCapped() if in_outline:
                pass  # A hop's length is a card's value.
            case _:
                yield stage.describe(event)


def round_summary(stage: "Stage", step: int) -> list[dict] | None:
    """Give the standings after the round of Hamsters that `step` ended, if it did."""
    match = stage.match
    if not _happened(match, hamsters.RoundEnded, step):
        return None
    start, end = (
        match.undo(match.step - at, keep_secrets=False)  # Only their scores are shown.
        for at in (_latest(match, hamsters.RoundEnded, step - 1), step)
    )
    return rows(stage, end, start.view(None).scores)


def rows(stage: "Stage", match: AnyMatch, earlier_scores: tuple[int, ...] = ()) -> list[dict]:
    """List the players by their places."""
    scores, places = match.view(None).scores, match.places
    return [
        {
            "place": places[seat],
            "name": match.names[seat],
            "remark": stage.say("has-left") if seat in match.withdrawn else "",
            "gain": scores[seat] - earlier_scores[seat] if earlier_scores else None,
            "score": scores[seat],
        }
        for seat in sorted(range(len(places)), key=places.__getitem__)
    ]


def _happened(match: AnyMatch, kind: type, step: int) -> bool:
    return any(isinstance(event, kind) for event in match.events_at(step))


def _latest(match: AnyMatch, kind: type, until: int) -> int:
    """Find the latest step with an event of this kind, or else step 0."""
    return next((step for step in range(until, 0, -1) if _happened(match, kind, step)), 0)
