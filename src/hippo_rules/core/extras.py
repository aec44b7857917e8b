"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager

from hippo_rules.core.errors import HippoRulesError


class MissingExtra(HippoRulesError, ModuleNotFoundError):
    """A feature needs a package that the plain install leaves out."""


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
