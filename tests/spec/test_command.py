"""The command as a process of its own: how it stops, and where it finds the engine's source."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import hippo_rules

# The solver is busy for minutes with fitting 15 pigeons into 14 holes.
BUSY = """
import os, signal, sys, z3
from hippo_rules.spec import command, proofs, solver

def pigeons(*given):
    sits = [z3.BoolVector(f"pigeon {n}", 14) for n in range(15)]
    apart = [z3.Not(z3.And(a, b)) for hole in zip(*sits) for a in hole for b in hole if a is not b]
    session = solver.Session(z3.And(*map(z3.Or, sits), *apart))
    os.write(1, b"asking\\n")
    session.solve()

solver.RLIMIT, proofs.solve = 0, pigeons
signal.signal(signal.SIGINT, signal.default_int_handler)  # Background jobs ignore it.
command.main(sys.argv[1:])
"""
SMALLEST = """
from hippo_rules.spec import command
from hippo_rules.spec.hopp.variables import Size

print(command.__file__)
command.USUAL = [command.Scope("hopp", Size(3, 1, 2), [2])]
command.main(["--engine", "hopp", "--jobs", "1"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("flags", ["--engine --jobs 1", "--options house.toml"])
def test_ctrl_c_stops_a_busy_solver_within_a_second(flags, tmp_path):
    (tmp_path / "house.toml").write_text("deck = [1, 1, 2, 2]\ncircle_size = 3\n")
    line, piped = [sys.executable, "-c", BUSY, "hopp", *flags.split()], subprocess.PIPE
    with subprocess.Popen(line, cwd=tmp_path, stdout=piped, stderr=piped) as process:
        try:
            assert process.stdout.readline() == b"asking\n"
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(timeout=0.3)
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=1)
        finally:
            process.kill()
    assert (process.returncode, errors) == (-signal.SIGINT, b"")


def test_a_zipped_install_is_proved(tmp_path):
    package = Path(hippo_rules.__file__).parent
    shutil.copytree(package, tmp_path / "site" / package.name, ignore=lambda *_: ["__pycache__"])
    archive = shutil.make_archive(tmp_path / "zipped", "zip", tmp_path / "site")
    shutil.rmtree(tmp_path / "site")
    line, variables = [sys.executable, "-c", SMALLEST], os.environ | {"PYTHONPATH": archive}
    result = subprocess.run(line, env=variables, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.startswith(archive)
    assert "proved hopp.engine.apply (3 + 1 cards, 2 players)" in result.stdout
