"""The versions of saves, records and options files. Each is written in the oldest that holds it."""

from hippo_rules.core.errors import InvalidFormat, mismatch
from hippo_rules.core.values import Value

FORMATS = (1, 2)


def format_of(*values: object) -> int:
    """Give the oldest format that can hold all of these values."""
    return max([value._format() for value in values if isinstance(value, Value)], default=1)


def check_format(version: object) -> None:
    """Refuse a format version that this release does not know."""
    if type(version) is int and FORMATS[-1] < version < 10**6:
        raise InvalidFormat(
            f"format {version} is newer than this release of hippo-rules, which reads up to format "
            f"{FORMATS[-1]}: upgrade it"
        )
    if type(version) is not int or version not in FORMATS:
        raise InvalidFormat(mismatch("format", " or ".join(map(str, FORMATS)), version))
