"""Take in text as people and their editors save it, within limits. Every format starts here."""

import codecs
import re

from hippo_rules.core.errors import InvalidFormat, mismatch

LONGEST_TEXT = 4_000_000
"""The most characters in a save or record. A usual one has about 2,000."""

LARGEST_FILE = 4 * LONGEST_TEXT + 4
"""No encoding takes more bytes for the longest text."""

LINE_END = re.compile(r"\r{0,2}\n|\r")
"""Any system's line end, and the doubled one that comes of converting a file twice."""

# UTF-32 goes first, since its little-endian mark begins like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decoded(source: str | bytes, longest: int = LONGEST_TEXT) -> str:
    """Return text as it is, and decode bytes from UTF-8, UTF-16 or Windows-1252."""
    if not isinstance(source, str | bytes | bytearray):
        raise InvalidFormat(mismatch("input", "text or bytes", source))
    if not isinstance(source, str) and len(source) <= LARGEST_FILE:
        source = _decode(source)
    if not isinstance(source, str) or len(source) > longest:
        raise InvalidFormat(f"too large: the limit is {longest:,} characters")
    # DOS editors end a file with Ctrl-Z.
    return source.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").removesuffix("\x1a")


def _decode(raw: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS if raw.startswith(mark)][:1]
    if not encodings and 0 in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError as error:
            position = error.start
    raise InvalidFormat(f"not text in UTF-8, UTF-16 or Windows-1252: see byte {position + 1}")


def loadable(text: str) -> str:
    """Refuse to write what could not be read back."""
    if len(text) > LONGEST_TEXT:
        raise InvalidFormat(f"too large to load again: the limit is {LONGEST_TEXT:,} characters")
    return text
