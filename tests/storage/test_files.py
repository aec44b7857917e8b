import errno
import os
import re
import struct
import subprocess
import sys
from contextlib import nullcontext

import pytest

from hippo_rules import InvalidFormat, InvalidSetup, Match, dumps, hopp, load, load_options, save

MATCH = Match.start("hopp", ["Zoë", "Ben"], seed=7).play(0, "bird a")
OTHER = MATCH.play(0, "reveal b")


@pytest.mark.parametrize(("name", "start"), [("game.txt", "format: 4"), ("game.JSON", "{")])
def test_a_match_is_saved_by_suffix_and_loaded_by_content(tmp_path, name, start):
    save(MATCH, tmp_path / name)
    renamed = (tmp_path / name).rename(tmp_path / "other")
    assert renamed.read_text("utf-8").startswith(start)
    assert load(renamed) == load(str(renamed), Match) == MATCH
    with pytest.raises(InvalidFormat, match=r"other: \w+: expected"):
        load(renamed, hopp.State)


def test_options_load_from_a_file_whose_name_is_in_any_error(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text("penalty_cost = 3")
    assert load_options(hopp, path) == hopp.Options(penalty_cost=3)
    with pytest.raises(InvalidFormat, match=r"house\.toml: unknown key 'penalty_cost'"):
        load_options("hamsters", path)


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save(MATCH, path := tmp_path / "game.txt")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left on device: .*game\.txt"):
        save(OTHER, path)
    assert (load(path), list(tmp_path.iterdir())) == (MATCH, [path])


def test_a_crash_in_mid_save_leaves_the_old_file_whole(tmp_path):
    save(MATCH, path := tmp_path / "game.txt")
    program = """import os, sys, hippo_rules
os.fsync = lambda _: os._exit(9)
hippo_rules.save(hippo_rules.Match.start("hamsters", 2), sys.argv[1])"""
    assert subprocess.run([sys.executable, "-c", program, path], check=False).returncode == 9
    assert load(path) == MATCH


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and permissions")
def test_saving_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(mode=0o600)
    link.symlink_to(real)
    save(MATCH, link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, load(real)) == (True, 0o600, MATCH)


def test_a_path_that_cannot_be_used_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"game\.txt"):
        save(MATCH, tmp_path / "nowhere" / "game.txt")
    with pytest.raises(InvalidSetup, match="path: expected a file's path"):
        save(MATCH, None)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX owners")
def test_saving_keeps_the_owner_and_group_as_far_as_it_may(tmp_path):
    save(MATCH, path := tmp_path / "game.txt")
    owners = (4242, 4343) if os.geteuid() == 0 else (os.geteuid(), max(os.getgroups()))
    os.chown(path, *owners)
    (tmp_path / "hard.txt").hardlink_to(path)
    save(OTHER, path)
    assert (path.stat().st_uid, path.stat().st_gid) == owners
    assert (load(path), load(tmp_path / "hard.txt")) == (OTHER, MATCH)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev")
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_saving_to_standard_output_adds_to_a_log(tmp_path, name):
    (log := tmp_path / "log.txt").write_text("earlier\n")
    program = f"import hippo_rules as h; print(1); h.save(h.hopp.Reveal(0), {name!r}); print(2)"
    with log.open("a") as output:
        subprocess.run([sys.executable, "-c", program], stdout=output, check=True)
    assert log.read_text() == f"earlier\n1\n{dumps(hopp.Reveal(0))}\n2\n"


def test_a_json_file_that_begins_otherwise_is_not_blamed_as_a_record(tmp_path):
    (tmp_path / "a.json").write_text("// mine\n" + dumps(MATCH))
    with pytest.raises(InvalidFormat, match="line 1, column 1: not valid JSON"):
        load(tmp_path / "a.json")


def acl(*entries):
    """Write an access control list as Linux stores it: each entry's kind, rights and id."""
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's access control lists")
def test_saving_gives_nobody_new_access(tmp_path):
    one_more_user = acl((1, 6, -1), (2, 6, 4242), (4, 0, -1), (16, 6, -1), (32, 0, -1))
    shared, private = tmp_path / "shared.txt", tmp_path / "private.txt"
    shared.touch(mode=0o600)
    private.touch(mode=0o640)
    os.setxattr(shared, "system.posix_acl_access", one_more_user)
    save(MATCH, shared)
    assert os.getxattr(shared, "system.posix_acl_access") == one_more_user
    os.setxattr(tmp_path, "system.posix_acl_default", one_more_user)
    save(MATCH, private)
    assert "system.posix_acl_access" not in os.listxattr(private)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links")
@pytest.mark.parametrize("name", ["newdir/", "newdir/.", "loop", "loop/game.txt", "."])
def test_a_path_that_can_be_no_file_is_refused_and_nothing_changes(tmp_path, name):
    (loop := tmp_path / "loop").symlink_to(loop)
    with pytest.raises(OSError, match=re.escape(name)):
        save(MATCH, f"{tmp_path}/{name}")
    assert (list(tmp_path.iterdir()), loop.is_symlink()) == ([loop], True)


@pytest.mark.parametrize(("refusals", "kept"), [(2, OTHER), (100, MATCH)], ids=["briefly", "long"])
def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch, refusals, kept):
    replace, tries = os.replace, iter(range(refusals, -1, -1))

    def held(*paths):
        if next(tries):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    save(MATCH, path := tmp_path / "game.txt")
    monkeypatch.setattr(os, "replace", held)
    with nullcontext() if kept is OTHER else pytest.raises(PermissionError, match=r"game\.txt"):
        save(OTHER, path)
    assert (load(path), list(tmp_path.iterdir())) == (kept, [path])


def test_an_empty_file_is_called_empty(tmp_path):
    (tmp_path / "a.txt").write_text("\n")
    with pytest.raises(InvalidFormat, match=r"a\.txt: it is empty"):
        load(tmp_path / "a.txt")
