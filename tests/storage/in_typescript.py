"""The guide's TypeScript client compiles against the types that are made from the schema.

pytest collects this file only when it is named, because it fetches packages with npm.
"""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from hippo_rules import GAMES, Match, json_schema, to_dict
from tests.playing import random_match

GUIDE = (Path(__file__).parents[2] / "docs" / "formats" / "json.md").read_text("utf-8")
PACKAGES = "json-schema-to-typescript@15", "typescript@5"
# The compiler reports such a line if it has no error.
MISTAKES = """
import type { Update } from "./hopp";
declare const update: Update;
// @ts-expect-error
update.view.tiles;
// @ts-expect-error
update.events[0].points;
"""


@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_a_client_and_real_updates_fit_the_types(tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr

    run("npm", "install", "--prefix", ".", *PACKAGES)
    sources = {"client": re.search(r"```typescript\n(.*?)```", GUIDE, re.S)[1], "wrong": MISTAKES}
    for name in "hopp", "hamsters":
        (tmp_path / f"{name}.json").write_text(json.dumps(json_schema(name)))
        run("npx", "--no", "json2ts", f"{name}.json", f"{name}.d.ts")
        match = random_match(GAMES[name], 3, 0, steps=20).withdraw(2)
        update = to_dict(match.update(0, since=Match.start(name, 3, seed=0).token))
        declared = f"export const update: Update = {json.dumps(update)};"
        sources[f"real_{name}"] = f'import type {{ Update }} from "./{name}";\n{declared}'
    for name, source in sources.items():
        (tmp_path / f"{name}.ts").write_text(source)
    strictly = (
        "--strict",
        "--noEmit",
        "--skipLibCheck",
        "--target",
        "es2022",
        "--module",
        "nodenext",
    )
    run("npx", "--no", "--", "tsc", *strictly, *(f"{name}.ts" for name in sources))
