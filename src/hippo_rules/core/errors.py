"""The library's errors and their wording. `IllegalAction` is in `refusals`."""

import reprlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import attrs

_LONGEST_QUOTE = 60
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _CONTROLS}

Place = str | tuple[str | int, ...]
"""A field, or the way into one, such as `("ponds", 0)`."""


class _Problem(str):
    """A message that knows which place it is about, and which other fields bear on that."""

    place: tuple[Any, ...] = (None,)
    related: tuple[str, ...] = ()


class HippoRulesError(Exception):
    """The base of every error that this library raises."""

    @property
    def field(self) -> str | None:
        """The argument or option at fault, such as `players`, if the error is about one."""
        field: str | None = self._problem.place[0]
        return field

    @property
    def index(self) -> int | None:
        """Which item of `field` is at fault, if the error is about one."""
        return next((part for part in self._problem.place if isinstance(part, int)), None)

    @property
    def _problem(self) -> _Problem:
        return next((part for part in self.args if isinstance(part, _Problem)), _Problem())

    def _in_full(self) -> str:
        """Give the message for a reader who cannot look at the error's attributes."""
        return str(self)


class InvalidSetup(HippoRulesError, ValueError):
    """Players, a seat, a seed, options, an arranged deal or a position that cannot be used."""


class InvalidFormat(HippoRulesError, ValueError):
    """Text or JSON that cannot be read, or an action with an unusable field: `Reveal(-1)`."""


class MissingExtra(HippoRulesError, ModuleNotFoundError):
    """A feature needs a package that the plain install leaves out."""


class _Quoter(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an integer of thousands of digits.
        return super().repr_int(x, level) if x.bit_length() <= 1024 else "a huge integer"

    def repr_instance(self, x: object, level: int) -> str:
        # A state or match passed by mistake must not spill its secrets into a message.
        kind = type(x)
        if attrs.has(kind):
            game = getattr(kind, "game", None)
            return f"<{game if isinstance(game, str) else 'a'} {kind.__name__}>"
        return super().repr_instance(x, level)


def quote(value: object) -> str:
    """Show a value in a message: on one line, cut short, with control characters escaped."""
    quoter = _Quoter()
    quoter.maxstring = quoter.maxother = _LONGEST_QUOTE
    text = printable(quoter.repr(value))
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def printable(text: str) -> str:
    """Escape whatever a terminal would obey instead of showing, and nothing else.

    That is control characters, line breaks, whatever embeds, overrides or isolates a direction,
    and half characters. `str.isprintable` would also refuse every emoji newer than this Python.
    """
    return text.translate(_ESCAPES).encode(errors="backslashreplace").decode()


def mismatch(field: Place, expected: str, got: object, related: tuple[str, ...] = ()) -> str:
    """Word an error the one way: the field, what was expected, and what came."""
    place = (field,) if isinstance(field, str) else field
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place)
    problem = _Problem(f"{path[1:]}: expected {expected}, got {quote(got)}")
    problem.place, problem.related = place, related
    return problem


def meant(typed: str, known: Collection[str], likeness: float = 0.6) -> str | None:
    """Find the known word that a typed one is, or is probably a slip for."""
    from difflib import get_close_matches  # Few programs need it, and it is slow to import.

    return next(iter(get_close_matches(typed[:_LONGEST_QUOTE].lower(), known, 1, likeness)), None)


def unknown_key(key: object, known: Collection[str]) -> str:
    """Word an error for a key that does not exist, with the one that was probably meant."""
    if isinstance(key, str) and (close := meant(key, known)):
        return f"unknown key {quote(key)}: did you mean {close!r}?"
    return f"unknown key {quote(key)}: expected one of {', '.join(known)}"


@contextmanager
def located(place: str) -> Iterator[None]:
    """Report any of the library's errors in the block as `InvalidFormat` at `place`."""
    try:
        yield
    except HippoRulesError as error:
        raise InvalidFormat(f"{place}: {error._in_full()}") from error


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into an error that names the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this feature needs {error.name}, from the extra {extra!r}: "
            f'pip install "hippo-rules[{extra}]", or in a checkout pip install ".[{extra}]"',
            name=error.name,
        ) from error
