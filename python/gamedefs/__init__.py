"""Game definition files as typed objects and DataFrames, edited without disturbing any other byte.

>>> import gamedefs as gd
>>> mod = gd.ta.sample()  # or gd.ta.load("my-mod")
>>> weapons = mod.weapons.to_pandas()
"""

from collections.abc import Mapping

from . import ta, tdf
from ._core import Collection, Table, __version__
from ._errors import DataWarning, Error, ParseError
from ._mappings import adopt
from ._records import Diagnostic, Origin

adopt(Collection, Mapping, "keys", "items", "values")

__all__ = [
    "Collection",
    "DataWarning",
    "Diagnostic",
    "Error",
    "Origin",
    "ParseError",
    "Table",
    "__version__",
    "ta",
    "tdf",
]
