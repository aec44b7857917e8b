"""The score sheet of a real table: read the names of cards, and mend a slip."""

from contextlib import suppress
from typing import Any

from hippo_rules import IllegalAction, InvalidFormat, Withdrawal, hamsters, render
from hippo_rules.cli.terminal import Terminal
from hippo_rules.core.game import AnyGame
from hippo_rules.match import AnyMatch
from hippo_rules.match.steps import parse_move
from hippo_rules.render.wording import phrasebook
from hippo_rules.storage.spelling import key


def typed_move(game: AnyGame, line: str) -> Any:
    """Read a move whose tile may be named in any of the board's languages, also in ASCII."""
    move, _, name = line.partition("=")
    for lang in render.LANGUAGES:
        plain = phrasebook(lang).respelled
        for tile in hamsters.Tile:
            if key(plain(_card_name(tile, lang))) == key(plain(name)):
                return parse_move(game, f"{move} = {tile}")
    return parse_move(game, line)


def entries(match: AnyMatch) -> list[Any]:
    """List the moves with the cards that were named, but keep what a peek showed a secret."""
    pairs = zip(match.moves, match.actions, strict=True)
    return [move.action if isinstance(full, hamsters.Peek) else full for move, full in pairs]


def lacks_card(match: Any, seat: int, action: Any) -> bool:
    """Tell whether an action shows a card at a real table that the seat has not seen named."""
    if not match.physical or seat != match.to_move or isinstance(action, Withdrawal):
        return False
    return bool(match.game.possible_names(match.view(seat, recall=True), action))


def choices(terminal: Terminal, match: Any, action: Any) -> list[str]:
    """Name the cards that an action may show. The whole table reads them, so no peek counts."""
    names = match.game.possible_names(match.view(None, recall=True), action)
    return [_card_name(name, terminal.lang) for name in names]


def ask_for_card(terminal: Terminal, match: Any, seat: int, action: Any, notes: list[str]) -> str:
    """Ask what a move shows. Give the move with that name, or else the line as it was typed."""
    move, names = f"{match.names[seat]}, {action}", ", ".join(choices(terminal, match, action))
    question = terminal.phrase("which-card", step=match.step + 1, move=move, choices=names)
    terminal.say(" ".join([question, *map(terminal.phrase, notes)]))
    answer = terminal.ask(f"{action} = ", secret=isinstance(action, hamsters.Peek))
    with suppress(InvalidFormat):
        return answer and str(typed_move(match.game, f"{action} = {answer}"))
    return answer


def amended(terminal: Terminal, match: AnyMatch, step: int, action: Any) -> AnyMatch:
    """Replace a move, and ask for each card that the sheet then lacks.

    Where a later move no longer fits, the result ends before it if the players agree, and is
    otherwise `match` itself.
    """
    before = (wrong := match.undo(match.step - step)).undo()
    mended = wrong.amend(step, _with_card(terminal, before, before.to_move or 0, action))
    for move, later in zip(match.moves[step:], match.actions[step:], strict=True):
        try:
            if isinstance(later, Withdrawal):
                mended = mended.withdraw(later.seat)
            elif isinstance(later, hamsters.Peek) and match.game.explain(mended.state, later):
                mended = mended.play(move.seat, move.action)  # To refuse its name would betray it.
            else:
                mended = mended.play(move.seat, _with_card(terminal, mended, move.seat, later))
        except IllegalAction as error:
            terminal.warn(misfit(terminal, match, move.step, error))
            terminal.tell("go-back", step=move.step)
            return mended if terminal.ask("> ").lower() == "back" else match
    return mended


def misfit(terminal: Terminal, match: AnyMatch, step: int, error: IllegalAction) -> str:
    """Say which move was refused when the match was played again, and why."""
    asked = error.violation.code == "name-needed"  # Its advice has just been declined.
    reason = "" if asked else render.describe(error.violation, match.names, terminal.lang)
    move = entries(match)[step - 1]
    return terminal.phrase("misfit", step=step, move=move, reason=reason).strip()


def _with_card(terminal: Terminal, match: Any, seat: int, action: Any) -> Any:
    asks = lacks_card(match, seat, action) and not isinstance(action, hamsters.Peek)
    while asks and (answer := ask_for_card(terminal, match, seat, action, ["no-answer"])):
        with suppress(InvalidFormat):
            if not (why := match.game.explain(match.state, move := typed_move(match.game, answer))):
                return move
            terminal.warn(render.describe(why, match.names, terminal.lang))
    return action


def _card_name(card: object, lang: str) -> str:
    return phrasebook(lang).entries.get(f"hamsters.tiles.{card}", str(card))
