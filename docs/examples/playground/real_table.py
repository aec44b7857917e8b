"""Keep score for real cards: ask which one turned up, mend a slip, and follow another box."""

from collections import Counter
from contextlib import suppress
from typing import Any

import attrs
from scenes import Stage

from hippo_rules import AnyMatch, IllegalAction, Withdrawal, hamsters, hopp

SECRET = " = ?"  # In the place of a name, for a peek that stays unnamed.


def which_card(stage: Stage, earlier: AnyMatch, action: Any, command: str = "") -> dict | None:
    """Ask what a legal action of `earlier` turns up. Each answer starts with `command`."""
    game, own = earlier.game, earlier.view(earlier.to_move, recall=True)
    if not (own.physical and action in own.legal_actions and game.possible_names(own, action)):
        return None
    # The whole table may read the answers, so they rest on nobody's peeks.
    names = game.possible_names(earlier.view(None, recall=True), action)
    answers, note = _answers(stage, f"{command}{action}", names), stage.say("other-deck")
    if isinstance(action, hamsters.Peek):
        secret = {"label": stage.say("keep-secret"), "action": f"{command}{action}{SECRET}"}
        answers, note = [secret, *answers], stage.say("about-secret")
    kinds = set(earlier.options.deck) if game is hopp else set(hamsters.Tile)
    if used_up := sorted(kinds - {*names, hamsters.Tile.HIPPO}):
        others = _answers(stage, f"box {command}{action}", used_up)
        answers.append({"label": stage.say("another"), "answers": others})
    label = stage.say(f"which.{game.INFO.name}", place=str(action).split()[1])
    return {"label": label, "answers": answers, "note": note}


def what_was_wrong(stage: Stage, step: int) -> dict:
    """Ask for the right card of an earlier move, or for its right place."""
    match, command = stage.match, f"mend {step} "
    earlier = match.undo(match.step - step + 1)
    action = match.game.parse_action(str(match.actions[step - 1]).partition("=")[0])
    places = [
        {"label": stage.describe(other), "action": f"{command}{other}"}
        for other in earlier.view(earlier.to_move).legal_actions
        if type(other) is type(action) and other != action
    ]
    elsewhere = {"label": stage.say("other-move"), "answers": places}
    if question := which_card(stage, earlier, action, command):
        return question | {"answers": question["answers"] + [elsewhere] * bool(places)}
    named = isinstance(action, hopp.Reveal | hamsters.Move)
    return elsewhere | {"note": stage.say("named-before") if named else ""}


def mended(match: AnyMatch, corrections: dict[int, str]) -> tuple[AnyMatch, IllegalAction | None]:
    """Play the moves again with these corrections. Stop at the first refusal, and give it too."""
    first = min(corrections)
    so_far = match.undo(match.step - first + 1)
    try:
        so_far = match.undo(match.step - first).amend(first, corrections[first])
        for move, action in zip(match.moves[first:], match.actions[first:], strict=True):
            if isinstance(action, Withdrawal):
                so_far = so_far.withdraw(move.seat)
            elif isinstance(action, hamsters.Peek) and match.game.explain(so_far.state, action):
                so_far = so_far.play(move.seat, move.action)  # To refuse its name would betray it.
            else:
                so_far = so_far.play(move.seat, corrections.get(move.step, action))
    except IllegalAction as error:
        return so_far, error
    return so_far, None


def with_another(stage: Stage, name: str) -> tuple[AnyMatch, str]:
    """Put one more of a card into the deck, and keep all that was played. Say what changed."""
    match = stage.match
    deck: Any = Counter(match.options.deck)
    if match.game is hamsters:
        deck[tile := hamsters.Tile(name)] += 1
        told = stage.say("adjusted.hamsters", card=stage.tile_name(tile))
    else:
        # The number of cards decides when Hopp ends, so one that has not turned up makes way.
        # Should that one be in the box after all, it comes back in the same way.
        view = match.view(None, recall=True)
        seen = [*view.circle, *view.discarded, *(card for held in view.penalties for card in held)]
        [(spare, _)] = (deck - Counter(seen)).most_common(1)
        deck = [*(deck - Counter([spare])).elements(), int(name)]
        told = stage.say("adjusted.hopp", card=name, spare=spare)
    return match.with_options(attrs.evolve(match.options, deck=deck)), told


def without_guesses(match: AnyMatch, earlier_rules: list) -> tuple[AnyMatch, list]:
    """Take back the changes of the deck, latest first, as far as no move needs them any more."""
    with suppress(IllegalAction):
        while earlier_rules:
            plain = match.with_options(earlier_rules[-1])
            if plain.actions != match.actions:  # A peek would lose its name.
                break
            match, earlier_rules = plain, earlier_rules[:-1]
    return match, earlier_rules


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
