"""Stored text: its encoding, its line ends and the limit on its size."""

from hippo_rules.core.errors import InvalidFormat, mismatch

LONGEST_TEXT = 4_000_000
"""The most characters in a save or record. A usual one has about 2,000."""

LARGEST_FILE = 4 * LONGEST_TEXT + 4
"""UTF-8 takes no more bytes for the longest text."""


def decoded(source: str | bytes, longest: int = LONGEST_TEXT) -> str:
    """Give text, or bytes in UTF-8, as text whose lines end in a newline alone."""
    if not isinstance(source, str | bytes | bytearray):
        raise InvalidFormat(mismatch("input", "text or bytes", source))
    if not isinstance(source, str) and len(source) <= LARGEST_FILE:
        try:
            # No text has a zero byte. UTF-16 is full of them, and might pass for UTF-8.
            source = source.replace(b"\0", b"\xff").decode()
        except UnicodeDecodeError as error:
            line = _with_newlines(error.object[: error.start].decode()).count("\n") + 1
            raise InvalidFormat(f"line {line}: this is not UTF-8. Save the file as UTF-8") from None
    if not isinstance(source, str) or len(source) > longest:
        raise InvalidFormat(f"too large: the limit is {longest:,} characters")
    # DOS editors end a file with Ctrl-Z.
    return _with_newlines(source.lstrip("\N{BYTE ORDER MARK}").removesuffix("\x1a"))


def _with_newlines(text: str) -> str:
    # The first of these line ends comes of converting a file twice.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def loadable(text: str) -> str:
    """Refuse to write what could not be read back."""
    if len(text) > LONGEST_TEXT:
        raise InvalidFormat(f"too large to load again: the limit is {LONGEST_TEXT:,} characters")
    return text
