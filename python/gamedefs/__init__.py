"""Game definition files as typed objects and DataFrames, edited without disturbing any other byte.

>>> import gamedefs as gd
>>> mod = gd.ta.sample()  # or gd.ta.load("my-mod")
>>> weapons = mod.weapons.to_pandas()
>>> mod.units.where(side="ARM", tedclass="TANK").scale("maxdamage", 1.10)
3
"""

from collections.abc import Mapping

from . import archive, ta, tdf
from ._core import Collection, Diff, Findings, Table, __version__, diff, recover
from ._errors import DataWarning, Error, MissingError, ParseError
from ._mappings import adopt
from ._records import Change, Diagnostic, Origin, Rule

adopt(Collection, Mapping, "keys", "items", "values")

__all__ = [
    "Change",
    "Collection",
    "DataWarning",
    "Diagnostic",
    "Diff",
    "Error",
    "Findings",
    "MissingError",
    "Origin",
    "ParseError",
    "Rule",
    "Table",
    "__version__",
    "archive",
    "diff",
    "recover",
    "ta",
    "tdf",
]
