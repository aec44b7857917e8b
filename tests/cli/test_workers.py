"""However a command with `--jobs` is stopped, it leaves no worker and no traceback behind."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

# A spawned worker loads this file before it can prepare for Ctrl-C, and `EARLY` sends it one then.
PROGRAM = """
import multiprocessing, os, signal, sys, time
from hippo_rules import hopp
from hippo_rules.cli import main

def stall(*arguments):
    os.write(1, b"stalled\\n")
    time.sleep(600)

hopp.apply = stall
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Background jobs ignore it.
    multiprocessing.set_start_method(sys.argv[1])
    main(["simulate", "hopp", "--jobs", "2"])
elif "EARLY" in os.environ:
    os.kill(os.getpid(), signal.SIGINT)
"""
EARLY_SIGTERM = """
import threading
from concurrent.futures import ProcessPoolExecutor
hopp.apply, submit = stall, ProcessPoolExecutor.submit

def first_submit(pool, *arguments):
    ProcessPoolExecutor.submit = submit
    threading.Timer(float(sys.argv[2]), os.kill, [os.getpid(), signal.SIGTERM]).start()
    return submit(pool, *arguments)

ProcessPoolExecutor.submit = first_submit
"""
PROOFS = """
import os, signal, time
from hippo_rules.spec import command

def stall(check):
    os.write(1, b"stalled\\n")
    time.sleep(600)

command._timed = stall
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    command.main(["hopp", "--jobs", "2"])
"""
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def stopped(method, send, number, program=PROGRAM, **variables):
    """Signal a run whose workers are stalled, and give its status and standard error."""
    Path("program.py").write_text(program)
    with subprocess.Popen(
        [sys.executable, "program.py", method],
        env=os.environ | variables,
        start_new_session=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            assert process.stdout.readline() == b"stalled\n"
            send(process.pid, number)
            _, errors = process.communicate(timeout=30)  # A living worker keeps the pipes open.
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise
    return process.returncode, errors.decode()


@needs_signals
@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
class TestStopping:
    def test_sigterm_ends_the_workers_too(self, method):
        assert stopped(method, os.kill, signal.SIGTERM) == (143, "")

    @pytest.mark.parametrize("delay", ["0", "0.002", "0.02"])
    def test_so_does_a_sigterm_that_comes_while_they_start(self, method, delay):
        Path("program.py").write_text(PROGRAM.replace("hopp.apply = stall", EARLY_SIGTERM))
        command = [sys.executable, "program.py", method, delay]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=30, check=False)
        assert (ended.returncode, ended.stderr) == (143, "")

    def test_workers_do_not_outlive_a_killed_command(self, method):
        status, errors = stopped(method, os.kill, signal.SIGKILL)
        assert status == -signal.SIGKILL
        assert "Traceback" not in errors

    def test_ctrl_c_is_quiet_even_while_workers_start(self, method):
        assert stopped(method, os.killpg, signal.SIGINT, EARLY="1") == (130, "")


@needs_signals
@pytest.mark.parametrize(
    ("send", "number", "status"), [("kill", "SIGTERM", 143), ("killpg", "SIGINT", 1)]
)
def test_the_proofs_workers_end_with_their_command(send, number, status):
    pytest.importorskip("z3")
    found, errors = stopped("proofs", getattr(os, send), getattr(signal, number), PROOFS)
    assert found == status
    assert "Traceback" not in errors


def test_more_jobs_than_windows_allows_are_capped(run, monkeypatch):
    sizes = []

    def no_pool(self, jobs, **_):
        sizes.append(jobs)
        raise KeyboardInterrupt

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor.__init__", no_pool)
    for platform in ("linux", "win32"):
        monkeypatch.setattr("sys.platform", platform)
        run("simulate hopp --jobs 62", status=130)
    assert sizes == [62, 61]
