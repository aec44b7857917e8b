"""JSON Schemas, generated from the classes' annotations. The files here serve other languages."""

import enum
import inspect
from collections.abc import Mapping
from typing import Any, Literal

from hippo_rules.core.game import AnyGame
from hippo_rules.core.resigning import Resigned
from hippo_rules.core.shapes import Shape, shape_of, shapes_of
from hippo_rules.core.values import newer_fields
from hippo_rules.registry import find_game
from hippo_rules.serialisation import envelope

Schema = dict[str, Any]

_PLAIN = {int: "integer", bool: "boolean", str: "string"}


def json_schema(game: str | AnyGame) -> Schema:
    """Describe all that `to_dict` writes for a game, as a JSON Schema of draft 2020-12.

    `$defs` holds each class and enum by its name, and the unions `Action` and `Event`. `Event`
    includes `Resigned`, as a match's events do.

    Raises:
        InvalidSetup: If there is no such game.
    """
    game = find_game(game)
    info = game.INFO
    kinds = list(dict.fromkeys([*envelope.classes_of(game), *envelope.SHARED_CLASSES]))
    # An enum joins these names as it is met, unless its own is taken.
    taken = [*(kind.__name__ for kind in kinds), "Match", "Action", "Event"]
    enums: Schema = dict.fromkeys(taken)
    definitions = {kind.__name__: _object(kind, shapes_of(kind), enums) for kind in kinds}
    deal = info.deal | None if info.deal else None
    parts = {"game": Literal[info.name], "options": info.options, "position": info.state}
    of_this_game = {name: shape_of(it) for name, it in (parts | {"deal": deal}).items()}
    stored = envelope.StoredMatch
    definitions["Match"] = _object(stored, {**shapes_of(stored), **of_this_game}, enums)
    events = (*info.events, Resigned)
    for name, members in ("Action", info.actions), ("Event", events):
        # A game with a single class of action may well have called it `Action`.
        schemas = [_schema(shape_of(member), enums) for member in members]
        definitions.setdefault(name, {"title": name, "anyOf": schemas})
    grouped = {kind.__name__ for kind in (*info.actions, *info.events)} - {"Action", "Event"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{info.name.title()}Value",
        "description": f"Any value of {info.title}.",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in definitions if name not in grouped],
        "$defs": definitions | {name: schema for name, schema in enums.items() if schema},
    }


def _object(kind: type, fields: Mapping[str, Shape], enums: Schema) -> Schema:
    properties: Schema = {"type": {"const": envelope.tags()[kind]}}
    if envelope.is_event(kind):
        properties["rule"] = {"type": "string"}
    properties |= {name: _schema(shape, enums) for name, shape in fields.items()}
    newer = newer_fields(kind)
    return {
        "title": envelope.tags()[kind].rpartition(".")[2],
        "description": " ".join(inspect.cleandoc(kind.__doc__ or "").split("\n\n")[0].split()),
        "type": "object",
        "properties": {"format": {"enum": list(envelope.FORMATS)}, **properties},
        "required": [name for name in properties if name not in newer],
        "additionalProperties": False,
    }


def _schema(shape: Shape, enums: Schema) -> Schema:
    if shape.optional:
        return {"anyOf": [_schema(shape._replace(optional=False), enums), {"type": "null"}]}
    parts, bounds = [_schema(part, enums) for part in shape.parts], shape.bounds
    match shape.form:
        case "seed":
            return {"type": "string", "pattern": "^[0-9]{1,78}$"}
        case "plain" if shape.kind is int and bounds:
            return {"type": "integer", "minimum": bounds.low, "maximum": bounds.high}
        case "plain":
            return {"type": _PLAIN[shape.kind]}
        case "choice":
            choices = {"enum": list(shape.named_choices())}
            if isinstance(shape.kind, enum.EnumType):
                named = {"title": (name := shape.kind.__name__), **choices}
                if enums.setdefault(name, named) == named:
                    return {"$ref": f"#/$defs/{name}"}
            return choices
        case "union":
            return {"anyOf": parts}
        case "list" | "set":
            lengths = {"minItems": bounds.low, "maxItems": bounds.high} if bounds else {}
            return {"type": "array", "items": parts[0], **lengths}
        case "mapping":
            return {"type": "object", "propertyNames": parts[0], "additionalProperties": parts[1]}
        case "record":
            return {"$ref": f"#/$defs/{shape.kind.__name__}"}
        case "other":  # Whatever else a third game uses is left to cattrs.
            return {"type": "null"} if shape.kind is None else {}
