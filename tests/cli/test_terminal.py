"""The command as a real process, on a pseudo-terminal or a pipe."""

import io
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from hippo_rules import load
from hippo_rules.cli.terminal import obeys_codes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs pseudo-terminals")

COMMAND = [sys.executable, "-m", "hippo_rules"]
SECOND_SCREEN = re.compile(r"\x1b\[\?1049h.*?\x1b\[J\x1b\[\?1049l", re.DOTALL)
STYLE = re.compile(r"\x1b\[[0-9;]+m")


class Screen:
    def __init__(self, arguments, **variables):
        self.keyboard, device = os.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
        self.process = subprocess.Popen(
            COMMAND + arguments.split(),
            env=environment,
            start_new_session=True,
            # A test run in the background ignores Ctrl-C, and the command would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **streams,
        )
        os.close(device)
        self.printed, self.seen = b"", 0

    def read(self):
        assert select.select([self.keyboard], [], [], 60)[0], self.printed
        try:
            chunk = os.read(self.keyboard, 65536)
        except OSError:  # How Linux says that the other end is closed.
            return False
        self.printed += chunk
        return bool(chunk)

    def wait_for(self, text):
        while (found := self.printed.find(text.encode(), self.seen)) < 0:
            assert self.read(), self.printed
        self.seen = found + len(text)

    def answer(self, prompt, keys="\n"):
        self.wait_for(prompt)
        os.write(self.keyboard, keys.encode())

    def interrupt(self):
        # A signal that lands just before readline starts to wait is noticed only at the next key.
        for _ in range(10):
            os.killpg(self.process.pid, signal.SIGINT)
            if select.select([self.keyboard], [], [], 5)[0]:
                return

    def finish(self, status):
        while self.read():
            pass
        assert self.process.wait() == status, self.printed
        assert b"Traceback" not in self.printed
        return self.printed.decode()


@pytest.fixture
def start():
    screens = []
    yield lambda *arguments, **more: screens.append(Screen(*arguments, **more)) or screens[-1]
    for screen in screens:
        screen.process.kill()
        screen.process.wait()
        os.close(screen.keyboard)


def test_the_opening_look_is_taken_away_and_end_of_input_saves(start):
    screen = start("play hopp --seed 7")
    screen.answer("Press Enter")
    screen.answer("Player 1> ", "bird a\n")
    screen.answer("Player 1> ", "\x04")
    printed = screen.finish(0)
    assert "[ 8]" in printed
    assert "[ 8]" not in SECOND_SCREEN.sub("", printed)
    assert STYLE.search(printed)
    assert load("hopp-1.txt").step == 1


def test_a_peek_and_its_hint_are_private_even_when_ctrl_c_cuts_them_short(start):
    screen = start("play hamsters --seed 7 --player Ana --player Ben", NO_COLOR="1")
    screen.answer("Ana> ", "move a1\n")
    screen.answer("Ana> ", "peek c3\n")
    for command in ("hint", "look"):
        screen.answer("For Ana alone")
        screen.answer("Press Enter to hide")
        screen.answer("Ana> ", f"{command}\n")
    screen.answer("For Ana alone")
    screen.wait_for("Press Enter to hide this. ")
    screen.interrupt()
    printed = screen.finish(130)
    public = SECOND_SCREEN.sub("", printed)
    assert (printed.count("H hippo"), printed.count("would play")) == (2, 1)
    assert (public.count("H hippo"), public.count("would play")) == (0, 0)
    assert not STYLE.search(printed)
    assert load("hamsters-1.txt").step == 2


@pytest.mark.parametrize("kind", ["dumb", "unknown", ""])
def test_a_dumb_terminal_is_told_that_the_look_stays(start, kind):
    screen = start("play hopp", TERM=kind)
    screen.answer("Player 1> ", "quit\n")
    printed = screen.finish(0)
    assert "cannot be erased" in printed
    assert "\x1b" not in printed


def test_a_dumb_terminal_gets_no_codes_from_a_progress_bar(start):
    assert "\x1b" not in start("simulate hopp --games 2", TERM="dumb").finish(0)


def test_a_window_that_only_claims_to_be_a_terminal_obeys_no_codes(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert not obeys_codes(type("Shell", (io.StringIO,), {"isatty": lambda _: True})())


@pytest.mark.parametrize("willing", [True, False])
def test_a_windows_console_obeys_codes_only_if_it_agrees_to(monkeypatch, willing):
    def get_mode(console, mode):
        mode._obj.value = 3
        return 1

    kernel = SimpleNamespace(
        GetConsoleMode=get_mode, SetConsoleMode=lambda console, mode: willing and mode == 7
    )
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.setattr("os.isatty", lambda _: True)
    monkeypatch.delenv("TERM", raising=False)
    monkeypatch.setattr("sys.platform", "win32")
    assert obeys_codes(SimpleNamespace(fileno=lambda: 1)) == willing


def test_ctrl_c_stops_a_simulation_and_its_workers(start):
    screen = start("simulate hamsters --bot random --bot random --games 10000 --jobs 2")
    screen.wait_for("100/10000")
    os.killpg(screen.process.pid, signal.SIGINT)
    assert "wins" not in screen.finish(130)


@pytest.mark.parametrize(
    "variables", [{"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"}, {"PYTHONIOENCODING": "ascii"}]
)
def test_a_terminal_without_unicode_gets_ascii(variables):
    arguments = [*COMMAND, "play", "hopp", "--lang", "de", "--player", "Zoë"]
    typed = b"help\n\xff\n"
    result = subprocess.run(arguments, input=typed, env=os.environ | variables, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert "Praegt euch" in result.stdout.decode("ascii")


@pytest.mark.parametrize(
    ("encoding", "shown", "prompt"),
    [
        ("cp1251", ("Юрий", "Zoe"), "Praegt euch"),
        ("cp866", ("Юрий", "Zoe"), "Praegt euch"),
        ("cp1252", ("????", "Zoë"), "Prägt euch"),
    ],
)
def test_a_code_page_gets_every_letter_that_it_has(encoding, shown, prompt):
    arguments = [*COMMAND, "play", "hopp", "--lang", "de", "--player", "Юрий", "--player", "Zoë"]
    variables = os.environ | {"PYTHONIOENCODING": encoding, "LC_ALL": "C.UTF-8"}
    result = subprocess.run(arguments, input=b"bird a\n", env=variables, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    output = result.stdout.decode(encoding)
    assert prompt in output
    assert f"{shown[0]} setzt" in output
    assert f"p1  {shown[0]}  " in output
    assert f"p2  {shown[1]}   " in output


def test_a_closed_pipe_ends_quietly_and_loses_no_game():
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", "hopp"], **streams) as process:
        next(line for line in process.stdout if line.startswith(b"  bird a"))
        assert process.stdout.read(len("Player 1> ")) == b"Player 1> "
        process.stdin.write(b"bird a\n")
        process.stdin.flush()
        next(line for line in process.stdout if b"puts the bird" in line)
        process.stdout.close()
        process.stdin.close()
        assert process.stderr.read() == b""
    assert Path("hopp-1.txt").read_text().endswith("bird a\n")
