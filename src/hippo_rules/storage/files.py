"""Read and write files. A failed save leaves the old file whole."""

import errno
import os
import shutil
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, overload

from typing_extensions import TypeForm

from hippo_rules.core.errors import InvalidSetup, located, mismatch, printable
from hippo_rules.core.game import A, AnyGame, E, Game, O, S, V
from hippo_rules.match import Match
from hippo_rules.registry import find_game
from hippo_rules.storage import json_saves, options_files
from hippo_rules.storage.text import LARGEST_FILE, loadable

T = TypeVar("T")

FilePath = str | os.PathLike[str]

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)  # In seconds.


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
        write_atomically(path, loadable(json_saves.dumps(value) + "\n").encode())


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
    json_saves.expected_classes(expect)  # A wrong argument is not the file's fault.
    content = read_bytes(path)
    with located(printable(os.fspath(path))):
        return json_saves.loads(content, expect)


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
    target = Path(os.path.realpath(_path(path)))
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        if _is_no_file(os.fspath(path)):
            sys.stdout.flush()  # It may be that very stream.
            with open(path, "ab") as stream:  # noqa: PTH123
                stream.write(content)
            return
        with draft.open("xb") as file:
            if target.exists():
                _copy_permissions(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:  # Name the user's file, not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_no_file(path: str) -> bool:
    """Tell a folder, a device or a stream, which must not be replaced by a file."""
    if path.endswith(("/", os.sep, "/.")) or path.startswith(("/dev/std", "/dev/fd/")):
        return True
    try:
        return not stat.S_ISREG(Path(path).stat().st_mode)
    except FileNotFoundError:
        return False


def _copy_permissions(target: Path, draft: Path) -> None:
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    if sys.platform != "win32":
        was = target.stat()
        for owner, group in (-1, was.st_gid), (was.st_uid, -1):  # Each may be allowed on its own.
            with suppress(OSError):
                os.chown(draft, owner, group)
    if sys.platform == "linux":
        with suppress(OSError):  # The folder may have handed down a list that the file has not.
            os.removexattr(draft, "system.posix_acl_access")
    shutil.copystat(target, draft)  # On Linux this includes the access control list.


def _replace(draft: Path, target: Path) -> None:
    for pause in _PAUSES:  # On Windows, a virus scanner or the indexer may hold a file a moment.
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def read_bytes(path: FilePath) -> bytes:
    """Read a file, but no more of it than it takes to refuse one that is too large."""
    with _path(path).open("rb") as file:
        return file.read(LARGEST_FILE + 1)


def _path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InvalidSetup(mismatch("path", "a file's path", path))
    return Path(path)
