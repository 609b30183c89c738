"""What differs between Windows, macOS and Linux: open files, names, long paths, encodings of output."""

import json
import os
import subprocess
import sys

import pytest
from test_archives import hpi1
from test_maps import tnt
from test_save import EDITED, child, edited, posix
from toy_mod import FILES, FORT, commit, contents, git

import gamedefs as gd

windows = pytest.mark.skipif(os.name != "nt", reason="only Windows has this obstacle")

PACKED = {path: text.encode("latin-1") for path, text in EDITED.items()}


@pytest.fixture
def folder(make_mod):
    return make_mod(FILES)


@pytest.fixture
def archive(make_mod):
    return make_mod({"a.ufo": hpi1(PACKED)}, "archives") / "a.ufo"


def skip_unless_one_file(tmp_path, name, other):
    (tmp_path / name).touch()
    if not (tmp_path / other).exists():
        pytest.skip("this disk tells those names apart")


def command(*arguments):
    return [sys.executable, "-m", "gamedefs", *arguments]


@windows
@pytest.mark.parametrize("renames", [False, True])
def test_an_open_file_stops_the_whole_save(folder, renames):
    mod = edited(folder)
    if renames:
        mod.units.rename("tank", "heavy")
    with (folder / "units/TANK.FBI").open("rb"), pytest.raises(PermissionError, match="another program") as caught:
        mod.save()
    assert str(caught.value).startswith(str(folder / "units/TANK.FBI"))
    assert contents(folder) == FILES
    mod.save()
    assert gd.ta.load(folder).units["heavy" if renames else "tank"].maxdamage == 1001


@windows
def test_an_open_file_stops_packing_and_the_whole_unpacking(folder, archive):
    with archive.open("rb"), pytest.raises(PermissionError, match="another program"):
        gd.archive.pack(folder, archive, overwrite=True)
    assert (os.listdir(archive.parent), archive.read_bytes()) == (["a.ufo"], hpi1(PACKED))
    with (folder / "download/scout.tdf").open("rb"), pytest.raises(PermissionError, match="another program"):
        gd.archive.unpack(archive, folder, overwrite=True)
    assert contents(folder) == FILES


def test_a_read_only_file_stops_packing_and_the_whole_unpacking(folder, archive):
    for path in (archive, folder / "download/scout.tdf"):
        path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"a\.ufo: .*read-only"):
        gd.archive.pack(folder, archive, overwrite=True)
    with pytest.raises(PermissionError, match=r"scout\.tdf: .*read-only"):
        gd.archive.unpack(archive, folder, overwrite=True)
    assert (contents(folder), archive.read_bytes()) == (FILES, hpi1(PACKED))


def test_packing_does_not_replace_an_output_that_appears_meanwhile(folder, tmp_path):
    output = tmp_path / "a.ufo"
    with pytest.raises(FileExistsError):
        gd.archive.pack(folder, output, progress=lambda *_: output.write_bytes(b"theirs") and None)
    assert (output.read_bytes(), sorted(os.listdir(tmp_path))) == (b"theirs", ["a.ufo", "mod"])


def test_paths_may_be_longer_than_260_characters(archive, tmp_path):
    deep = tmp_path.joinpath(*["deep" * 20] * 4)
    for overwrite in (False, True):
        gd.archive.unpack(archive, deep / "mod", overwrite=overwrite)
    mod = edited(deep / "mod")
    mod.units.rename("scout", "spy")
    mod.save()
    gd.archive.pack(deep / "mod", deep / "b.ufo")
    assert gd.ta.load(deep / "b.ufo").units["spy"].maxdamage == 257


