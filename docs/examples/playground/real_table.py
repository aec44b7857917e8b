"""Keep score for real cards: ask which one turned up, and follow a box that has other cards."""

from collections import Counter
from typing import Any

import attrs
from scenes import Stage

from hippo_rules import AnyMatch, hamsters, hopp


def which_card(stage: Stage, earlier: AnyMatch, action: Any, command: str = "") -> dict | None:
    """Ask what a legal action of `earlier` turns up. Each answer starts with `command`."""
    if not (names := _possible(earlier, action)):
        return None
    answers = _answers(stage, f"{command}{action}", names)
    if isinstance(action, hamsters.Peek):
        answers.insert(0, {"label": stage.say("keep-secret"), "action": f"{command}{action} = ?"})
    kinds = set(earlier.options.deck) if earlier.game is hopp else set(hamsters.Tile)
    if used_up := sorted(kinds - {*names, hamsters.Tile.HIPPO}):
        others = _answers(stage, f"box {command}{action}", used_up)
        answers.append({"label": stage.say("another"), "answers": others})
    label = stage.say(f"which.{earlier.game.INFO.name}", place=str(action).split()[1])
    return {"label": label, "answers": answers, "note": stage.say("other-deck")}


def unnamed(action: Any) -> Any | None:
    """Give a move without its card's name, or `None` if it has no card that could be corrected."""
    match action:
        case hopp.Reveal(slot, value) if value:
            return hopp.Reveal(slot)
        case hamsters.Move(pad, tile) if tile:
            return hamsters.Move(pad)
        case hamsters.Peek(pad):
            return hamsters.Peek(pad)
    return None


def with_another(match: AnyMatch, name: str) -> AnyMatch:
    """Put one more of a card into the deck, and keep all that was played."""
    deck: Any = Counter(match.options.deck)
    if match.game is hamsters:
        deck[hamsters.Tile(name)] += 1
    else:
        # The number of cards decides when Hopp ends, so one that has not turned up makes way.
        # Should that one be in the box after all, it comes back in the same way.
        view = match.view(None, recall=True)
        seen = [*view.circle, *view.discarded, *(card for held in view.penalties for card in held)]
        spare = [card for card, _ in (deck - Counter(seen)).most_common(1)]
        deck = [*(deck - Counter(spare)).elements(), int(name)]
    return match.with_options(attrs.evolve(match.options, deck=deck))


def _possible(match: AnyMatch, action: Any) -> tuple:
    if not match.physical or match.outcome:
        return ()
    view = match.view(match.state.to_move, recall=True)
    return match.game.possible_names(view, action) if action in view.legal_actions else ()


def _answers(stage: Stage, start: str, names: Any) -> list[dict]:
    return [
        {"action": f"{start} = {name}"}
        | (
            {"label": stage.tile_name(name), "icon": f"tile-{name}"}
            if isinstance(name, hamsters.Tile)
            else {"label": str(name)}
        )
        for name in names
    ]
