"""Game definition files as typed objects and DataFrames, edited without disturbing any other byte.

>>> import gamedefs as gd
>>> mod = gd.ta.sample()  # or gd.ta.load("my-mod")
>>> weapons = mod.weapons.to_pandas()
>>> mod.units.where(side="ARM", tedclass="TANK").scale("maxdamage", 1.10)
3
"""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from . import archive, ta, tdf
from ._core import Collection, Diff, Findings, Table, __version__, diff, recover
from ._errors import DataWarning, Error, MissingError, ParseError
from ._mappings import adopt
from ._page import browse
from ._records import Change, Diagnostic, Origin, Rule

if TYPE_CHECKING:
    from . import bob, georges
    from . import plot as plot
else:

    def __getattr__(name: str) -> object:
        # Most programs need only one family, plots need an extra, and every import delays a command.
        if name not in ("bob", "georges", "plot"):
            raise AttributeError(f"module 'gamedefs' has no attribute '{name}'")
        return import_module(f".{name}", __name__)

    def __dir__() -> list[str]:
        return [*__all__, "plot"]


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
    "bob",
    "browse",
    "diff",
    "georges",
    "recover",
    "ta",
    "tdf",
]
