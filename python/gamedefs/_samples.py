"""Copies of the samples that ship with the package, so that a save never writes into the installation."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path


def private_copy(family: str) -> Path:
    """A fresh, writable copy of one sample in a temporary folder."""
    source = Path(__file__).parent / "samples" / family
    scratch = tempfile.mkdtemp(prefix="gamedefs-")
    atexit.register(_remove, scratch, os.getpid())
    target = Path(scratch, "sample")
    # Only the bytes are copied, because an installation may be read-only.
    for path in filter(Path.is_file, source.rglob("*")):
        copy = target / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return target


def _remove(folder: str, owner: int) -> None:
    # A forked child must leave its parent's copy alone.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)
