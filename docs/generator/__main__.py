"""Replace docs/rules/ with the pages and pictures that the code gives today."""

import shutil

from docs.generator.pages import reference
from docs.generator.sources import ROOT

folder = ROOT / "docs" / "rules"
files = reference()
if folder.exists():
    shutil.rmtree(folder)
for name, content in files.items():
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(content, encoding="utf-8")
print(f"Wrote {len(files)} files to docs/rules/")
