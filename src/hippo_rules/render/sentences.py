"""Words for each event, action, tile, refusal and rule."""

import re
from collections.abc import Sequence
from typing import Any

import attrs

from hippo_rules import hamsters, hopp
from hippo_rules.core.errors import InvalidFormat, mismatch, printable
from hippo_rules.core.game import GameInfo, Withdrawal
from hippo_rules.core.notation import letter
from hippo_rules.core.refusals import SEAT_DETAILS, Violation
from hippo_rules.core.results import Outcome
from hippo_rules.core.rule import Rule
from hippo_rules.render.captions import tile_name
from hippo_rules.render.wording import Detail, Wording, encoding_of

_Action = hopp.Action | hamsters.Action
_Happening = hopp.Event | hamsters.Event | _Action | Withdrawal


def describe(
    event_or_violation: hopp.Event
    | hamsters.Event
    | Withdrawal
    | hopp.Action
    | hamsters.Action
    | hamsters.Tile
    | Violation
    | Rule
    | GameInfo[Any, Any, Any, Any, Any],
    names: Sequence[str] | None = None,
    lang: str = "en",
    *,
    ascii_only: bool = False,
) -> str:
    """Tell what happened, why an action was refused, or what the rules say, in plain text.

    An event, a violation or a match's `Withdrawal` takes one line. A game's action gives a button's
    label, and a tile its name, a colon and its effect. A rule gives its title, and then a line for
    each of its `statements`. A game's `INFO` gives how to play: a title, the story, and a line for
    each step. Rules and steps describe the game without house rules.

    A violation or a rule of your own game keeps its English. That game's `INFO` gives its title
    and all its statements.

    Args:
        event_or_violation: An event, action or tile of either game, or any `Withdrawal`,
            `Violation`, `Rule` or `GameInfo`.
        names: The players' names, by seat. A seat without one gets a name like `Player 1`.
        lang: One of `LANGUAGES`, or a tag such as `de-DE` or `fr_FR.UTF-8`.
        ascii_only: Respell the sentence for a terminal without Unicode.

    Raises:
        InvalidFormat: If it is given anything else to describe.
        InvalidSetup: If `names`, `lang` or `ascii_only` cannot be used.
    """
    event, words = event_or_violation, Wording(names, lang, encoding_of(ascii_only))
    if isinstance(event, Violation):
        return _refusal(event, words)
    if isinstance(event, Rule):
        return _rule(event, words)
    if isinstance(event, GameInfo):
        return _how_to_play(event, words)
    if isinstance(event, hamsters.Tile):
        return words.say(f"hamsters.effects.{event}", tile=tile_name(event, words))
    if not isinstance(event, _Happening) or _key(event) not in words.phrasebook.entries:
        expected = "a Violation, or an event, action, tile or rule of hopp or hamsters"
        raise InvalidFormat(mismatch("event_or_violation", expected, event))
    details: dict[str, Detail] = {}
    for field, value in attrs.asdict(event, recurse=False).items():
        details |= _details(field, value, words)
    return words.say(_key(event), **details)


def _key(event: _Happening) -> str:
    if isinstance(event, Withdrawal):
        return "match.actions.Withdrawal"
    if isinstance(event, _Action):  # A peek's tile is a secret, so no label names a card.
        return f"{event.game}.actions.{type(event).__name__}"
    key = f"{event.game}.events.{type(event).__name__}"
    match event:
        case hamsters.HamsterMoved():
            return f"{key}.{event.rule.removeprefix('hamsters.')}"
        case hamsters.FlowersLost(cause=cause) | hamsters.RoundEnded(cause=cause):
            return f"{key}.{cause}"
        case hamsters.ChoiceOffered(tile=tile) | hamsters.ChoiceLapsed(tile=tile):
            return f"{key}.{tile}"
        case hamsters.PadPeeked(cost=cost):
            return f"{key}.{'paid' if cost else 'free'}"
        case hamsters.HamsterTrapped(pad=pad):
            return f"{key}.{'pond' if pad else 'shore'}"
    return key


def _details(field: str, value: Any, words: Wording) -> dict[str, Detail]:
    """Turn one field of an event into what a sentence can mention."""
    if isinstance(value, Outcome):
        winners = [words.name(seat) for seat in value.winners]
        best = max((value.scores[seat] for seat in value.winners), default=0)
        return {"winners": winners, "score": best}
    if isinstance(value, hamsters.Tile):
        return {field: words.say(f"hamsters.a_tile.{value}")}
    if field in SEAT_DETAILS:
        return {field: words.name(value)}
    match field:
        case "seats" | "leaders":
            return {field: [words.name(seat) for seat in value]}
        case "slot" | "start":
            return {field: letter(value)}
        case "slots":
            return {field: [letter(slot) for slot in value]}
        case "path":
            return {"distance": len(value), "end": [letter(slot) for slot in value[-1:]]}
    return {field: value if isinstance(value, int) else str(value)}


def _refusal(violation: Violation, words: Wording) -> str:
    seats = {
        field: seat
        for field, seat in violation.details.items()
        if field in SEAT_DETAILS and isinstance(seat, int)
    }
    details: dict[str, Detail] = {
        field: printable(value) if isinstance(value, str) else value
        for field, value in violation.details.items()
    }
    details |= {field: words.name(seat) for field, seat in seats.items()}
    for owner in (violation.rule.partition(".")[0], "match"):
        try:
            return words.say(f"{owner}.refusals.{violation.code}", **details)
        except (KeyError, ValueError):  # No such entry, or the details are not the ones it needs.
            continue

    # English is written once, in the message, which calls seat 0 "player 1".
    named = {str(seat + 1): words.name(seat) for seat in seats.values() if seat < len(words.names)}
    message = printable(violation.message)
    return words.spelled(
        re.sub(r"\b[Pp]layer (\d+)", lambda found: named.get(found[1], found[0]), message)
    )


def _rule(rule: Rule, words: Wording) -> str:
    key = rule.id.replace(".", ".rules.", 1)
    # The id alone does not tell: a variant of one of our games may reword a rule and keep its id.
    if words.lang != "en" and rule in (*hopp.INFO.rules, *hamsters.INFO.rules):
        return "\n".join(words.say(f"{key}.{part}") for part in ("title", "statements"))
    return _as_written(rule.title, [rule], words)


def _how_to_play(info: GameInfo[Any, Any, Any, Any, Any], words: Wording) -> str:
    if info in (hopp.INFO, hamsters.INFO):
        parts = ("title", "story", "steps")
        return "\n".join(words.say(f"{info.name}.how_to_play.{part}") for part in parts)
    return _as_written(info.title, info.rules, words)


def _as_written(title: str, rules: Sequence[Rule], words: Wording) -> str:
    lines = [title, *(statement.text for rule in rules for statement in rule.statements)]
    return words.spelled("\n".join(map(printable, lines)))
