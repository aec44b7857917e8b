"""The score sheet: read the names of cards, list the moves, and take back or mend a slip."""

from typing import Any

from hippo_rules import hamsters, render
from hippo_rules.cli.narration import in_public
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.game import AnyGame
from hippo_rules.core.refusals import IllegalAction
from hippo_rules.match import AnyMatch
from hippo_rules.match.moves import Leaving, parse_move
from hippo_rules.render.wording import phrasebook
from hippo_rules.serialisation.spelling import key


def card_name(card: object, lang: str) -> str:
    """Name a card or a tile as the board does."""
    return phrasebook(lang).entries.get(f"hamsters.tiles.{card}", str(card))


def typed_move(game: AnyGame, line: str) -> Any:
    """Read a move whose tile may be named in any of the board's languages, also in ASCII."""
    move, _, name = line.partition("=")
    for lang in render.LANGUAGES:
        plain = phrasebook(lang).respelled
        for tile in hamsters.Tile:
            if key(plain(card_name(tile, lang))) == key(plain(name)):
                return parse_move(game, f"{move} = {tile}")
    return parse_move(game, line)


def unnamed(game: AnyGame, action: object) -> Any:
    """Give an action without the name of its card."""
    return parse_move(game, str(action).partition("=")[0])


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
