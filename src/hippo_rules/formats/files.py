"""Read and write files. A failed save leaves the old file whole."""

from __future__ import annotations

import errno
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, overload

from hippo_rules.core.errors import InvalidFormat, InvalidSetup, located, mismatch, printable
from hippo_rules.core.game import A, AnyGame, E, Game, O, S, V
from hippo_rules.formats import options_files, saves
from hippo_rules.match import Match
from hippo_rules.match.record_lines import names_a_game
from hippo_rules.registry import find_game
from hippo_rules.serialisation.decoding import LARGEST_FILE, decoded, loadable
from hippo_rules.serialisation.envelope import StoredMatch

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

FilePath = str | os.PathLike[str]

_MOST_LINKS = 40


def save(value: object, path: FilePath) -> None:
    """Write a value to a file, which is replaced in one step.

    A match is written as a record, unless the name ends in `.json`. All else is written as JSON.

    The file keeps its permissions, and its owner and group where the system allows. A symbolic
    link is followed, while another hard link to the file keeps the old content.

    Raises:
        InvalidFormat: As `dumps` does.
        InvalidSetup: If `path` is no path.
        OSError: If the file cannot be written. What was there before is then still there.
    """
    if isinstance(value, Match) and _path(path).suffix.lower() != ".json":
        write_atomically(path, value.to_record().encode())
    else:
        write_atomically(path, loadable(saves.dumps(value) + "\n").encode())


@overload
def load(path: FilePath, expect: type[T] | tuple[type[T], ...]) -> T: ...
@overload
def load(path: FilePath, expect: None = None) -> Any: ...
@overload
def load(path: FilePath, expect: TypeForm[T]) -> T: ...
@overload
def load(path: FilePath, expect: object) -> Any: ...
def load(path: FilePath, expect: object = None) -> Any:
    """Read a file of JSON or a record, whichever it holds. `expect` is as in `from_dict`.

    Raises:
        InvalidFormat: Naming the file, the place and the cause.
        InvalidSetup: If `path` or `expect` cannot be used.
        OSError: If the file cannot be opened.
    """
    allowed, content = saves.expected_classes(expect), read_bytes(path)
    with located(printable(os.fspath(path))):
        text = decoded(content)
        meant_as_json = text.lstrip().startswith(("{", "[")) or Path(path).suffix.lower() == ".json"
        if meant_as_json and not names_a_game(text):
            return saves.loads(text, expect)
        if allowed and StoredMatch not in allowed:
            raise InvalidFormat(mismatch("file", "JSON", text))
        return Match.from_record(text)


@overload
def load_options(game: Game[S, A, V, E, O], path: FilePath) -> O: ...
@overload
def load_options(game: str, path: FilePath) -> Any: ...
def load_options(game: str | AnyGame, path: FilePath) -> Any:
    """Read a game's `Options` from a TOML or JSON file.

    Raises:
        InvalidFormat: Naming the file, and the line or key that is wrong.
        InvalidSetup: If there is no such game, or `path` is no path.
        OSError: If the file cannot be opened.
    """
    game, content = find_game(game), read_bytes(path)
    with located(printable(os.fspath(path))):
        return options_files.parse_options(game, content)


def write_atomically(path: FilePath, content: bytes) -> None:
    """Put a new file in the old one's place, in one step, as `save` describes."""
    if (descriptor := _descriptor(_path(path))) is not None:
        sys.stdout.flush()
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(content)
        return
    if _path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(content)  # A device or a pipe must not be replaced by a file.
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            if target.exists():
                _copy_owner(target, draft)
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:  # Name the user's file, not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _descriptor(path: Path) -> int | None:
    """Give the open stream that a name such as `/dev/stdout` stands for, if it does."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
            return int(path.name) if path.exists() else None
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _copy_owner(source: Path, target: Path) -> None:
    if sys.platform != "win32":
        was = source.stat()
        for owner, group in (-1, was.st_gid), (was.st_uid, -1):  # Each may be allowed on its own.
            with suppress(OSError):
                os.chown(target, owner, group)


def read_bytes(path: FilePath) -> bytes:
    """Read a file, but no more of it than it takes to refuse one that is too large."""
    with _path(path).open("rb") as file:
        return file.read(LARGEST_FILE + 1)


def _path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InvalidSetup(mismatch("path", "a file's path", path))
    return Path(path)
