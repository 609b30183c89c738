"""Saving: in place, with layers, as an overlay, and when things go wrong."""

import contextlib
import os
import signal
import stat
import subprocess
import sys

import pytest
from toy_mod import FILES, FORT, TANK, contents, replaced, state

import gamedefs as gd

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, links and limits")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a signal on changes to a folder")

EDITED = {path: text.replace("1000", "1001").replace("255", "256") for path, text in FILES.items()}
EDITED["units/fort.fbi"] = FORT.replace("30000", "30001")
CHILD = """
import fcntl, os, resource, signal, sys
import gamedefs as gd
mod = gd.ta.load(sys.argv[1], engine="ta")
"""


@pytest.fixture
def folder(make_mod):
    return make_mod(FILES)


def edited(*layers):
    mod = gd.ta.load(*layers, engine="ta")
    mod.units.add("maxdamage", 1)
    return mod


def child(folder, script):
    return subprocess.run([sys.executable, "-B", "-c", CHILD + script, folder], capture_output=True, text=True)


def test_only_changed_files_are_written(folder):
    mod, untouched = edited(folder), (folder / "weapons/guns.tdf").stat().st_ino
    assert sorted(mod.save()) == sorted(folder.glob("units/*"))
    assert (contents(folder), (folder / "weapons/guns.tdf").stat().st_ino) == (EDITED, untouched)
    assert (len(mod.changes()), mod.save()) == (0, [])
    mod.units.add("maxdamage", -1)
    mod.save()
    assert contents(folder) == FILES


@pytest.mark.parametrize("packed", [False, True])
def test_an_edited_base_file_goes_to_the_top_layer(folder, make_mod, tmp_path, packed):
    base, top = tmp_path / "base.ufo" if packed else folder, make_mod({"Units/fort.fbi": FORT}, "top")
    gd.archive.pack(folder, tmp_path / "base.ufo")
    edited(base, top).save()
    assert contents(folder) == FILES
    assert contents(top) == {"U" + path[1:]: text for path, text in EDITED.items() if path.startswith("units")}


@pytest.mark.parametrize(("engine", "name"), [("ta", "deep/over"), ("ta", "over.ufo"), ("spring", "over.sdz")])
def test_an_overlay_gives_the_edited_mod(folder, tmp_path, engine, name):
    mod = gd.ta.load(folder, engine=engine)
    mod.units.rename("scout", "spy")
    for _ in range(2):
        mod.save(to=tmp_path / name)
        assert state(gd.ta.load(folder, tmp_path / name, engine=engine)) == state(mod)
        assert mod.changes()
        mod.revert()
        mod.units["tank"].maxdamage = 5
    assert contents(folder) == FILES


def test_an_overlay_replaces_foreign_files_only_when_told(folder, make_mod):
    theirs = {"units/TANK.FBI": "theirs", "notes.txt": "kept"}
    mod, overlay = edited(folder), make_mod(theirs, "over")
    with pytest.raises(gd.Error, match="overwrite"):
        mod.save(to=overlay)
    assert contents(overlay) == theirs
    mod.save(to=overlay, overwrite=True)
    assert contents(overlay) == theirs | {path: text for path, text in EDITED.items() if path.startswith("units")}


def test_an_overlay_gets_no_twin_in_another_letter_case(folder, make_mod):
    overlay = make_mod({"Units/tank.fbi": TANK}, "over")
    edited(folder).save(to=overlay, overwrite=True)
    assert sorted(map(str.lower, contents(overlay))) == ["units/fort.fbi", "units/scout.fbi", "units/tank.fbi"]


def test_a_lower_layer_is_no_place_for_an_overlay(folder, make_mod):
    with pytest.raises(gd.Error, match="layer"):
        edited(folder, make_mod({}, "top")).save(to=folder, overwrite=True)
    assert contents(folder) == FILES


@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
@pytest.mark.parametrize(("head", "tail"), [("\xef\xbb\xbf", ""), ("", "\x1a"), ("", "[BROKEN]{range=")])
def test_marks_and_broken_parts_keep_their_bytes(make_mod, head, tail):
    files = {"weapons/a.tdf": f"{head}[GUN]{{ID=1;range=200;}}\n{tail}"}
    folder = make_mod({path: text.encode("latin-1") for path, text in files.items()})
    mod = gd.ta.load(folder, engine="ta")
    mod.weapons["gun"].range = 250
    mod.save()
    assert contents(folder) == replaced("weapons/a.tdf", "200", "250", files)


@posix
def test_permissions_and_symlinks_are_kept(folder, tmp_path):
    link = folder / "units/fort.fbi"
    link.symlink_to(link.rename(tmp_path / "real.fbi"))
    (folder / "units/scout.fbi").chmod(0o750)
    edited(folder).save()
    assert (contents(folder), link.is_symlink()) == (EDITED, True)
    assert stat.S_IMODE((folder / "units/scout.fbi").stat().st_mode) == 0o750


@posix
def test_a_renamed_file_keeps_its_permissions(folder):
    (folder / "units/scout.fbi").chmod(0o600)
    mod = gd.ta.load(folder)
    mod.units.rename("scout", "spy")
    mod.save()
    assert stat.S_IMODE((folder / "units/spy.fbi").stat().st_mode) == 0o600


