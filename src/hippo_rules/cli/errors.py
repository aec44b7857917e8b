"""Turn every expected failure into one line on standard error and an exit status."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from hippo_rules.core.errors import HippoRulesError, printable

_INTERRUPTED = 130  # What a shell reports for Ctrl-C.


class Failure(click.ClickException):
    """An error whose message is one line, which a terminal shows and does not obey."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(printable(" ".join(message.split())))
        self.exit_code = exit_code  # type: ignore[misc]


def reason(error: Exception) -> str:
    """Give an error's cause without Python's error number."""
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


@contextmanager
def _as_failure() -> Iterator[None]:
    try:
        yield
    except (click.exceptions.NoArgsIsHelpError, BrokenPipeError):
        raise  # click answers these well: with the help page, and with silence.
    except click.UsageError as error:
        raise Failure(error.format_message(), error.exit_code) from error
    except (HippoRulesError, OSError) as error:
        file = error.filename if isinstance(error, OSError) else None
        raise Failure(f"{file}: {reason(error)}" if file else reason(error)) from error
    except KeyboardInterrupt:
        raise click.exceptions.Exit(_INTERRUPTED) from None


class OneLineErrors(click.Group):
    """A group of commands that prints neither tracebacks nor usage blocks."""

    @_as_failure()
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if sys.stdout is None:
            raise Failure("standard output is closed")
        return super().parse_args(ctx, args)

    @_as_failure()
    def invoke(self, ctx: click.Context) -> Any:
        return super().invoke(ctx)
