"""Runs inside Pyodide, since bytecode fits only the version of Python that made it."""

import io
import py_compile
import sys
import zipfile
from pathlib import Path


def standard_library() -> bytes:
    """Give the library's zip file, with bytecode for the source of each module that is loaded.

    Compiling those is most of Pyodide's start. The others stay source, which is smaller.
    """
    path = zipfile.__loader__.archive
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            if f"{path}/{name}" in loaded:
                compiled = py_compile.compile(
                    old.extract(name, "sources"),
                    dfile=f"{path}/{name}",
                    doraise=True,
                    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
                )
                new.writestr(f"{name}c", Path(compiled).read_bytes())
            else:
                new.writestr(name, old.read(name))
    return packed.getvalue()
