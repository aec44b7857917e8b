// Usage: node precompile.mjs PYODIDE_PACKAGE TARGET_ZIP ARCHIVE...
// Starts the playground as the worker does, then runs precompile.py in that same Python.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, target, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const python = await loadPyodide();
for (const path of archives) python.unpackArchive(new Uint8Array(readFileSync(path)), "zip");
python.runPython("import session");
python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf-8"));
writeFileSync(target, python.runPython("standard_library()").toJs());
