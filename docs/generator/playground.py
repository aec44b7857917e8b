"""Put the playground together: its page, its data, Pyodide and the wheels."""

import base64
import hashlib
import json
import runpy
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docs.generator.examples import NAMES, example
from docs.generator.sources import ROOT
from hippo_rules import AnyGame, hamsters, hopp, json_schema, render, to_dict

PYODIDE = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
SOURCE, WEB = ROOT / "docs" / "examples" / "playground", ROOT / "docs" / "examples" / "web"
CACHE = ROOT / ".cache" / "playground"
RECIPE = ROOT / "docs" / "examples" / "rules" / "second_hippo.py"

_GAMES = (hopp, hamsters)
_SHARED = ("board.js", "widgets.js", "style.css")
_SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
_FETCHED = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_PRECOMPILE = Path(__file__).with_name("precompile.mjs")
_POND_SIZES = (3, 5, 7, 9)


def build(folder: Path) -> bool:
    """Write the playground to a new folder, and tell whether it has its engine."""
    shutil.copytree(SOURCE / "static", folder)
    for name in _SHARED:
        shutil.copy(WEB / "static" / name, folder)
    (folder / "figures.svg").write_bytes((files(render) / "figures.svg").read_bytes())
    (folder / "words").mkdir()
    for lang in render.LANGUAGES:
        _write(folder / "words" / f"{lang}.json", words(lang))
    _write(folder / "examples.json", list(positions()))
    npm = shutil.which("npm")
    setup = {
        "languages": render.LANGUAGES,
        "games": {
            game.INFO.name: {"most": game.INFO.players[-1], "presets": _presets(game)}
            for game in _GAMES
        },
        "engine": npm and _engine(npm, folder / "engine"),
    }
    _write(folder / "setup.json", setup)
    return bool(npm)


def words(lang: str) -> dict[str, str]:
    """Give the page's phrases. The board's English ones come from the web example."""
    paths = [WEB / "static" / "words.json"] * (lang == "en") + [SOURCE / "words" / f"{lang}.json"]
    found = {k: v for path in paths for k, v in json.loads(path.read_text("utf-8")).items()}
    for tile in hamsters.Tile:
        name = render.describe(tile, lang=lang).partition(":")[0].strip()
        found[f"option.hamsters.deck.{tile}"] = found["tiles-in-deck"].format(tile=name)
    return found | {
        f"choice.{size}": f"{size} \N{MULTIPLICATION SIGN} {size}" for size in _POND_SIZES
    }


def positions() -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield where each rule's example starts, by the rule's id."""
    for rule in (rule for game in _GAMES for rule in game.INFO.rules):
        shown = example(rule.id)
        names, action = NAMES[: shown.start.players], shown.action and str(shown.action)
        position = {"state": to_dict(shown.start), "names": names}
        yield rule.id, position | {"action": action, "leaver": shown.leaver}


def _presets(game: AnyGame) -> dict[str, list[dict[str, Any]]]:
    presets = {"standard": list(fields(game))}
    if game is hamsters:
        presets["boxed"] = list(fields(game, runpy.run_path(str(RECIPE))["boxed"]))
    return presets


def fields(game: AnyGame, values: Any = None) -> Iterator[dict[str, Any]]:
    """Describe an input for each house rule, from the JSON schema and `values` or the defaults."""
    schemas = json_schema(game)["$defs"]["Options"]["properties"]
    options = to_dict(values or game.INFO.options())
    # The order of the players says who starts. A deck of tiles is long, so it comes last.
    names = [name for name in options if name not in ("format", "type", "first_seat")]
    for name in sorted(names, key=lambda name: name == "deck"):
        value, schema = options[name], schemas[name]
        if isinstance(value, dict):
            bounds = _bounds(schema["additionalProperties"])
            yield from ({"name": f"{name}.{k}", "value": v, **bounds} for k, v in value.items())
        else:
            choices = [None, *_POND_SIZES] if name == "pond_size" else schema.get("enum")
            yield {"name": name, "value": value, "choices": choices, **_bounds(schema)}


def _bounds(schema: dict[str, Any]) -> dict[str, Any]:
    number, *or_null = schema.get("anyOf", [schema])
    return {"min": number.get("minimum"), "max": number.get("maximum"), "optional": bool(or_null)}


def _engine(npm: str, folder: Path) -> dict[str, Any]:
    """Gather what the worker loads, and give the archives to unpack and the bytes to expect."""
    folder.mkdir()
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    pins = SOURCE / "requirements.txt"
    subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, "-r", pins], check=True)
    subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
    with zipfile.ZipFile(folder / "playground.zip", "w") as glue:
        for path in (*SOURCE.glob("*.py"), WEB / "scenes.py", WEB / "scoresheet.py"):
            glue.write(path, path.name)
    archives = sorted(path.name for path in folder.iterdir())
    with tarfile.open(pyodide(npm)) as download, TemporaryDirectory() as package:
        for name in (*_SCRIPTS, *_FETCHED):
            content = download.extractfile(f"package/{name}").read()
            Path(package, name).write_bytes(content)
            (folder / name.replace(".mjs", ".js")).write_bytes(content)  # See worker.js.
        precompile = ["node", _PRECOMPILE, package, "python_stdlib.zip", *archives]
        subprocess.run(precompile, cwd=folder, check=True)
    size = sum((folder / name).stat().st_size for name in (*archives, *_FETCHED))
    return {"archives": archives, "bytes": size}


def pyodide(npm: str) -> Path:
    """Fetch the npm package unless it is in the cache, and check that it is the pinned one."""
    path = CACHE / f"pyodide-{PYODIDE}.tgz"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        command = [npm, "pack", "--loglevel=error", f"pyodide@{PYODIDE}"]
        subprocess.run(command, cwd=CACHE, check=True, stdout=subprocess.DEVNULL)
    if hashlib.sha512(path.read_bytes()).digest() != base64.b64decode(PYODIDE_SHA512):
        raise ValueError(f"{path} is not the pinned Pyodide: delete it to fetch it again")
    return path


def _write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
