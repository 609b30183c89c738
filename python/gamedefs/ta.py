"""Mods for Total Annihilation, Spring and TA: Kingdoms, read as their engine reads them."""

import os
import warnings
from collections.abc import Mapping
from typing import Literal

from . import _core
from ._core import (
    Balance,
    DamageTable,
    Feature,
    Map,
    Matchups,
    Mod,
    MovementClass,
    Schema,
    Side,
    SoundCategory,
    Unit,
    View,
    Weapon,
)
from ._errors import DataWarning, Error, ParseError
from ._records import FieldInfo, Movement, PlacedUnit, Rule, Terrain

Engine = Literal["ta", "spring", "kingdoms"]

__all__ = [
    "Balance",
    "DamageTable",
    "Engine",
    "Feature",
    "FieldInfo",
    "Map",
    "Matchups",
    "Mod",
    "Movement",
    "MovementClass",
    "PlacedUnit",
    "Schema",
    "Side",
    "SoundCategory",
    "Terrain",
    "Unit",
    "View",
    "Weapon",
    "fields",
    "load",
    "load_map",
    "rules",
    "sample",
]


def load(
    *layers: str | os.PathLike[str],
    engine: Engine | None = None,
    folders: Mapping[str, str] | None = None,
    encoding: str | None = None,
    rev: str | None = None,
) -> Mod:
    """Reads a mod. A file that cannot be read never stops the load; it is listed in `Mod.problems`.

    Args:
        layers: Mod folders, game installations, archives or folders of unit files. Later ones win, file by file.
        engine: Whose rules apply. If omitted, marker files or else the keys in use decide.
        folders: Folders that the mod has renamed, such as `{"units": "unitsE"}`. Most are recognised without this.
        encoding: The encoding of the files, if it is not Windows-1252.
        rev: A git revision, as of which the last layer is read.
    """
    return _core.load_mod(layers, engine, list((folders or {}).items()), encoding, rev)


def load_map(path: str | os.PathLike[str], *, engine: Engine | None = None, encoding: str | None = None) -> Map:
    """Reads one `.ota` file, with the `.tnt` file beside it if there is one."""
    mod = _core.load_mod([path], engine, [], encoding, None)
    problems = mod.problems
    if len(mod.maps) != 1:
        errors = [problem for problem in problems if problem.code == "syntax-error"]
        if errors:
            raise ParseError(str(errors[0]), errors[0].file, errors[0].line, errors[0].column)
        raise Error(str(problems[0]) if problems else f"{os.fspath(path)} holds {len(mod.maps)} maps, not one")
    for problem in problems:
        warnings.warn(str(problem), DataWarning, stacklevel=2)
    return next(iter(mod.maps.values()))


def sample() -> Mod:
    """A small invented TA mod with two sides. Each call loads a private copy, which lasts until Python exits."""
    from ._samples import private_copy

    return load(private_copy("ta"))


def fields(kind: str, engine: Engine = "ta") -> list[FieldInfo]:
    """The keys that an engine knows in a kind of record, such as "unit", with their types, defaults and meanings."""
    return _core.field_table(kind, engine)


def rules() -> dict[str, list[Rule]]:
    """The rules of `Mod.check`, by group."""
    return _core.rule_groups()
