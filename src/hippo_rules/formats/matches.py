"""A match as it is stored in JSON, and back."""

from typing import Any

from hippo_rules.core.errors import InvalidFormat, InvalidSetup, located
from hippo_rules.core.shapes import keywords
from hippo_rules.match.matches import AnyMatch, replayed
from hippo_rules.match.setups import Setup
from hippo_rules.plaindata.reading import read
from hippo_rules.plaindata.stored import StoredMatch
from hippo_rules.registry import find_game


def stored(match: AnyMatch) -> StoredMatch:
    """Give a match's set-up, and its actions in notation."""
    return StoredMatch(actions=tuple(map(str, match.actions)), **keywords(match._setup))


def restored(match: StoredMatch) -> AnyMatch:
    """Replay a stored match, or raise `InvalidFormat`."""
    try:
        moves = [(f"actions[{at}]", text) for at, text in enumerate(match.actions)]
        return replayed(_setup(match), moves)
    except (InvalidSetup, ValueError, TypeError) as error:  # A third game may use validators.
        raise InvalidFormat(str(error)) from error


def _setup(match: StoredMatch) -> Setup:
    info = find_game(match.game).INFO
    options = _part(match.options, "options", info.options)
    if match.position is not None:
        position = _part(match.position, "position", info.state)
        if match.deal is not None or options != position.options:
            raise InvalidFormat("position: expected the match's own options, and no deal beside it")
        return Setup.of_position(position, match.names, match.id)
    deal = {} if match.deal is None else keywords(_part(match.deal, "deal", info.deal))
    seed = match.id if deal.get("physical") else match.seed
    return Setup.checked(info.name, match.names, seed, options, deal)


def _part(data: object, field: str, kind: type | None) -> Any:
    with located(field):
        if kind is None:
            raise InvalidFormat("this game has no arranged deals")
        return read(data, (kind,))
