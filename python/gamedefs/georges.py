"""Ryzom's Georges sheets, with the values that NeL gives them.

>>> import gamedefs as gd
>>> sheets = gd.georges.sample()  # or gd.georges.load("leveldesign")
>>> sheets["fox.creature"]["Basics.Level"]
8
"""

import os
from collections.abc import Mapping

from . import _core
from ._core import Form, Sheets
from ._georges_schemas import Definition, Element, Type
from ._georges_views import Array, Struct
from ._mappings import adopt
from ._records import Rule

__all__ = ["Array", "Definition", "Element", "Form", "Sheets", "Struct", "Type", "load", "rules", "sample"]

adopt(Sheets, Mapping, "keys", "items", "values", "get")
adopt(Form, Mapping, "keys", "items", "values", "get")


def load(*folders: str | os.PathLike[str], rev: str | None = None) -> Sheets:
    """Lists the files below the folders. Each is read when it is first needed.

    Args:
        folders: Files are found by bare name; of two with one name the earlier wins. A single form, or a folder
            without definitions, stands for the tree around it, up to the nearest folder that has a folder `DFN`.
        rev: A git revision, as of which the last folder is read.
    """
    return _core.load_sheets(folders, rev)


def sample() -> Sheets:
    """A few invented creatures and items. Each call loads a private copy, which lasts until Python exits."""
    from ._samples import private_copy

    return load(private_copy("georges"))


def rules() -> dict[str, list[Rule]]:
    """The rules of `Sheets.check`, by group."""
    return _core.sheet_rule_groups()
