"""Tokens: hashes of all that is public, in a form that no later field or `repr` can change."""

import enum
import json
from collections.abc import Iterable, Mapping, Set
from hashlib import blake2b
from typing import Any

import attrs

from hippo_rules.core import chance
from hippo_rules.match.setups import Setup


def first_token(setup: Setup) -> str:
    """Name a match's start. The seed, under a label of its own, tells it from a rematch."""
    secret = chance.derived_seed(chance.label("token", setup.game, setup.seed, setup.id))
    return token(0, (secret, setup.names, setup.options))


def token(step: int, public: object) -> str:
    """Name a step."""
    return f"{step}-{blake2b(_canonical(public).encode(), digest_size=12).hexdigest()}"


def _plain(value: Any) -> object:
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, Mapping | Set):
        return sorted(map(_canonical, value.items() if isinstance(value, Mapping) else value))
    if isinstance(value, Iterable):
        return list(value)
    if not attrs.has(type(value)):
        return str(value)
    fields = [(field, getattr(value, field.name)) for field in attrs.fields(type(value))]
    given = {field.name: it for field, it in fields if field.init and it != field.default}
    return [type(value).__name__, given]


_canonical = json.JSONEncoder(default=_plain, sort_keys=True).encode
