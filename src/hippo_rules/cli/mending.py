"""Look back over a match, and take back or mend what was typed."""

from hippo_rules import render
from hippo_rules.cli.narration import in_public
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.match import AnyMatch
from hippo_rules.match.moves import Leaving


def mover(match: AnyMatch, step: int, action: object) -> int:
    """Give the seat that made the action which led to `step`."""
    return action.seat if isinstance(action, Leaving) else int(match.state_at(step - 1).to_move)


def list_history(terminal: Terminal, match: AnyMatch) -> None:
    """Print the moves with the numbers that `amend` takes."""
    for step, action in enumerate(match.actions, 1):
        terminal.show(f"{step:>3}  {match.names[mover(match, step, action)]}: {in_public(action)}")


def before_last_entry(match: AnyMatch, people: list[int]) -> AnyMatch:
    """Undo the last step that a person gave or named the card of, and the bots' steps since."""
    while True:
        earlier, action = match.undo(), match.actions[-1]
        seat = earlier.state.to_move
        played = seat in people and seat not in earlier.resigned
        if played or isinstance(action, Leaving) or (match.physical and "=" in str(action)):
            return earlier
        match = earlier


def why_refused(terminal: Terminal, match: AnyMatch, error: IllegalAction) -> str:
    """Word a refusal, with the step if it arose in playing the match again."""
    reason = render.describe(error.violation, match.names, terminal.lang)
    if error.step is None:
        return reason
    action = match.actions[error.step - 1]
    secret = in_public(action) != str(action)  # The reason could name the tile of that peek.
    return terminal.phrase("misfit", step=error.step, reason="" if secret else reason).strip()
