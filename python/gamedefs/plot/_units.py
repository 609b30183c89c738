"""Which units a picture shows, and what it says about the others."""

from collections.abc import Iterable, Mapping

import pandas as pd

from .. import Error, Table, ta
from .._core import unit_names
from ._style import NO_SIDE, some_of

Units = str | ta.Unit | Iterable[str | ta.Unit] | Table | pd.DataFrame
Overrides = Mapping[str, float | None] | None

FIGHTING = ["combat", "artillery", "anti-air", "defence"]


def balance_of(mod: ta.Mod, energy_per_metal: float = 60.0, overrides: Overrides = None) -> ta.Balance:
    if not isinstance(mod, ta.Mod):
        raise TypeError(f"a plot takes the whole mod first, and then any units; not a {type(mod).__name__}")
    return mod.balance(energy_per_metal=energy_per_metal, overrides=overrides)


def table_of(balance: ta.Balance) -> pd.DataFrame:
    table = balance.to_pandas()
    return table.assign(side=table["side"].fillna(NO_SIDE))


def names_of(mod: ta.Mod, units: Units) -> list[str]:
    """In lower case and in the order given."""
    return list(dict.fromkeys(mod.units[name].key for name in unit_names(units)))


def comparable(table: pd.DataFrame, only_fighting: bool) -> tuple[pd.DataFrame, list[str]]:
    """The rows that have a strength per cost to be trusted, and a remark on those that were dropped."""
    reasons = {"flagged": table["flag"].notna(), "free": table["cost"] <= 0}
    if only_fighting:
        table = table[table["role"].isin(FIGHTING)]
        reasons["not buildable here"] = ~table["buildable"]
    reasons["without damage or health"] = ~(table["strength_per_cost"] > 0)
    dropped = []
    for reason, applies in reasons.items():
        names = table.index[applies[table.index]]
        dropped += [f"{len(names)} {reason} ({some_of(names)})"] if len(names) else []
        table = table.drop(names)
    remarks = [f"Left out: {'; '.join(dropped)}."] if dropped else []
    if table.empty:
        raise Error(" ".join(["there is no armed unit to draw; attackers and targets both need weapons.", *remarks]))
    return table, remarks


def caveats(balance: ta.Balance) -> list[str]:
    """The notes that hold for any choice of units."""
    return [note for note in balance.notes if note.startswith(("Cost", "Overrides", "Lua"))]
