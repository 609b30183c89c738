"""The games' archives: HPI (.hpi, .ufo, .ccx, .gp3, .kmp) and Spring's .sdz and .sd7.

A damaged archive raises `gamedefs.Error`. One that TA would skip, for lack of its closing copyright line, is read all
the same, with a `DataWarning`.
"""

import os
from collections.abc import Callable, Iterable

from . import _core

__all__ = ["names", "pack", "read", "read_many", "unpack"]

_Path = str | os.PathLike[str]
_Progress = Callable[[int, int], object]


def pack(folder: _Path, output: _Path, *, overwrite: bool = False, progress: _Progress | None = None) -> int:
    """Packs the files below a folder, and returns their number. The same files always give the same bytes.

    The extension of `output` decides the format: .ufo, .hpi, .ccx or .gp3 for TA, .sdz for Spring. Version-control
    folders, names that start with a dot and the output itself are left out.

    `progress` is called now and then with the bytes done and the bytes in all. If it raises, or on Ctrl-C, packing
    stops and leaves nothing behind.
    """
    return _core.pack_archive(folder, output, overwrite, progress)


def unpack(archive: _Path, folder: _Path, *, overwrite: bool = False, progress: _Progress | None = None) -> int:
    """Writes an archive's files below a folder, which is made if need be, and returns their number.

    An archive with a path that could lead outside the folder is refused. If unpacking fails or is stopped, the folder
    stays as it was. `progress` is as for `pack`.
    """
    return _core.unpack_archive(archive, folder, overwrite, progress)


def names(archive: _Path) -> list[str]:
    """The paths of an archive's files, in stored order. Of several with one name, only the one that the game finds."""
    return _core.archive_names(archive)


def read(archive: _Path, name: str) -> bytes:
    """One file's content. The name may be in any letter case; `KeyError` if there is no such file."""
    return _core.read_archive(archive, [name])[0]


def read_many(archive: _Path, names: Iterable[str]) -> dict[str, bytes]:
    """The contents of several files, by the names given. Much faster than calling `read` for each."""
    if isinstance(names, str):
        raise TypeError("names must be a list of names; for one file, use read()")
    wanted = list(names)
    return dict(zip(wanted, _core.read_archive(archive, wanted), strict=True))
