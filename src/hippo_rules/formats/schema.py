"""JSON Schemas, generated from the classes' annotations."""

import inspect
import types
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from hippo_rules.core.checks import Between, Seed
from hippo_rules.core.game import AnyGame
from hippo_rules.core.refusals import Violation
from hippo_rules.core.results import Outcome
from hippo_rules.formats.converter import StoredMatch, choices, is_choice
from hippo_rules.formats.tags import classes_of, member_type, tags
from hippo_rules.match import Match
from hippo_rules.registry import find_game
from hippo_rules.settings import types_of
from hippo_rules.text import FORMAT

Schema = dict[str, Any]

_PLAIN = {int: "integer", bool: "boolean", str: "string", types.NoneType: "null"}


def json_schema(game: str | AnyGame) -> Schema:
    """Describe all that `to_dict` writes for a game, as a JSON Schema of draft 2020-12.

    `$defs` holds each class by its name, and the unions `Action` and `Event`.
    """
    game = find_game(game)
    info = game.INFO
    kinds = list(dict.fromkeys([*classes_of(game), Outcome, Violation]))
    definitions = {kind.__name__: _object(kind, types_of(kind)) for kind in kinds}
    deal = info.deal | None if info.deal else types.NoneType
    of_this_game = {"game": Literal[info.name], "options": info.options, "deal": deal}
    definitions["Match"] = _object(Match, types_of(StoredMatch) | of_this_game)
    for name, members in ("Action", info.actions), ("Event", info.events):
        # A game with a single class of action may well have called it `Action`.
        definitions.setdefault(name, {"title": name, "anyOf": list(map(_schema, members))})
    grouped = {kind.__name__ for kind in (*info.actions, *info.events)} - {"Action", "Event"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{info.name.title()}Value",
        "description": f"Any value of {info.title}, in format {FORMAT}.",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in definitions if name not in grouped],
        "$defs": definitions,
    }


def _object(kind: type, fields: Mapping[str, Any]) -> Schema:
    properties = {"type": {"const": tags()[kind]}}
    if hasattr(kind, "reveals"):
        properties["rule"] = _schema(str)
    properties |= {name: _schema(annotation) for name, annotation in fields.items()}
    return {
        "title": kind.__name__,
        "description": " ".join(inspect.cleandoc(kind.__doc__ or "").split("\n\n")[0].split()),
        "type": "object",
        "properties": {"format": {"const": FORMAT}, **properties},
        "required": list(properties),
        "additionalProperties": False,
    }


def _schema(annotation: Any) -> Schema:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation == Seed:
        return {"type": "string", "pattern": "^[0-9]{1,78}$"}
    if origin is Annotated:
        kind, bounds, *_ = arguments
        if not isinstance(bounds, Between):
            return _schema(kind)
        low, high = ("minimum", "maximum") if kind is int else ("minItems", "maxItems")
        return _schema(kind) | {low: bounds.low, high: bounds.high}
    if origin in (Union, types.UnionType):
        return {"anyOf": list(map(_schema, arguments))}
    if is_choice(annotation):
        return {"enum": list(choices(annotation))}
    if origin is tuple and ... in arguments:
        return {"type": "array", "items": _schema(arguments[0])}
    if origin is Mapping:
        values = {"additionalProperties": _schema(arguments[1])}
        return {"type": "object", "propertyNames": _schema(arguments[0]), **values}
    if member := member_type(annotation):
        return {"type": "array", "items": _schema(member)}
    if annotation in tags():
        return {"$ref": f"#/$defs/{annotation.__name__}"}
    # Whatever else a third game uses is left to cattrs, so the schema allows anything there.
    return {"type": _PLAIN[annotation]} if annotation in _PLAIN else {}
