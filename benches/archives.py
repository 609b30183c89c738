"""Archives: packing and unpacking against zlib alone, which touches no disk, and reading members."""

import random
import shutil
import tempfile
import zlib
from functools import partial
from pathlib import Path

from timing import best_times, report

import gamedefs as gd

ART_FILES = 32
ART_FILE_BYTES = 1 << 19


def write_art(folder):
    """Rows of pixels that mostly repeat the row above, which pack about as well as textures do."""
    chance = random.Random(1)
    folder.mkdir()
    for number in range(ART_FILES):
        row, picture = bytearray(256), bytearray()
        while len(picture) < ART_FILE_BYTES:
            for _ in range(8):
                start = chance.randrange(len(row) - 8)
                row[start : start + 8] = chance.randbytes(8)
            picture += row
        (folder / f"{number}.gaf").write_bytes(picture)
    return folder


def compare(label, folder, archive):
    contents = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    streams = [zlib.compress(content) for content in contents]
    ours, theirs = best_times(
        lambda: gd.archive.pack(folder, archive, overwrite=True), lambda: list(map(zlib.compress, contents))
    )
    report(f"pack {label}, {archive.stat().st_size / sum(map(len, contents)):.0%} of size", ours, "zlib", theirs)

    target, names = archive.with_name("unpacked"), gd.archive.names(archive)
    unpacking, reading, theirs = best_times(
        lambda: gd.archive.unpack(archive, target),
        lambda: gd.archive.read_many(archive, names),
        lambda: list(map(zlib.decompress, streams)),
        prepare=lambda: shutil.rmtree(target, ignore_errors=True),
    )
    (copying,) = best_times(
        lambda: shutil.copytree(folder, target, copy_function=shutil.copyfile),
        prepare=lambda: shutil.rmtree(target, ignore_errors=True),
    )
    report(f"unpack {label} to memory", reading, "zlib", theirs)
    report(f"unpack {label} to disk", unpacking, "zlib", theirs)
    report("", unpacking, "copying the folder", copying)


def compare_loads(folder, art, scratch):
    game = scratch / "game"
    game.mkdir()
    gd.archive.pack(folder, game / "mod.ufo")
    gd.archive.pack(art, game / "art.hpi")
    shutil.make_archive(str(scratch / "deflated"), "zip", folder)
    deflated = (scratch / "deflated.zip").rename(scratch / "deflated.sdz")
    engine = gd.ta.load(folder).engine
    sources = {"our .ufo": game / "mod.ufo", "a fully deflated .sdz": deflated, "the .ufo beside art": game}
    loose, *times = best_times(*(partial(gd.ta.load, path, engine=engine) for path in [folder, *sources.values()]))
    for label, seconds in zip(sources, times, strict=True):
        report(f"load of {label}", seconds, "the folder", loose)


def run(folder):
    with tempfile.TemporaryDirectory() as scratch:
        art = write_art(Path(scratch, "art"))
        compare_loads(folder, art, Path(scratch))
        for extension in [".ufo", ".sdz"]:
            compare(f"mod{extension}", Path(folder), Path(scratch, f"mod{extension}"))
            compare(f"art{extension}", art, Path(scratch, f"art{extension}"))