@windows
@pytest.mark.parametrize("name", ["aux.fbi", "a:b.fbi", "a?.fbi", "a./b.fbi", "a\\..\\..\\..\\out.fbi"])
@pytest.mark.parametrize("to", [None, "over"])
def test_a_name_that_windows_would_misread_is_not_written(make_mod, tmp_path, name, to):
    archive = make_mod({"a.sdz": hpi1({f"units/{name}": FORT.encode()})}) / "a.sdz"
    mod = gd.ta.load(archive, make_mod({}, "top"), engine="spring")
    mod.units.add("maxdamage", 1)
    with pytest.raises(gd.Error, match="Windows does not allow"):
        mod.save(to and tmp_path / to)
    with pytest.raises(gd.Error, match="cannot unpack"):
        gd.archive.unpack(archive, tmp_path / "out")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.sdz", "mod", "top"]


def test_two_new_files_that_the_disk_takes_for_one_stop_the_save(make_mod, tmp_path):
    skip_unless_one_file(tmp_path, "\xe9", "\xc9")
    files = {"units/\xe9.fbi": FORT.encode(), "units/\xc9.fbi": FORT.replace("Fort", "Keep").encode()}
    top = make_mod({}, "top")
    mod = edited(make_mod({"a.ufo": hpi1(files)}) / "a.ufo", top)
    with pytest.raises(gd.Error, match="nothing was saved"):
        mod.save()
    assert (contents(top), len(mod.changes())) == ({}, 2)


def test_a_lone_file_may_be_named_in_another_letter_case(make_mod, tmp_path):
    skip_unless_one_file(tmp_path, "a", "A")
    folder = make_mod({"Dale.ota": "[GlobalHeader] { gravity=3; }", "Dale.tnt": tnt()})
    dale = gd.ta.load_map(folder / "DALE.OTA")
    assert (dale.gravity, dale.terrain.width) == (3, 4)


def test_the_clutter_of_finder_and_explorer_is_ignored(make_mod, tmp_path):
    folder = make_mod(FILES | dict.fromkeys(["units/._fort.fbi", "units/Thumbs.db", "Desktop.ini"], b"\0\5\x16\7"))
    assert gd.ta.load(folder).problems == []
    assert gd.archive.pack(folder, tmp_path / "a.ufo") == len(FILES)


def test_errors_of_the_system_become_the_usual_exceptions(folder):
    for path in (folder / "none.tdf", folder / "none" / "none.tdf"):
        with pytest.raises(FileNotFoundError) as caught:
            gd.tdf.load(path)
        assert (caught.value.errno, caught.value.filename) == (2, str(path))


@posix
def test_a_large_save_on_many_cores_stays_within_the_open_files_that_macos_allows(make_mod, monkeypatch):
    monkeypatch.setenv("RAYON_NUM_THREADS", "16")
    folder = make_mod({f"units/u{number}.fbi": FORT.replace("Fort", f"u{number}") for number in range(1100)})
    script = """
mod.units.add("maxdamage", 1)
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
print(len(mod.save()))
"""
    done = child(folder, script)
    assert (done.stdout, done.stderr) == ("1100\n", "")


def test_a_checkout_with_converted_line_ends_equals_its_revision(make_mod):
    folder = make_mod(FILES | {"units/fort.fbi": FORT.replace(" Name=Fort", " Name=Two\nlines")}, "repository/mod")
    commit(folder.parent)
    git(folder, "config", "core.autocrlf", "true")
    (folder / "units/fort.fbi").unlink()
    git(folder, "checkout", ".")
    assert b"\r\n" in (folder / "units/fort.fbi").read_bytes()
    old, now = gd.ta.load(folder, rev="HEAD"), gd.ta.load(folder)
    assert (len(gd.diff(old, now)), gd.diff(old, now).patch()) == (0, b"")
    assert len(now.check(against=old)) == 0


def test_redirected_output_is_utf8_whatever_the_locale(make_mod):
    folder = make_mod({"units/fort.fbi": FORT.replace("30000", "\xe9")}, "\u0436")
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONIOENCODING"}
    if os.name == "posix":
        environment |= {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = subprocess.run(command("check", folder, "--format", "json"), capture_output=True, env=environment)
    found = json.dumps(json.loads(done.stdout.decode()), ensure_ascii=False)
    assert ("\xe9" in found, "\u0436" in found) == (True, True)


def test_a_reader_that_has_had_enough_is_no_failure():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(command("demo"), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
