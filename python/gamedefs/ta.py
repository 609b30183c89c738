"""Mods for Total Annihilation, Spring and TA: Kingdoms, read as their engine reads them."""

import os
from collections.abc import Mapping
from typing import Literal

from . import _core
from ._core import Mod, Unit, View, Weapon
from ._records import FieldInfo

Engine = Literal["ta", "spring", "kingdoms"]

__all__ = ["Engine", "FieldInfo", "Mod", "Unit", "View", "Weapon", "fields", "load", "sample"]


def load(
    *layers: str | os.PathLike[str],
    engine: Engine | None = None,
    folders: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Mod:
    """Reads a mod. A file that cannot be read never stops the load; it is listed in `Mod.problems`.

    Args:
        layers: Mod folders or folders of unit files. A later layer's file hides an earlier one's of the same name.
        engine: Whose rules apply. If omitted, marker files or else the keys in use decide.
        folders: Folders that the mod has renamed, such as `{"units": "unitsE"}`. Most are recognised without this.
        encoding: The encoding of the files, if it is not Windows-1252.
    """
    return _core.load_mod(layers, engine, list((folders or {}).items()), encoding)


def sample() -> Mod:
    """A small invented TA mod with two sides. Each call loads a private copy, which lasts until Python exits."""
    from ._samples import private_copy

    return load(private_copy("ta"))


def fields(kind: str, engine: Engine = "ta") -> list[FieldInfo]:
    """The keys that an engine knows in a "unit" or a "weapon", with their types, defaults and meanings."""
    return _core.field_table(kind, engine)
