"""Values as plain data. Each field is read by its shape, and only as the type that is written.

cattrs writes them. In reading, it would turn `True`, `1.5` and `"3"` into integers.
"""

import enum
import marshal
import operator
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import Any

import attrs
import cattrs
from cattrs.gen import make_dict_unstructure_fn

from hippo_rules.core.checks import conform
from hippo_rules.core.errors import InvalidFormat, quote, unknown_key
from hippo_rules.core.shapes import ANY_LENGTH, Seed, Shape, shape_of, shapes_of
from hippo_rules.core.values import Value
from hippo_rules.registry import GAMES
from hippo_rules.storage import json_tags, upgrades

_Reader = Callable[[Any], Any]
_Writer = Callable[[Any], Any]

_JSON_NAMES = {int: "an integer", bool: "true or false", str: "a string"}
_JSON_NAMES |= {list: "a list", dict: "an object"}

_required_keys: Callable[[type], list[str]] = cache(json_tags.required_keys)

converter = cattrs.Converter(
    use_alias=True,
    detailed_validation=False,
    unstruct_collection_overrides={tuple: list, frozenset: list},
)


def _exactly(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise InvalidFormat(f"expected {_JSON_NAMES[kind]}, got {quote(data)}")
    return data


def class_of(data: Any, allowed: tuple[type, ...] = ()) -> type:
    """Find the class that an object's `type` names, among `allowed` or else among all."""
    if "format" in _exactly(dict, data):
        upgrades.check_format(data["format"])
    tag = data.get("type")
    kind = json_tags.classes().get(tag) if isinstance(tag, str) else None
    if kind is None or (allowed and not issubclass(kind, allowed)):
        names = [name for known, name in json_tags.tags().items() if issubclass(known, allowed)]
        expected = " or ".join(names) or "a type such as hopp.State, of a registered game"
        raise InvalidFormat(f"type: expected {expected}, got {quote(tag)}")
    return kind


def _reader(shape: Shape) -> _Reader:
    if shape.optional:
        read = _reader(shape._replace(optional=False))
        return lambda data: None if data is None else read(data)
    match shape.form:
        case "plain":
            return partial(_exactly, shape.kind)
        case "seed":
            return _read_seed
        case "choice":
            return partial(_read_choice, shape.named_choices())
        case "union":
            return _sharing(shape, partial(_read_union, tuple(part.kind for part in shape.parts)))
        case "list" | "set":
            return partial(_read_list, shape, _reader(shape.parts[0]))
        case "mapping":
            return partial(_read_mapping, shape, *map(_reader, shape.parts))
        case "record":
            return _sharing(shape, partial(read_object, shape.kind))
        case "variable":
            return partial(_read_union, (shape.kind,))
        case "other":
            return lambda data: converter.structure(data, shape.kind)


def _sharing(shape: Shape, read: _Reader) -> _Reader:
    """Cache the small parts of values, since the same pads, actions and options recur."""
    if not all(issubclass(kind, Value) for kind in shape.records()):
        return read
    read_once = lru_cache(maxsize=512)(lambda exact: read(marshal.loads(exact)))

    def read_shared(data: Any) -> Any:
        try:
            exact = marshal.dumps(data, 2)  # Unlike `==`, this tells 1 from 1.0 and True.
        except ValueError:
            return read(data)
        return read_once(exact) if len(exact) < 1000 else read(data)

    return read_shared


@cache
def _readers(kind: type) -> dict[str, _Reader]:
    return {key: _reader(shape) for key, shape in shapes_of(kind).items()}


def _read_at(place: str, read: _Reader, data: Any) -> Any:
    """Read a part. An error notes each place that it passes through, the innermost first."""
    try:
        return read(data)
    except Exception as error:
        error.add_note(place)
        raise


def read_object(kind: type, data: Any) -> Any:
    """Read an object of an attrs class, after checking its tag and its keys."""
    class_of(data, (kind,))
    readers = _readers(kind)
    around = ("format", "type", "rule") if json_tags.is_event(kind) else ("format", "type")
    if unknown := [key for key in data if key not in readers and key not in around]:
        raise InvalidFormat(unknown_key(unknown[0], [*readers, *around]))
    if missing := [key for key in _required_keys(kind) if key not in data]:
        raise InvalidFormat(f"the key {missing[0]!r} is missing")
    value = kind(**{it: _read_at(f".{it}", readers[it], data[it]) for it in readers if it in data})
    if "rule" in data and data["rule"] != value.rule:
        raise InvalidFormat(f"rule: expected {value.rule}, got {quote(data['rule'])}")
    return value


def _read_union(members: tuple[type, ...], data: Any) -> Any:
    members = json_tags.classes_for(members, GAMES.values())
    if all(map(attrs.has, members)):
        return read_object(class_of(data, members), data)
    return _exactly(type(data) if type(data) in members else members[0], data)


def _read_choice(members: Mapping[Any, Any], data: Any) -> Any:
    if type(data) in map(type, members) and data in members:
        return members[data]
    raise InvalidFormat(f"expected one of {', '.join(map(str, members))}, got {quote(data)}")


def _read_list(shape: Shape, read: _Reader, data: Any) -> Any:
    bounds, item = shape.bounds or ANY_LENGTH, shape.parts[0]
    if len(_exactly(list, data)) > bounds.high:
        raise InvalidFormat(f"expected a list of {bounds.low} to {bounds.high} items, got more")
    if item.form == "plain" and set(map(type, data)) <= {item.kind}:
        return shape.kind(data)
    try:  # It is quicker to look for the place of a fault only once there is one.
        return shape.kind(map(read, data))
    except Exception:
        return shape.kind(_read_at(f"[{index}]", read, it) for index, it in enumerate(data))


def _read_mapping(shape: Shape, read_key: _Reader, read_item: _Reader, data: Any) -> dict[Any, Any]:
    if len(_exactly(dict, data)) > (most := (shape.bounds or ANY_LENGTH).high):
        raise InvalidFormat(f"expected at most {most} keys, got more")
    places = ((f"[{quote(key)}]", key, item) for key, item in data.items())
    return {_read_at(at, read_key, key): _read_at(at, read_item, item) for at, key, item in places}


def _read_seed(data: Any) -> Any:
    if not (type(data) is str and data.isascii() and data.isdigit() and len(data) <= 78):
        raise InvalidFormat(f"expected a seed as a string of digits, got {quote(data)}")
    return conform(int(data), Seed, "seed")


def _record_writer(annotation: Any) -> _Writer:
    kind = shape_of(annotation).kind
    tag = json_tags.tags()[kind]
    write: _Writer = make_dict_unstructure_fn(attrs.resolve_types(kind), converter)
    if json_tags.is_event(kind):
        return lambda event: {"type": tag, "rule": event.rule, **write(event)}
    return lambda value: {"type": tag, **write(value)}


def _has_form(form: str) -> Callable[[Any], bool]:
    return lambda kind: shape_of(kind).form == form and not shape_of(kind).optional


def _by_shape(data: Any, kind: Any) -> Any:
    return _reader(shape_of(kind))(data)


# Other types of a third game are left to cattrs, which hands back what is inside them.
converter.register_structure_hook_func(lambda kind: shape_of(kind).form != "other", _by_shape)
_kind: type
for _kind in (int, bool, str):  # cattrs tries the hooks for classes first.
    converter.register_structure_hook(_kind, _by_shape)
for _kind in (enum.StrEnum, enum.IntEnum):
    converter.register_unstructure_hook(_kind, operator.attrgetter("value"))
converter.register_unstructure_hook_func(_has_form("seed"), str)  # JavaScript would round a number.
converter.register_unstructure_hook_factory(_has_form("record"), _record_writer)
converter.register_unstructure_hook_func(_has_form("set"), lambda it: converter.unstructure([*it]))