def test_a_read_only_file_stops_the_whole_save(folder):
    mod = edited(folder)
    (folder / "units/scout.fbi").chmod(0o444)
    with pytest.raises(PermissionError, match="scout"):
        mod.save()
    assert (contents(folder), len(mod.changes())) == (FILES, 3)
    (folder / "units/scout.fbi").chmod(0o644)
    mod.save()
    assert contents(folder) == EDITED


@posix
@pytest.mark.parametrize("names", ["'tank'", "['tank', 'scout', 'fort']"])
@pytest.mark.parametrize("to", ["None", "sys.argv[1] + '/new/over'"])
def test_a_full_disk_leaves_everything_as_it_was(folder, names, to):
    script = f"""
count = mod.units.select({names}).add("maxdamage", 1)
resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
try:
    mod.save({to})
except OSError:
    print(len(mod.changes()) == count)
"""
    done = child(folder, script)
    assert (done.stdout, done.stderr) == ("True\n", "")
    assert (contents(folder), (folder / "new").exists()) == (FILES, False)


@pytest.mark.parametrize("layered", [False, True])
@pytest.mark.parametrize("change", ["same size and time", "deleted"])
def test_a_concurrent_change_is_refused_with_the_edits_kept(folder, make_mod, layered, change):
    top, path = make_mod({}, "top"), folder / "units/fort.fbi"
    mod, before = edited(folder, *[top] * layered), path.stat()
    path.write_bytes(FORT.replace("30000", "20000").encode())
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    if change == "deleted":
        path.unlink()
    theirs = contents(folder)
    with pytest.raises(gd.Error, match=r"fort\.fbi"):
        mod.save()
    assert (contents(folder), contents(top), len(mod.changes())) == (theirs, {}, 3)


@pytest.mark.parametrize("name", ["heavy.fbi", "HEAVY.FBI"])
def test_a_file_that_appeared_since_loading_is_refused(folder, name):
    mod = gd.ta.load(folder)
    mod.units.duplicate("scout", "heavy")
    (folder / "units" / name).write_text("theirs")
    with pytest.raises(gd.Error, match=r"(?i)heavy"):
        mod.save()
    assert contents(folder) == {**FILES, f"units/{name}": "theirs"}


def test_a_change_to_a_file_that_was_not_edited_is_left_alone(folder):
    mod = edited(folder)
    (folder / "weapons/guns.tdf").write_text("// theirs")
    mod.save()
    assert contents(folder) == {**EDITED, "weapons/guns.tdf": "// theirs"}


def kill_save(folder, event, edit='mod.units.add("maxdamage", 1)'):
    """The kernel kills the child at the first such event among the unit files, so no timing is involved."""
    script = f"""
{edit}
watched = os.open(sys.argv[1] + "/units", os.O_RDONLY)
try:
    fcntl.fcntl(watched, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(watched, fcntl.F_NOTIFY, fcntl.{event})
except OSError:
    sys.exit(77)
mod.save()
"""
    done = child(folder, script)
    if done.returncode == 77:
        pytest.skip("this kernel cannot watch a folder")
    assert done.returncode == -signal.SIGKILL, done.stderr


@linux
@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
@pytest.mark.parametrize("event", ["DN_CREATE", "DN_MODIFY", "DN_RENAME"])
def test_a_killed_save_is_reported_and_can_be_finished(folder, event):
    kill_save(folder, event)
    assert all(contents(folder)[path] in (FILES[path], EDITED[path]) for path in FILES)
    left = sum(contents(folder)[path] != EDITED[path] for path in FILES)
    assert left == (2 if event == "DN_RENAME" else 3)
    mod = edited(folder)
    assert list(mod.units) == ["fort", "scout", "tank"]
    assert ["recover" in f"{problem.message} {problem.help}" for problem in mod.problems] == [True]
    with pytest.raises(gd.Error, match="recover"):
        mod.save()
    assert (gd.recover(folder), gd.recover(folder)) == (left, None)
    assert (contents(folder), gd.ta.load(folder).problems) == (EDITED, [])


@linux
def test_a_killed_rename_can_be_finished(folder, make_mod):
    kill_save(folder, "DN_DELETE", 'mod.units.rename("scout", "spy")')
    gd.recover(folder)
    mod = gd.ta.load(make_mod(FILES, "whole"))
    mod.units.rename("scout", "spy")
    mod.save()
    assert contents(folder) == contents(mod.layers[0])


@linux
def test_finishing_does_not_replace_newer_work(folder):
    kill_save(folder, "DN_CREATE")
    (folder / "units/fort.fbi").write_text("theirs")
    with pytest.raises(gd.Error, match="fort"):
        gd.recover(folder)
    assert (folder / "units/fort.fbi").read_text() == "theirs"


@posix
def test_a_lower_layer_is_not_written_through_a_link(folder, make_mod):
    top = make_mod({}, "top")
    (top / "units").symlink_to(folder / "units")
    with contextlib.suppress(gd.Error):
        edited(folder, top).save()
    assert contents(folder) == FILES
