"""All that is printed and typed, fitted to what the terminal or pipe can do."""

import io
import os
import shutil
import sys
import textwrap
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from getpass import getpass
from importlib import import_module, resources
from typing import Any, TextIO

import click

from hippo_rules.core.errors import printable
from hippo_rules.render import text_boards
from hippo_rules.render.wording import Wording, language

# The second screen has no scrollback. It is wiped as well, for terminals that lack one.
_OPEN_SECOND_SCREEN = "\x1b[?1049h\x1b[H\x1b[J"
_CLOSE_SECOND_SCREEN = "\x1b[H\x1b[J\x1b[?1049l"
_VIRTUAL_TERMINAL_PROCESSING = 0x4
_WIDEST_TEXT = 100


class Terminal:
    """Standard input and output, in one language."""

    def __init__(self, lang: str = "en", *, ascii_only: bool = False) -> None:
        self.lang = language(lang)
        self._encoding = "ascii" if ascii_only else _output_encoding()
        self._phrases = phrases("en") | phrases(self.lang)
        self.live = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        obedient = obeys_codes(sys.stdout)
        self._styled = obedient and not os.environ.get("NO_COLOR")
        self._can_hide = obedient and self.live
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")

    def phrase(self, key: str, **values: object) -> str:
        """Word one of the command's own sentences."""
        return self._phrases[key].format(**values)

    def show(self, text: str = "", **style: Any) -> None:
        """Print text with its layout intact."""
        text = self.fitted(text)
        click.echo(click.style(text, **style) if style and self._styled else text)

    def say(self, text: str, lead: str = "", **style: Any) -> None:
        """Print a paragraph that hangs from `lead`. A pipe gets it on one line."""
        text = self.fitted(text)
        if sys.stdout.isatty():
            width = min(shutil.get_terminal_size().columns, _WIDEST_TEXT) - len(lead)
            lines = textwrap.wrap(text, max(width, 20), break_on_hyphens=False)
            text = f"\n{' ' * len(lead)}".join(lines)
        self.show((lead + text).rstrip(), **style)

    def tell(self, key: str, **values: object) -> None:
        """Print one of the command's own sentences."""
        self.say(self.phrase(key, **values))

    def warn(self, text: str) -> None:
        """Print why something did not work, where play goes on."""
        self.say(text, fg="yellow")

    def ask(self, prompt: str, *, secret: bool = False) -> str:
        """Read a line, or raise `EOFError`. A secret stays off the screen, like a password."""
        try:
            return self._read(self.fitted(prompt), secret).strip()
        except (EOFError, KeyboardInterrupt):
            self.show()  # Nobody pressed Enter to end the prompt's line.
            raise

    def _read(self, prompt: str, secret: bool) -> str:
        if self.live:
            with suppress(ImportError):
                import_module("readline")  # Importing it gives `input` editing and a history.
            return getpass(prompt) if secret else input(prompt)
        click.echo(prompt, nl=False)
        if sys.stdin is None or not (line := sys.stdin.readline()):
            raise EOFError
        self.show("" if secret else printable(line.strip()))  # A pipe does not echo the answer.
        return line

    def flash(self, text: str, *, only_for: str | None = None) -> None:
        """Show a secret until Enter is pressed, and leave no trace of it."""
        if not self._can_hide:
            self.show(text)
            self.warn(self.phrase("cannot-hide"))
            return
        if only_for is not None:
            self.ask(self.phrase("look-away", name=only_for) + " ")
        try:
            click.echo(_OPEN_SECOND_SCREEN, nl=False)
            self.show(text)
            self.ask(self.phrase("press-enter") + " ")
        finally:
            click.echo(_CLOSE_SECOND_SCREEN, nl=False)

    def fitted(self, text: str) -> str:
        """Respell what the output's encoding cannot write."""
        return Wording(None, self.lang, self._encoding).spelled(text)

    def board(self, view: Any, names: Sequence[str]) -> str:
        """Draw a board. Respelling can make a word longer, so it comes before the layout."""
        return f"\n{text_boards.board(view, Wording(names, self.lang, self._encoding)).rstrip()}\n"


def phrases(lang: str) -> dict[str, str]:
    """Read the command's own sentences in one language. It may lack some, or all."""
    file = resources.files("hippo_rules.cli") / "phrases" / f"{lang}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def obeys_codes(stream: TextIO) -> bool:
    """Tell whether escape codes work on a stream. If in doubt say no: secrets depend on it."""
    try:
        descriptor = stream.fileno()
    except OSError:  # IDLE's shell, for one, claims to be a terminal but is no file.
        return False
    if not os.isatty(descriptor) or os.environ.get("TERM") in ("dumb", "unknown"):
        return False
    if sys.platform == "win32":
        return _switch_on_codes(descriptor)
    return bool(os.environ.get("TERM"))


def _switch_on_codes(descriptor: int) -> bool:
    """A Windows console ignores escape codes unless it is asked, and an old one refuses."""
    ctypes, msvcrt = import_module("ctypes"), import_module("msvcrt")
    kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
    console = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    return bool(
        kernel.GetConsoleMode(console, ctypes.byref(mode))
        and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING)
    )


def _output_encoding() -> str:
    # In the C locale Python switches to UTF-8 by itself, though the terminal promised only ASCII.
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG")
    if sys.flags.utf8_mode and locale in ("C", "POSIX"):
        return "ascii"
    return sys.stdout.encoding or "ascii"
