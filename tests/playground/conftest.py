"""In the browser the session and the scenes lie side by side, so both folders go on the path."""

import runpy

import pytest

from docs.generator import playground


@pytest.fixture(scope="session")
def glue():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(playground.WEB)
        patch.syspath_prepend(playground.SOURCE)
        patch.setattr("sys.dont_write_bytecode", True)  # Or the site would publish a cache.
        return runpy.run_path(str(playground.SOURCE / "session.py"))
