"""Who wins at equal cost, as a heat map."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from numpy.typing import NDArray

from .. import ta
from ._style import INK, PLAIN, axes, finish
from ._units import Overrides, Units, balance_of, caveats, comparable, names_of, table_of

MOST_NAMED = 60
MOST_NUMBERED = 20
# As a power of two.
DEEPEST = 2


def matchups(
    mod: ta.Mod,
    attackers: Units | None = None,
    targets: Units | None = None,
    *,
    ax: Axes | None = None,
    energy_per_metal: float = 60.0,
    overrides: Overrides = None,
) -> Axes:
    """How many times its own cost in each target an army of each attacker beats.

    By default both are the fighting units, by side, domain and cost. Units that are given keep their order.
    """
    balance = balance_of(mod, energy_per_metal, overrides)
    table = table_of(balance).sort_values("cost", kind="stable")
    table = table.assign(is_special=table["main_target"] != "ground").sort_values(
        ["side", "domain", "is_special"], kind="stable"
    )
    (rows, row_remarks), (columns, column_remarks) = (
        comparable(table if units is None else table.loc[names_of(mod, units)], units is None)
        for units in (attackers, targets)
    )
    pairs = mod.matchups(rows, columns, energy_per_metal=energy_per_metal, overrides=overrides)
    frame = pairs.to_pandas(["advantage", "winner"])
    # An attacker that cannot be hit back has no finite advantage.
    advantage = frame["advantage"].mask(frame["advantage"].isna() & (frame["winner"] == "attacker"), np.inf)
    grid = advantage.to_numpy().reshape(len(rows), len(columns))

    width, height = (float(np.clip(0.3 * len(side), 3, 8.5)) for side in (columns, rows))
    ax = axes(ax, max(width, 4.5) + 2.6, height + 2.3)
    # One-sided fights say little about balance, so they lie beyond the scale, where the colours are dull.
    shades = np.log2(np.clip(grid, 2.0**-DEEPEST, 2.0**DEEPEST)) + (grid == np.inf) - (grid == 0)
    colours = colormaps["RdBu"].with_extremes(over="#a9b3bf", under="#c0b0ab", bad="#e3e3e3")
    image = ax.imshow(shades, colours, vmin=-DEEPEST, vmax=DEEPEST, aspect="auto")
    image.set_interpolation("nearest" if max(grid.shape) <= 700 else "antialiased")
    bar = ax.figure.colorbar(image, ax=ax, shrink=0.7, extend="both", label="← target wins     attacker wins →")
    bar.set_ticks(range(-DEEPEST, DEEPEST + 1), labels=["¼", "½", "even", "2", "4"])
    if max(grid.shape) <= MOST_NUMBERED:
        _write_numbers(ax, grid)
    _label(ax, ax.xaxis, columns)
    _label(ax, ax.yaxis, rows)
    ax.set(xlabel="target", ylabel="attacker")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    key = "Range, speed and blasts play no part. Dull blue or brown: only one can hit the other. Grey: neither can."
    remarks = dict.fromkeys([key, *row_remarks, *column_remarks, " ".join(caveats(balance))])
    return finish(ax, "Who wins at equal cost", remarks)


def _write_numbers(ax: Axes, grid: NDArray[np.float64]) -> None:
    for (row, column), value in np.ndenumerate(grid):
        if 0 < value < np.inf:
            colour = INK if 0.45 < value < 2.2 else "white"
            text = f"{value:.1f}" if value < 9.95 else f"{value:.0f}"
            ax.text(column, row, text, ha="center", va="center", fontsize=7, color=colour)


def _label(ax: Axes, axis: Axis, units: pd.DataFrame) -> None:
    """Each unit if there is room, and else each run of one side and domain that is wide enough."""
    is_across, is_named = axis is ax.xaxis, len(units) <= MOST_NAMED
    groups = units["side"] if is_named else units["side"] + " " + units["domain"]
    starts = np.flatnonzero(groups != groups.shift())
    places, names = np.arange(len(units), dtype=float), list(units.index)
    if not is_named:
        sizes = np.diff(starts, append=len(units))
        is_wide = sizes >= len(units) / MOST_NAMED
        places, names = (starts + sizes / 2 - 0.5)[is_wide], list(groups.iloc[starts[is_wide]])
        if len(set(groups)) < len(starts):
            # The units were given in an order that has no such runs.
            places = np.arange(0, len(units), len(units) // MOST_NAMED + 1, dtype=float)
            names = list(units.index[places.astype(int)])
    axis.set_ticks(places, names, fontsize=8, rotation=90 if is_across else 0, **PLAIN)
    for start in starts[1:] if len(set(groups)) == len(starts) else []:
        (ax.axvline if is_across else ax.axhline)(start - 0.5, color="white", linewidth=2 if is_named else 0.6)
