"""Decode files as people and their editors save them, within a limit on their size."""

import json
import re
import warnings

from hippo_rules.core.errors import InvalidFormat, mismatch, quote

LONGEST_TEXT = 4_000_000
"""The most characters in a save or record. A usual one has about 2,000."""

LARGEST_FILE = 4 * LONGEST_TEXT + 4
"""No encoding takes more bytes for the longest text."""

LINE_END = re.compile(r"\r{0,2}\n|\r")
"""Any system's line end, and the doubled one that comes of converting a file twice."""

_STRAY = re.compile(r"[\udc80-\udcff]")  # What `surrogateescape` makes of a byte that is not UTF-8.


def decoded(source: str | bytes, longest: int = LONGEST_TEXT) -> str:
    """Return text as it is, and decode bytes from Unicode, or with a warning Windows-1252."""
    if not isinstance(source, str | bytes | bytearray):
        raise InvalidFormat(mismatch("input", "text or bytes", source))
    if not isinstance(source, str) and len(source) <= LARGEST_FILE:
        source = _decode(source)
    if not isinstance(source, str) or len(source) > longest:
        raise InvalidFormat(f"too large: the limit is {longest:,} characters")
    # DOS editors end a file with Ctrl-Z.
    return source.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").removesuffix("\x1a")


def _decode(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        if not encoding.startswith("utf-8"):
            raise InvalidFormat(f"not text in {encoding}: see byte {error.start + 1}") from None
    text = LINE_END.sub("\n", raw.decode(encoding, "surrogateescape"))
    before = _STRAY.split(text, maxsplit=1)[0].count("\n")
    # If a name is not UTF-8, the whole file is taken for Windows-1252. Otherwise only the line or
    # comment with the stray byte is, so that it cannot garble the names.
    piece = r"(?s).+" if re.search(f"(?im)^player[^#\n]*{_STRAY.pattern}", text) else r"[^#\n]+"
    try:
        text = re.sub(piece, lambda found: _as_windows_1252(found[0]), text)
    except UnicodeDecodeError:
        raise InvalidFormat(f"line {before + 1}: not text in UTF-8 or Windows-1252") from None
    guess = f"line {before + 1} is the first that is not UTF-8, so Windows-1252 was guessed"
    read = text.split("\n", before + 1)[before]
    warnings.warn(f"{guess}: {quote(read)}", UnicodeWarning, stacklevel=4)
    return text


def _as_windows_1252(text: str) -> str:
    return text.encode(errors="surrogateescape").decode("cp1252") if _STRAY.search(text) else text


def loadable(text: str) -> str:
    """Refuse to write what could not be read back."""
    if len(text) > LONGEST_TEXT:
        raise InvalidFormat(f"too large to load again: the limit is {LONGEST_TEXT:,} characters")
    return text
