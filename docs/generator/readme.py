"""A Hatch hook that gives the package's metadata a README without relative links.

A package index shows the README far from the files that it links to. If `REPO_URL` holds the
address of the repository on GitHub, links and pictures lead to this version's tag there. Without
it, a link becomes its words and the file's path, and the pictures are left out.
"""

import os
import re
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface

_LINK = re.compile(r"\[([^\[\]]+)\]\((?!\w+:|#)([^()\s]+)\)")
_PICTURE = re.compile(r'<img src="(?!\w+:)([^"]+)"([^>]*)>\n?')


class Readme(MetadataHookInterface):
    """Fill in the dynamic field `readme`."""

    def update(self, metadata: dict[str, Any]) -> None:
        text = (Path(self.root) / "README.md").read_text(encoding="utf-8")
        if repository := os.environ.get("REPO_URL", "").rstrip("/"):
            tag = f"v{metadata['version']}"
            text = _LINK.sub(rf"[\1]({repository}/blob/{tag}/\2)", text)
            text = _PICTURE.sub(rf'<img src="{repository}/raw/{tag}/\1"\2>\n', text)
        else:
            text = _PICTURE.sub("", _LINK.sub(r"\1 (`\2`)", text))
        metadata["readme"] = {"content-type": "text/markdown", "text": text}
