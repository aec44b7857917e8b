import shlex

import pytest
from click.testing import CliRunner

from hippo_rules.cli import main


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def run():
    """Run a command line with some lines typed in. A traceback fails the test."""

    def run(command, *typed, status=0):
        lines = "".join(f"{line}\n" for line in typed)
        result = CliRunner().invoke(main, shlex.split(command), lines, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
