"""JSON Schemas, generated from the classes' annotations. The files here serve other languages."""

import enum
import inspect
from typing import Any, Literal

from hippo_rules.core.game import AnyGame
from hippo_rules.core.shapes import Shape, shape_of, shapes_of
from hippo_rules.registry import find_game
from hippo_rules.storage import json_tags, upgrades

Schema = dict[str, Any]

_PLAIN = {int: "integer", bool: "boolean", str: "string"}


def json_schema(game: str | AnyGame) -> Schema:
    """Describe all that `to_dict` writes for a game, as a JSON Schema of draft 2020-12.

    `$defs` holds each class and enum by its name, and the unions `Action` and `Event`.

    Raises:
        InvalidSetup: If there is no such game.
    """
    return _Writer(find_game(game)).whole()


class _Writer:
    """Writes one game's schema, and gives each class and enum a name of its own in it."""

    def __init__(self, game: AnyGame) -> None:
        self.game, self.enums = game, Schema()
        self.names = {kind: kind.__name__ for kind in json_tags.classes_of(game)}
        for kind in (*json_tags.SHARED_CLASSES, json_tags.StoredMatch):
            name = json_tags.tags()[kind]
            self.names.setdefault(kind, f"Shared{name}" if name in self.names.values() else name)

    def whole(self) -> Schema:
        info = self.game.INFO
        definitions = {name: self._object(kind) for kind, name in self.names.items()}
        for name, members in ("Action", info.actions), ("Event", info.events):
            # A game with a single class of action may well have called it `Action`.
            definitions.setdefault(name, {"title": name, "anyOf": list(map(self._class, members))})
        grouped = {kind.__name__ for kind in (*info.actions, *info.events)} - {"Action", "Event"}
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"{info.name.title()}Value",
            "description": f"Any value of {info.title}.",
            "anyOf": [_reference(name) for name in definitions if name not in grouped],
            "$defs": definitions | self.enums,
        }

    def _object(self, kind: type) -> Schema:
        info, fields = self.game.INFO, dict(shapes_of(kind))
        if kind is json_tags.StoredMatch:
            deal, position = info.deal | None if info.deal else None, info.state | None
            parts = {"game": Literal[info.name], "options": info.options, "deal": deal}
            fields |= {name: shape_of(it) for name, it in (parts | {"position": position}).items()}
        around: Schema = {"type": {"const": json_tags.tags()[kind]}}
        if json_tags.is_event(kind):
            around["rule"] = {"type": "string"}
        properties = around | {name: self._shape(shape) for name, shape in fields.items()}
        required = json_tags.required_keys(kind) if kind in info.actions else fields
        return {
            "title": self.names[kind],
            "description": " ".join(inspect.cleandoc(kind.__doc__ or "").split("\n\n")[0].split()),
            "type": "object",
            "properties": {"format": {"const": upgrades.FORMAT}, **properties},
            "required": [*around, *required],
            "additionalProperties": False,
        }

    def _shape(self, shape: Shape) -> Schema:
        if shape.optional:
            return {"anyOf": [self._shape(shape._replace(optional=False)), {"type": "null"}]}
        parts, bounds = [self._shape(part) for part in shape.parts], shape.bounds
        match shape.form:
            case "seed":
                return {"type": "string", "pattern": "^[0-9]{1,78}$"}
            case "plain" if shape.kind is int and bounds:
                return {"type": "integer", "minimum": bounds.low, "maximum": bounds.high}
            case "plain":
                return {"type": _PLAIN[shape.kind]}
            case "choice":
                return self._choice(shape)
            case "union":
                return {"anyOf": parts}
            case "list" | "set":
                lengths = {"minItems": bounds.low, "maxItems": bounds.high} if bounds else {}
                return {"type": "array", "items": parts[0], **lengths}
            case "mapping":
                keys, items = parts
                return {"type": "object", "propertyNames": keys, "additionalProperties": items}
            case "record":
                return self._class(shape.kind)
            case "variable":
                members = json_tags.classes_for([shape.kind], [self.game])
                return {"anyOf": list(map(self._class, members))}
            case "other":  # Whatever else a third game uses is left to cattrs.
                return {"type": "null"} if shape.kind is None else {}

    def _choice(self, shape: Shape) -> Schema:
        """Refer to an enum by its name, unless that is taken."""
        choices = {"enum": list(shape.named_choices())}
        if isinstance(shape.kind, enum.EnumType):
            named = {"title": (name := shape.kind.__name__), **choices}
            free = name not in ("Action", "Event", *self.names.values())
            if free and self.enums.setdefault(name, named) == named:
                return _reference(name)
        return choices

    def _class(self, kind: type) -> Schema:
        return _reference(self.names[kind])


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
