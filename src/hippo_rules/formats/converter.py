"""A cattrs converter that takes exactly what it writes.

By default cattrs turns `True`, `1.5` and `"3"` into integers, and a string into a tuple.
"""

import enum
import operator
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Literal, Union, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from hippo_rules.core.checks import Seed, conform
from hippo_rules.core.errors import InvalidFormat, quote, unknown_key
from hippo_rules.formats.tags import classes, member_type, tags
from hippo_rules.match import Match
from hippo_rules.match.matches import AnyMatch, replayed
from hippo_rules.match.setups import Setup
from hippo_rules.registry import GAMES, find_game
from hippo_rules.settings import keywords, types_of
from hippo_rules.text import check_format

_Reader = Callable[[Any, Any], Any]
_Writer = Callable[[Any], Any]

_origin: Callable[[Any], Any] = get_origin

_UNIONS = (Union, types.UnionType)
_JSON_NAMES = {int: "an integer", bool: "true or false", str: "a string"}
_JSON_NAMES |= {list: "a list", dict: "an object"}

converter = cattrs.Converter(
    forbid_extra_keys=True,
    use_alias=True,
    unstruct_collection_overrides={tuple: list, frozenset: list},
)


def _exactly(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        raise InvalidFormat(f"expected {_JSON_NAMES[kind]}, got {quote(data)}")
    return data


def _read_plain(data: Any, kind: Any) -> Any:
    if type(data) is kind:
        return data
    # A string enum is a `str` to cattrs, which tries the hooks for classes before all others.
    return _choice_reader(kind)(data, kind) if is_choice(kind) else _exactly(data, kind)


def class_of(data: Any, allowed: tuple[type, ...] = ()) -> type:
    """Find the class that an object's `type` names, among `allowed` or else among all."""
    if "format" in _exactly(data, dict):
        check_format(data["format"])
    tag = data.get("type")
    kind = classes().get(tag) if isinstance(tag, str) else None
    if kind is None or (allowed and not issubclass(kind, allowed)):
        names = [name for known, name in tags().items() if issubclass(known, allowed)]
        expected = " or ".join(names) or "a type such as hopp.State, of a registered game"
        raise InvalidFormat(f"type: expected {expected}, got {quote(tag)}")
    return kind


def _body(data: Any, kind: type, fields: Mapping[str, Any]) -> dict[str, Any]:
    """Check an object's tag and keys, and return its fields."""
    class_of(data, (kind,))
    envelope = ("format", "type", "rule") if hasattr(kind, "reveals") else ("format", "type")
    for key in data:
        if key not in fields and key not in envelope:
            raise InvalidFormat(unknown_key(key, [*fields, *envelope]))
    # A default would quietly stand in for what a damaged save lost. Only options may be partial.
    missing = [key for key in fields if key not in data]
    if missing and all(kind is not game.INFO.options for game in GAMES.values()):
        raise InvalidFormat(f"the key {missing[0]!r} is missing")
    return {key: value for key, value in data.items() if key in fields}


def _is_tagged(kind: Any) -> bool:
    return isinstance(kind, type) and attrs.has(kind) and not member_type(kind)


def _value_reader(kind: type) -> _Reader:
    fields = types_of(kind)
    read_fields: _Reader = make_dict_structure_fn(kind, converter)

    def read(data: Any, _: Any) -> Any:
        value = read_fields(_body(data, kind, fields), kind)
        if "rule" in data and data["rule"] != value.rule:
            raise InvalidFormat(f"rule: expected {value.rule}, got {quote(data['rule'])}")
        return value

    return read


def _value_writer(kind: type) -> _Writer:
    tag = tags()[kind]
    write_fields: _Writer = make_dict_unstructure_fn(attrs.resolve_types(kind), converter)
    if hasattr(kind, "reveals"):  # An event: clients get its rule without a table of their own.
        return lambda event: {"type": tag, "rule": event.rule, **write_fields(event)}
    return lambda value: {"type": tag, **write_fields(value)}


def _is_union(kind: Any) -> bool:
    """Tell whether there is a choice of types beyond `X | None`, which cattrs reads well."""
    members = set(get_args(kind)) - {types.NoneType} if _origin(kind) in _UNIONS else ()
    return len(members) > 1


def _read_union(data: Any, union: Any) -> Any:
    members = tuple(member for member in get_args(union) if member is not types.NoneType)
    if data is None and types.NoneType in get_args(union):
        return None
    if all(map(_is_tagged, members)):
        return converter.structure(data, class_of(data, members))
    return _exactly(data, type(data) if type(data) in members else members[0])


def is_choice(kind: Any) -> bool:
    """Tell whether a type is an enum or a `Literal`."""
    return get_origin(kind) is Literal or isinstance(kind, enum.EnumType)


def choices(kind: Any) -> dict[Any, Any]:
    """Map what JSON holds for each member of an enum or a `Literal` to that member."""
    return {getattr(member, "value", member): member for member in get_args(kind) or kind}


@cache
def _choice_reader(kind: Any) -> _Reader:
    members = choices(kind)
    kinds = {type(written) for written in members}

    def read(data: Any, _: Any) -> Any:
        if type(data) in kinds and data in members:
            return members[data]
        raise InvalidFormat(f"expected one of {', '.join(map(str, members))}, got {quote(data)}")

    return read


def _read_items(items: Iterable[tuple[Any, Any]], kind: Any) -> Iterator[Any]:
    """Read pairs of a place and its data, up to the first fault: cattrs would gather them all."""
    read = converter.get_structure_hook(kind)
    for place, item in items:
        try:
            yield read(item, kind)
        except Exception as error:
            error.add_note(cattrs.IterableValidationNote("item", place, kind))
            raise cattrs.IterableValidationError("items", [error], kind) from None


def _read_tuple(data: Any, kind: Any) -> tuple[Any, ...]:
    return tuple(_read_items(enumerate(_exactly(data, list)), get_args(kind)[0]))


def _read_mapping(data: Any, kind: Any) -> dict[Any, Any]:
    key_type, value_type = get_args(kind)
    keys = _read_items(((key, key) for key in _exactly(data, dict)), key_type)
    return dict(zip(keys, _read_items(data.items(), value_type), strict=True))


def _read_seed(data: Any, _: Any) -> int:
    if not (type(data) is str and data.isascii() and data.isdigit() and len(data) <= 78):
        raise InvalidFormat(f"expected a seed as a string of digits, got {quote(data)}")
    seed: int = conform(int(data), Seed, "seed")
    return seed


def _read_set(data: Any, kind: Any) -> Any:
    return kind(_read_items(enumerate(_exactly(data, list)), member_type(kind)))


def _write_match(match: AnyMatch) -> dict[str, Any]:
    setup = match._setup
    return {
        "type": "Match",
        "game": setup.game,
        "names": list(setup.names),
        "seed": str(setup.seed),
        "options": converter.unstructure(setup.options),
        "deal": converter.unstructure(setup.deal),
        "actions": [str(action) for action in match.actions],
    }


@attrs.frozen
class StoredMatch:
    """The fields of a match in JSON. Its game says what `options` and `deal` hold."""

    game: str
    names: tuple[str, ...]
    seed: Seed
    options: Any
    deal: Any
    actions: tuple[str, ...]


@cache
def _stored_match_reader() -> _Reader:
    # Made on first use, when the hooks for its fields are in place.
    return make_dict_structure_fn(StoredMatch, converter)


def _read_match(data: Any, _: Any) -> AnyMatch:
    stored = _stored_match_reader()(_body(data, Match, types_of(StoredMatch)), StoredMatch)
    info = find_game(stored.game).INFO
    options = converter.structure(stored.options, info.options)
    deal: Any = None
    if stored.deal is not None:
        if info.deal is None:
            raise InvalidFormat(f"deal: {info.name} has no arranged deals")
        deal = converter.structure(stored.deal, info.deal)
    setup = Setup.checked(info.name, stored.names, stored.seed, options, keywords(deal))
    return replayed(setup, ((f"actions[{at}]", text) for at, text in enumerate(stored.actions)))


_kind: type
for _kind in (int, bool, str):
    converter.register_structure_hook(_kind, _read_plain)
for _kind in (enum.StrEnum, enum.IntEnum):
    converter.register_unstructure_hook(_kind, operator.attrgetter("value"))
converter.register_structure_hook_func(_is_union, _read_union)
converter.register_structure_hook_factory(is_choice, _choice_reader)
converter.register_structure_hook_func(
    lambda kind: _origin(kind) is tuple and ... in get_args(kind), _read_tuple
)
converter.register_structure_hook_func(lambda kind: _origin(kind) is Mapping, _read_mapping)

# JavaScript would round a seed that was written as a number.
converter.register_structure_hook_func(lambda kind: kind == Seed, _read_seed)
converter.register_unstructure_hook_func(lambda kind: kind == Seed, str)

converter.register_structure_hook_factory(_is_tagged, _value_reader)
converter.register_unstructure_hook_factory(_is_tagged, _value_writer)
converter.register_structure_hook_func(member_type, _read_set)
converter.register_unstructure_hook_func(
    member_type, lambda members: [converter.unstructure(member) for member in members]
)
converter.register_structure_hook_func(lambda kind: kind is Match, _read_match)
converter.register_unstructure_hook_func(lambda kind: kind is Match, _write_match)
