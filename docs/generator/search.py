"""An MkDocs hook that puts `search.js` in front of the theme's search worker.

Zensical has a search of its own, and runs no hooks.
"""

import json
import tomllib
from pathlib import Path

from mkdocs.structure.files import Files

_HERE = Path(__file__).parent


def on_files(files: Files, **_: object) -> None:
    """Extend the worker, and tell it each language's keywords and fillers."""
    keywords, fillers = {}, []
    for path in sorted(_HERE.glob("words/*.toml")):
        words = tomllib.loads(path.read_text(encoding="utf-8"))
        fillers += words["fillers"].split()
        for section, text in words["keywords"].items():
            keywords[f"{path.stem} {section.replace('.', '-')}"] = text
    (worker,) = (
        file
        for file in files
        if file.src_uri.startswith("assets/javascripts/workers/search.") and file.is_javascript()
    )
    data = f"const [KEYWORDS, FILLERS] = {json.dumps([keywords, fillers])};"
    script = (_HERE / "search.js").read_text(encoding="utf-8")
    worker.content_string = f"{{\n{data}\n{script}}}\n{worker.content_string}"
