"""Store values: as JSON, in files, and as the schemas that describe them."""

from hippo_rules.formats.files import load, load_options, save
from hippo_rules.formats.options_files import parse_options
from hippo_rules.formats.saves import dumps, from_dict, loads, to_dict
from hippo_rules.formats.schema import json_schema

__all__ = [
    "dumps",
    "from_dict",
    "json_schema",
    "load",
    "load_options",
    "loads",
    "parse_options",
    "save",
    "to_dict",
]
