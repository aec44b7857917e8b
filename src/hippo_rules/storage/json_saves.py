"""Any public value as JSON text or as a dict, and back."""

import json
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, overload

from typing_extensions import TypeForm

from hippo_rules.core.checks import integer_in
from hippo_rules.core.errors import InvalidFormat, InvalidSetup, located, mismatch, printable
from hippo_rules.core.shapes import keywords
from hippo_rules.match.matches import AnyMatch, Match, replayed
from hippo_rules.match.setups import Setup, checked_name
from hippo_rules.registry import find_game
from hippo_rules.storage import json_reading
from hippo_rules.storage.json_converter import converter
from hippo_rules.storage.json_tags import StoredMatch, tags
from hippo_rules.storage.record_lines import names_a_game
from hippo_rules.storage.text import decoded, loadable
from hippo_rules.storage.upgrades import FORMAT

T = TypeVar("T")


def to_dict(value: object) -> dict[str, Any]:
    """Write any value of a game, an update, a frame or a match as plain data.

    Raises:
        InvalidFormat: If it is none of those, or its game is not registered.
    """
    if isinstance(value, Match):
        setup, moves = keywords(value._setup), tuple(map(str, value.actions))
        value = StoredMatch(**setup, actions=moves, notes=value._notes, forfeited=value._forfeited)
    if type(value) not in tags():
        raise InvalidFormat(mismatch("value", "one value of a registered game", value))
    return {"format": FORMAT, **converter.unstructure(value)}


def dumps(value: object, *, indent: int | None = None) -> str:
    """Write a value as JSON text: on one line, or indented by `indent` spaces a level.

    Raises:
        InvalidFormat: As `to_dict` does, or if the text would be too long to load again.
        InvalidSetup: If `indent` is not from 0 to 16.
    """
    if indent is not None:
        indent = integer_in(indent, range(17), "indent")
    return loadable(json.dumps(to_dict(value), indent=indent))


@overload
def from_dict(data: object, expect: type[T] | tuple[type[T], ...]) -> T: ...
@overload
def from_dict(data: object, expect: None = None) -> Any: ...
@overload
def from_dict(data: object, expect: TypeForm[T]) -> T: ...
@overload
def from_dict(data: object, expect: object) -> Any: ...
def from_dict(data: object, expect: object = None) -> Any:
    """Read what `to_dict` wrote, and check the game's invariants.

    Args:
        data: Plain data, as `json.loads` gives it.
        expect: The types to accept: a class, a union such as `hopp.Action`, or a tuple such as
            `INFO.actions`. Any other type is refused before its fields are read.

    Raises:
        InvalidFormat: For whatever is wrong with the data, naming the place.
        InvalidSetup: If `expect` is no class of a registered game.
    """
    value = json_reading.read(data, expected_classes(expect))
    return _restored(value) if isinstance(value, StoredMatch) else value


@overload
def loads(text: str | bytes, expect: type[T] | tuple[type[T], ...]) -> T: ...
@overload
def loads(text: str | bytes, expect: None = None) -> Any: ...
@overload
def loads(text: str | bytes, expect: TypeForm[T]) -> T: ...
@overload
def loads(text: str | bytes, expect: object) -> Any: ...
def loads(text: str | bytes, expect: object = None) -> Any:
    """Read JSON or a record, as text or UTF-8. `expect` and errors are as in `from_dict`."""
    allowed, content = expected_classes(expect), decoded(text)
    if not content.strip():
        raise InvalidFormat("it is empty")
    if not _is_record(content):
        return from_dict(json_reading.parse_json(content), expect)
    if allowed and StoredMatch not in allowed:
        raise InvalidFormat(mismatch("input", "JSON", content))
    return Match.from_record(content)


def _is_record(text: str) -> bool:
    """Tell a record from JSON. One whose line `game` is misspelt still gets a record's error."""
    if "\n" not in (text := text.strip()):
        return False
    return names_a_game(text) or not (text.startswith(("{", "[")) or '"type"' in text)


def expected_classes(expect: object) -> tuple[type, ...]:
    """List the classes that an `expect` argument allows. `None` gives none, which means any."""
    if expect is None:
        return ()
    parts = get_args(expect) if isinstance(expect, UnionType) else expect
    kinds = [get_origin(part) or part for part in (parts if type(parts) is tuple else [parts])]
    allowed: tuple[Any, ...] = tuple(StoredMatch if kind is Match else kind for kind in kinds)
    if not (allowed and all(isinstance(kind, type) and kind in tags() for kind in allowed)):
        expected = "a class of a registered game, or a union or tuple of them"
        raise InvalidSetup(mismatch("expect", expected, expect))
    return allowed


def _restored(stored: StoredMatch) -> AnyMatch:
    """Replay a stored match, or raise `InvalidFormat`."""
    try:
        match = replayed(_setup(stored), stored.actions, stored.notes, stored.forfeited)
    except (ValueError, TypeError) as error:  # A third game may use validators.
        raise InvalidFormat(str(error)) from error
    if stored.notes:  # They are written into a record as they are, where they must stay notes.
        with located("notes"):
            record = match.to_record()
            if printable(flat := record.replace("\n", "")) != flat or loads(record) != match:
                raise InvalidFormat("one of them would not be a note in a record")
    return match


def _setup(match: StoredMatch) -> Setup:
    info = find_game(match.game).INFO
    options = _part(match.options, "options", info.options)
    names = [checked_name(name, ("names", seat)) for seat, name in enumerate(match.names)]
    if match.position is not None:
        position = _part(match.position, "position", info.state)
        if match.deal is not None or options != position.options:
            raise InvalidFormat("position: expected the match's own options, and no deal beside it")
        return Setup.of_position(position, names, info.name, match.id)
    deal = {} if match.deal is None else keywords(_part(match.deal, "deal", info.deal))
    seed = match.id if deal.get("physical") else match.seed
    return Setup.checked(info.name, names, seed, options, deal)


def _part(data: object, field: str, kind: type | None) -> Any:
    with located(field):
        if kind is None:
            raise InvalidFormat("this game has no arranged deals")
        return json_reading.read(data, (kind,))
