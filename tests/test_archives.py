"""Archives are built and read back here by small routines of their own, which share nothing with the library."""

import io
import lzma
import os
import random
import signal
import struct
import sys
import tempfile
import warnings
import zipfile
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamedefs as gd
from gamedefs.cli import progress

TRAILER = b"Copyright 1998 Cavedog Entertainment"
STORED, LZ77, ZLIB = 0, 1, 2
PIECE = 65536
SMALL = {
    "units/Tank.fbi": b"[UNITINFO] { MaxDamage=900; }\r\n" * 9,
    "units/empty.fbi": b"",
    "anims/deep/caf\xe9.gaf": bytes(range(200)),
    "readme.txt": b"z" * 40,
}
LARGE = SMALL | {
    "maps/noise.tnt": random.Random(1).randbytes(5000) * 4 + b"plain " * 9000,
    "maps/exact.tnt": b"ab" * (PIECE // 2),
}
needs_unix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or names that Windows lacks")


def words(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


def lz77(data):
    items, seen, at = [], {}, 0
    while at < len(data):
        start, seen[data[at : at + 2]], length = seen.get(data[at : at + 2]), at, 0
        if start is not None and at - start < 4096 and (start + 1) % 4096:
            while length < 17 and at + length < len(data) and data[start + length] == data[at + length]:
                length += 1
        items.append(struct.pack("<H", (start + 1) % 4096 << 4 | length - 2) if length > 1 else data[at : at + 1])
        at += max(length, 1)
    items.append(b"\0\0")
    groups = [items[first : first + 8] for first in range(0, len(items), 8)]
    return b"".join(bytes([sum(len(item) - 1 << bit for bit, item in enumerate(g))]) + b"".join(g) for g in groups)


def chunk(data, method, scrambled=True):
    payload = lz77(data) if method == LZ77 else zlib.compress(data)
    if scrambled:
        payload = bytes((byte ^ index) + index & 255 for index, byte in enumerate(payload))
    return b"SQSH" + bytes([2, method, scrambled]) + words(len(payload), len(data), sum(payload)) + payload


def tree_of(files):
    """[(name, bytes or such a list)]. A list passes through, so that a test can repeat or misspell names."""
    if isinstance(files, list):
        return files
    found = {}
    for path, content in files.items():
        first, _, rest = path.partition("/")
        found[first] = found.get(first, {}) | {rest: content} if rest else content
    return [(name, tree_of(item) if isinstance(item, dict) else item) for name, item in found.items()]


def hpi1(files, method=ZLIB, key=0, scrambled=True, trailer=TRAILER):
    """Children come before their parents, unlike in the game's own archives."""
    out, records = bytearray(20), []

    def add(data):
        out.extend(data)
        return len(out) - len(data)

    def add_folder(tree):
        entries = b""
        for name, item in tree:
            target = add_folder(item) if isinstance(item, list) else add(bytes(9))
            records.extend([] if isinstance(item, list) else [(target, item)])
            entries += words(add(name.encode("cp1252") + b"\0"), target) + bytes([isinstance(item, list)])
        return add(words(len(tree), add(entries)))

    root = add_folder(tree_of(files))
    out[:20] = b"HAPI" + words(0x10000, len(out), key, root)
    for record, content in records:
        chunks = [chunk(content[at : at + PIECE], method, scrambled) for at in range(0, len(content), PIECE)]
        start = add(words(*map(len, chunks)) + b"".join(chunks) if method else content)
        out[record : record + 9] = words(start, len(content)) + bytes([method])
    if key:
        out[20:] = bytes((byte ^ (key << 2 | key >> 6) ^ at) & 255 for at, byte in enumerate(out[20:], 20))
    return bytes(out) + trailer


def hpi2(files, method=ZLIB, piece=1 << 30):
    data, names, directory = bytearray(), bytearray(b"\0"), bytearray(20)

    def add(block, content):
        block.extend(content)
        return len(block) - len(content)

    def add_folder(record, name_offset, tree):
        named = [(add(names, name.encode("cp1252") + b"\0"), item) for name, item in tree]
        folders = [(name, item) for name, item in named if isinstance(item, list)]
        first_folder, first_file = add(directory, bytes(20 * len(folders))), len(directory)
        for name, item in named:
            if isinstance(item, bytes):
                packed = b"".join(chunk(item[at : at + piece], method) for at in range(0, len(item), piece) if method)
                add(directory, words(name, 32 + add(data, packed or item), len(item), len(packed), 930_000_000, 0))
        counts = words(name_offset, first_folder, len(folders), first_file, len(named) - len(folders))
        directory[record : record + 20] = counts
        for number, (name, item) in enumerate(folders):
            add_folder(first_folder + 20 * number, name, item)

    add_folder(0, 0, tree_of(files))
    blocks = [chunk(bytes(block), method, False) if method else block for block in (directory, names)]
    places = [number for block in blocks for number in (32 + add(data, block), len(block))]
    return b"HAPI" + words(0x20000, *places, 32, 0) + data


def sdz(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(zipfile.ZipInfo("units/"), b"")
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return out.getvalue()


def sd7(files):
    """One solid LZMA2 block."""

    def number(value):
        return b"\xff" + struct.pack("<Q", value)

    def bits(flags):
        return bytes(sum(f << 7 - bit for bit, f in enumerate(flags[at : at + 8])) for at in range(0, len(flags), 8))

    def section(kind, content):
        return bytes([kind]) + number(len(content)) + content

    streams = [content for content in files.values() if content]
    plain = b"".join(streams)
    packed = lzma.compress(plain, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 16}])
    header = b"\1\4\6\0\1\x09" + number(len(packed)) + b"\0\7\x0b\1\0\1\x21\x21\1\x08\x0c" + number(len(plain))
    header += b"\0\x08\x0d" + number(len(streams)) + b"\x09" + b"".join(number(len(one)) for one in streams[:-1])
    header += b"\x0a\1" + words(*map(zlib.crc32, streams)) + b"\0\0\5" + number(len(files))
    if empty := len(files) - len(streams):
        header += section(14, bits([not content for content in files.values()])) + section(15, bits([True] * empty))
    header += section(17, b"\0" + "".join(f"{name}\0" for name in files).encode("utf-16-le")) + b"\0\0"
    start = struct.pack("<QQI", len(packed), len(header), zlib.crc32(header))
    return b"7z\xbc\xaf\x27\x1c\0\4" + words(zlib.crc32(start)) + start + packed + header


WRITERS = {
    "hpi1 zlib": hpi1,
    "hpi1 lz77 ciphered": lambda files: hpi1(files, LZ77, 0xBF),
    "hpi1 unscrambled": lambda files: hpi1(files, ZLIB, 0x7D, scrambled=False),
    "hpi1 stored": lambda files: hpi1(files, STORED, 0xA6),
    "hpi2 zlib": hpi2,
    "hpi2 lz77 in pieces": lambda files: hpi2(files, LZ77, 30_000),
    "hpi2 stored": lambda files: hpi2(files, STORED),
    "zip": sdz,
    "zip stored": lambda files: sdz(files, zipfile.ZIP_STORED),
    "7z": sd7,
}
SAMPLES = {kind: write(SMALL) for kind, write in WRITERS.items()}


def read_as_the_game_does(data):
    """A strict reader for what `pack` writes."""
    assert data[:8] + data[12:20] == b"HAPI" + words(0x10000, 0, 20)
    assert data[-36:] == b"Copyright 1997 Cavedog Entertainment"
    directory = data[: struct.unpack_from("<I", data, 8)[0]]

    def content(start, size, method):
        assert method == (ZLIB if size else STORED)
        lengths = struct.unpack_from(f"<{-(-size // PIECE)}I", data, start)
        at = start + 4 * len(lengths)
        for number, length in enumerate(lengths):
            payload, expected = data[at + 19 : at + length], min(PIECE, size - number * PIECE)
            assert data[at : at + 19] == b"SQSH\2\2\1" + words(len(payload), expected, sum(payload))
            yield zlib.decompress(bytes((byte - index ^ index) & 255 for index, byte in enumerate(payload)))
            at += length

    def walk(node, prefix):
        count, first = struct.unpack_from("<II", directory, node)
        for name, target, flag in struct.iter_unpack("<IIB", directory[first : first + 9 * count]):
            path = prefix + directory[name : directory.index(0, name)].decode("cp1252")
            if flag:
                yield from walk(target, path + "/")
            else:
                yield path, b"".join(content(*struct.unpack_from("<IIB", directory, target)))

    return dict(walk(20, ""))


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def contents(archive):
    return gd.archive.read_many(archive, gd.archive.names(archive))


@pytest.fixture
def store(tmp_path):
    def write(data):
        (tmp_path / "given.ufo").write_bytes(data)
        return tmp_path / "given.ufo"

    return write


@pytest.mark.parametrize("kind", WRITERS)
def test_every_format_reads_and_unpacks(kind, store, tmp_path):
    archive = store(WRITERS[kind](LARGE))
    assert contents(archive) == LARGE
    assert gd.archive.read(archive, "README.TXT") == LARGE["readme.txt"]
    twice = ["readme.txt", "UNITS\\tank.fbi", "units/tank.FBI"]
    assert list(gd.archive.read_many(archive, twice).values()) == [b"z" * 40, *[LARGE["units/Tank.fbi"]] * 2]
    assert gd.archive.unpack(archive, tmp_path / "new" / "out") == len(LARGE)
    assert files_in(tmp_path / "new" / "out") == LARGE


def test_missing_things_are_named(store, make_mod, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"a\.ufo"):
        gd.archive.pack(make_mod(SMALL), tmp_path / "absent" / "a.ufo")
    with pytest.raises(KeyError, match=r"given\.ufo holds no 'units/tnak\.fbi'.*units/Tank\.fbi"):
        gd.archive.read(store(hpi1(SMALL)), "units/tnak.fbi")
    with pytest.raises(FileNotFoundError):
        gd.archive.names(tmp_path / "absent.ufo")
    with pytest.raises(gd.Error, match="not a file"):
        gd.archive.names(tmp_path)


def test_the_later_of_two_equal_names_wins(store):
    tree = [("a", b"1"), ("units", [("hidden", b"2")]), ("b", b"3"), ("UNITS", [("seen", b"4")]), ("A", b"5")]
    assert list(contents(store(hpi1(tree))).items()) == [("b", b"3"), ("UNITS/seen", b"4"), ("A", b"5")]
    for write in (hpi2, sdz, sd7):
        assert contents(store(write({"a": b"1", "A": b"2"}))) == {"A": b"2"}


def test_a_slash_in_an_hpi_name_makes_no_folder(store):
    assert contents(store(hpi1([("units/a.fbi", b"1")]))) == {"units\\a.fbi": b"1"}


def test_a_missing_trailer_is_reported(store):
    with pytest.warns(gd.DataWarning, match="the game would skip it") as caught:
        assert contents(store(hpi1(SMALL, trailer=TRAILER + b"\n"))) == SMALL
    assert caught[0].filename == __file__


def patched(data, offset, *numbers):
    return data[:offset] + words(*numbers) + data[offset + 4 * len(numbers) :]


ONE_FILE = hpi1({"a": b"text"})
BAD_ARCHIVES = {
    "cut short": b"",
    "saved game": b"HAPIBANK" + bytes(40),
    "does not start like": b"[UNITINFO] { }",
    "limit of 64 MiB": patched(ONE_FILE, 8, 0xFFFF_FFFF),
    "leads outside": patched(ONE_FILE, 16, 5000),
    "more than a file of its size": patched(ONE_FILE, 24, 0xFFFF_FFFF),
    "past its end": patched(ONE_FILE, 20, 5000),
    "inside itself": b"HAPI" + words(0x10000, 39, 0, 20, 1, 28, 37, 20) + b"\1a\0" + TRAILER,
    "nested deeper": hpi1({"d/" * 64 + "a": b""}),
    "longer than the limit": sdz({"n" * 1025: b""}),
    "checksum": ONE_FILE[:-38] + b"??" + TRAILER,
    "only deflate": sdz({"a": b"text"}, zipfile.ZIP_LZMA),
}


@pytest.mark.parametrize("reason", BAD_ARCHIVES)
def test_a_bad_archive_is_refused_with_the_reason(reason, store):
    with pytest.raises(gd.Error, match=rf"given\.ufo: .*{reason}"):
        contents(store(BAD_ARCHIVES[reason]))


def test_a_file_over_the_limit_is_not_read(store):
    archive = store(patched(ONE_FILE, 24, 300 << 20)[:-36] + bytes(400_000) + TRAILER)
    with pytest.raises(gd.Error, match="the limit is 268435456"):
        gd.archive.read(archive, "a")


@pytest.mark.filterwarnings("ignore::gamedefs.DataWarning")
@pytest.mark.parametrize("kind", WRITERS)
def test_a_truncated_archive_is_refused_or_whole(kind, store):
    for length in range(0, len(SAMPLES[kind]), 3):
        archive = store(SAMPLES[kind][:length])
        assert attempt(contents, archive) in (None, SMALL)


def attempt(action, archive, *arguments):
    """The result, or None after an error that names the archive."""
    try:
        return action(archive, *arguments)
    except gd.Error as error:
        message = str(error)
    assert archive.name in message
    return None


DAMAGE = st.binary(min_size=1, max_size=4) | st.sampled_from([words(0), words(20), words(1 << 31), b"\xff" * 4])


@settings(max_examples=500)
@given(st.sampled_from(list(SAMPLES)), st.lists(st.tuples(st.integers(0, 1 << 16), DAMAGE), min_size=1, max_size=3))
def test_a_damaged_archive_unpacks_wholly_or_not_at_all(kind, blows):
    data = bytearray(SAMPLES[kind])
    for place, junk in blows:
        data[place % len(data) : place % len(data) + len(junk)] = junk
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        archive, target = Path(scratch, "damaged.ufo"), Path(scratch, "out")
        archive.write_bytes(data)
        count = attempt(gd.archive.unpack, archive, target)
        assert set(Path(scratch).iterdir()) == ({archive} if count is None else {archive, target})
        if count is not None and kind.startswith(("zip", "7z")):
            assert set(files_in(target).values()) <= set(SMALL.values())


NAMES = st.text("abz09 _-\u20ac", min_size=1, max_size=4)
PATHS = st.lists(NAMES, min_size=1, max_size=4).map(lambda parts: "d/".join(parts) + ".x")
CONTENTS = st.builds(bytes.__mul__, st.binary(max_size=20), st.sampled_from([1, 300, PIECE // 4]))


@settings(max_examples=40)
@given(st.dictionaries(PATHS, CONTENTS, min_size=1, max_size=6), st.sampled_from(["a.ufo", "a.sdz"]))
def test_packing_then_unpacking_gives_the_same_files(files, name):
    with tempfile.TemporaryDirectory() as scratch:
        source, archive, target = (Path(scratch, part) for part in ("in", name, "out"))
        for path, content in files.items():
            (source / path).parent.mkdir(parents=True, exist_ok=True)
            (source / path).write_bytes(content)
        assert gd.archive.pack(source, archive) == gd.archive.unpack(archive, target) == len(files)
        assert files_in(target) == files


def test_other_readers_accept_what_is_packed(make_mod, tmp_path):
    files = LARGE | {"noise.bin": random.Random(2).randbytes(600_000), "zeros.bin": bytes(17 << 20)}
    gd.archive.pack(make_mod(files), tmp_path / "a.CCX")
    assert read_as_the_game_does((tmp_path / "a.CCX").read_bytes()) == files
    gd.archive.pack(tmp_path / "mod", tmp_path / "a.sdz")
    with zipfile.ZipFile(tmp_path / "a.sdz") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    assert contents(tmp_path / "a.sdz") == files


@pytest.mark.parametrize("name", ["a.ufo", "a.sdz"])
def test_packing_is_reproducible_and_leaves_out_clutter(name, make_mod):
    clutter = {".git/config": "x", "units/.svn/entries": "x", "units/CVS/Root": "x", ".DS_Store": "x"}
    one, other = make_mod(LARGE, "one"), make_mod(clutter | dict(reversed(LARGE.items())), "other")
    os.utime(other / "readme.txt", (10**9, 10**9))
    for folder in (one, other, other):
        gd.archive.pack(folder, folder / name, overwrite=True)
    assert (one / name).read_bytes() == (other / name).read_bytes()
    assert (one / name).stat().st_mode == (one / "readme.txt").stat().st_mode


def test_folders_that_differ_in_case_are_merged(make_mod, tmp_path):
    gd.archive.pack(make_mod({"Units/a": "1", "units/b": "2", "units.txt": "3"}), tmp_path / "a.ufo")
    assert contents(tmp_path / "a.ufo") == {"units.txt": b"3", "Units/a": b"1", "Units/b": b"2"}


@pytest.mark.parametrize(
    ("names", "output", "reason"),
    [
        (["a.fbi", "A.FBI"], "a.sdz", "clash"),
        (["Units", "units/a"], "a.ufo", "clash"),
        (["\u0436.fbi"], "a.ufo", "Windows-1252"),
        pytest.param(["a\\b"], "a.ufo", "backslash", marks=needs_unix),
        ([], "a.ufo", "no files"),
        (["a"], "a.sd7", "must end in"),
    ],
)
def test_pack_refuses(names, output, reason, make_mod, tmp_path):
    if reason == "clash" and sys.platform != "linux":
        pytest.skip("needs a disk that tells case apart")
    with pytest.raises(gd.Error, match=reason):
        gd.archive.pack(make_mod(dict.fromkeys(names, "x")), tmp_path / output)
    assert os.listdir(tmp_path) == ["mod"]


@needs_unix
def test_a_pipe_does_not_hang(make_mod, tmp_path):
    os.mkfifo(make_mod(SMALL) / "pipe.ufo")
    with pytest.raises(gd.Error, match="not an ordinary file"):
        gd.archive.pack(tmp_path / "mod", tmp_path / "a.ufo")
    with pytest.raises(gd.Error, match="not a file"):
        gd.archive.names(tmp_path / "mod" / "pipe.ufo")


def test_a_file_that_changes_during_packing_is_noticed(make_mod, tmp_path):
    folder = make_mod({"a": "old"})
    with pytest.raises(gd.Error, match="changed while"):
        gd.archive.pack(folder, tmp_path / "a.ufo", progress=lambda *_: (folder / "a").write_text("longer"))


@pytest.mark.parametrize("name", ["../escaped", "a/../../escaped", "..\\escaped", "C:escaped", "a//b", "ABSOLUTE"])
@pytest.mark.parametrize("write", [sdz, sd7, lambda files: hpi1(list(files.items())), hpi1])
def test_unpacking_stays_inside_its_target(name, write, store, tmp_path):
    archive = store(write({"fine": b"1", name.replace("ABSOLUTE", str(tmp_path / "escaped")): b"2"}))
    with pytest.raises(gd.Error, match=r"cannot unpack .*given\.ufo: the path"):
        gd.archive.unpack(archive, tmp_path / "out")
    assert os.listdir(tmp_path) == ["given.ufo"]


@needs_unix
def test_unpacking_follows_no_link(store, make_mod):
    archive, target, outside = store(hpi1(SMALL)), make_mod({}), make_mod({"kept": "mine"}, "outside")
    (target / "readme.txt").symlink_to(outside / "kept")
    (target / "units").symlink_to(outside)
    with pytest.raises(gd.Error, match="is a link"):
        gd.archive.unpack(archive, target, overwrite=True)
    (target / "units").unlink()
    gd.archive.unpack(archive, target, overwrite=True)
    assert (files_in(target), files_in(outside)) == (SMALL, {"kept": b"mine"})


def test_a_failed_unpacking_keeps_the_old_files(store, make_mod):
    target = make_mod({"units/Tank.fbi": "mine"})
    with pytest.raises(gd.Error, match=r"'readme\.txt' in .*checksum"):
        gd.archive.unpack(store(hpi1(SMALL)[:-38] + b"??" + TRAILER), target, overwrite=True)
    with pytest.raises(gd.Error, match="also a folder"):
        gd.archive.unpack(store(sdz({"a": b"", "A/b": b""})), target)
    assert (files_in(target), os.listdir(target)) == ({"units/Tank.fbi": b"mine"}, ["units"])


@pytest.mark.parametrize("job", [gd.archive.pack, gd.archive.unpack])
def test_progress_is_reported_and_ctrl_c_leaves_nothing(job, store, make_mod, tmp_path):
    folder, archive = make_mod(LARGE), store(hpi1(LARGE))
    source, seen = folder if job is gd.archive.pack else archive, []
    with pytest.raises(KeyboardInterrupt):
        job(source, tmp_path / "out.ufo", progress=lambda *_: signal.raise_signal(signal.SIGINT))
    assert set(tmp_path.iterdir()) == {folder, archive}
    job(source, tmp_path / "out.ufo", progress=lambda *state: seen.append(state))
    assert seen == sorted(seen)
    assert seen[-1] == (sum(map(len, LARGE.values())),) * 2


def test_the_commands_overwrite_only_when_asked(cli, make_mod, tmp_path):
    folder, archive, target = make_mod(SMALL), tmp_path / "a.ufo", tmp_path / "out"
    for command, source, output in [("pack", folder, archive), ("unpack", archive, target)]:
        done = (0, f"{command}ed 4 files into {output}\n", "")
        assert cli(command, source, "-o", output) == done
        status, _, errors = cli(command, source, "-o", output)
        assert status == 2
        assert "overwrite" in errors
        assert cli(command, source, "-o", output, "--overwrite") == done
    assert files_in(target) == SMALL


def test_progress_shows_only_on_a_terminal(cli, make_mod, tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert cli("pack", make_mod(SMALL), "-o", tmp_path / "a.ufo")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "100%" in cli("pack", tmp_path / "mod", "-o", tmp_path / "b.ufo")[2]


def test_real_archives_read(corpus):
    archives = [path for path in (corpus / "archives").rglob("*") if path.suffix.lower() in {".hpi", ".ufo", ".ccx"}]
    assert archives
    assert all(map(contents, archives))
    terrain = gd.archive.read(corpus / "archives/taf-maps/mymaps_v1.hpi", "maps/foo.tnt")
    assert terrain == (corpus / "taf-maps/maps/foo.tnt").read_bytes()


def test_real_mods_survive_packing(corpus, tmp_path):
    for folder in [listing.parent for listing in corpus.glob("*/assets.txt")]:
        expected = {name.lower(): content for name, content in files_in(folder).items()}
        for name in ["a.ufo", "a.sdz"]:
            gd.archive.pack(folder, tmp_path / name, overwrite=True)
            assert {name.lower(): content for name, content in contents(tmp_path / name).items()} == expected
