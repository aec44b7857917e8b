"""Write the schema files afresh from the classes."""

import json
from pathlib import Path

from hippo_rules.formats.schema import json_schema
from hippo_rules.registry import GAMES

for name in GAMES:
    text = json.dumps(json_schema(name), indent=2) + "\n"
    Path(__file__).with_name(f"{name}.json").write_text(text, encoding="utf-8")
