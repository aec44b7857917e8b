"""Replace docs/rules/ and docs/play/ with what the code gives today."""

import shutil

from docs.generator import playground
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

folder = ROOT / "docs" / "play"
if folder.exists():
    shutil.rmtree(folder)
complete = playground.build(folder)
print("Wrote docs/play/" + ("" if complete else " without its engine, which needs npm"))
