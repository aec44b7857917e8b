"""Each adapter loads on first use, and needs only its own extra."""

import subprocess
import sys

import pytest

import hippo_rules


def run_without(packages, code):
    hide = f"import sys; sys.modules.update(dict.fromkeys({packages!r}))\nimport hippo_rules\n"
    done = subprocess.run([sys.executable, "-c", hide + code], capture_output=True, text=True)
    return done.stdout + done.stderr


def test_pettingzoo_needs_no_openspiel():
    pytest.importorskip("pettingzoo")
    code = "print(hippo_rules.adapters.pettingzoo.env('hopp', players=3).max_num_agents)"
    assert run_without(["pyspiel", "open_spiel"], code) == "3\n"


def test_openspiel_needs_no_pettingzoo():
    pytest.importorskip("pyspiel")
    code = (
        "import hippo_rules.adapters.openspiel, pyspiel\n"
        "print(pyspiel.load_game('hippo_hopp(players=3)').num_players())"
    )
    assert run_without(["pettingzoo", "gymnasium"], code) == "3\n"


@pytest.mark.parametrize("extra", ["pettingzoo", "openspiel"])
def test_a_missing_extra_names_its_install_command(extra):
    packages = ["numpy", "pettingzoo", "gymnasium", "pyspiel", "open_spiel"]
    last_line = run_without(packages, f"hippo_rules.adapters.{extra}").splitlines()[-1]
    assert "MissingExtra" in last_line
    assert f"hippo-rules[{extra}]" in last_line


def test_an_unknown_adapter_is_no_attribute():
    assert not hasattr(hippo_rules.adapters, "gym")
