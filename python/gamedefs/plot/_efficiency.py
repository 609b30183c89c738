"""Damage against health, both for their cost."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from .. import ta
from ._labels import label_points
from ._style import GREY, INK, axes, finish, side_colours
from ._units import Overrides, Units, balance_of, caveats, comparable, names_of, table_of

FEW = 40
OUTLIER = 1.5


def efficiency(
    mod: ta.Mod,
    units: Units | None = None,
    *,
    labels: int = 20,
    ax: Axes | None = None,
    energy_per_metal: float = 60.0,
    overrides: Overrides = None,
) -> Axes:
    """DPS per cost against health per cost, for the fighting units or for `units`. Up and to the right is stronger.

    Up to 40 units are all named. Of more, the `labels` that are farthest above and below their peers are.
    """
    balance = balance_of(mod, energy_per_metal, overrides)
    table = table_of(balance)
    colours = side_colours(table["side"])
    table, remarks = comparable(table if units is None else table.loc[names_of(mod, units)], units is None)
    distance = np.log(table["vs_peers"]).abs().fillna(0)
    is_outlier = distance >= np.log(OUTLIER)

    ax = axes(ax, 9, 6.5)
    points = table[["health_per_cost", "dps_per_cost"]].to_numpy()
    ax.scatter(
        points[:, 0],
        points[:, 1],
        s=np.where(is_outlier, 1.3, 1) * (60 if len(table) <= FEW else 24),
        c=table["side"].map(colours),
        edgecolors=np.where(is_outlier, INK, "white").tolist(),
        linewidths=np.where(is_outlier, 1.1, 0.4).tolist(),
        alpha=0.85,
        zorder=3,
    )
    ax.set(xscale="log", yscale="log", xlabel="health per cost", ylabel="DPS per cost")
    # Without room around it, a single point would end up at an edge.
    ax.update_datalim([points.min(axis=0) / 1.05, points.max(axis=0) * 1.05])
    ax.margins(0.06)
    ax.spines[["top", "right"]].set_visible(False)
    for axis, values in zip((ax.xaxis, ax.yaxis), points.T, strict=True):
        spread = values.max() / values.min()
        axis.set_major_locator(LogLocator(subs=(1,) if spread > 1e4 else (1, 2, 5) if spread > 8 else range(1, 10)))
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_formatter(NullFormatter())
    _draw_equal_strength(ax, table["strength_per_cost"].median())
    _draw_legend(ax, table, colours, is_outlier.any())
    finish(ax, "What each unit gives for its cost", [*remarks, " ".join(caveats(balance))])

    # The strong and the weak take turns, or the weak would get all the names.
    turn = distance.groupby(table["vs_peers"] > 1).rank(ascending=False, method="first")
    turn[[table["strength_per_cost"].idxmax(), table["strength_per_cost"].idxmin()]] = 0
    named = turn.sort_values(kind="stable").index[: None if len(table) <= FEW else labels]
    label_points(ax, table.loc[named, ["health_per_cost", "dps_per_cost"]].itertuples(), points)
    return ax


def _draw_equal_strength(ax: Axes, usual: float) -> None:
    """Strength is the root of DPS times health, so on these axes equal strength is a straight line."""
    healths = usual * np.array([1e-6, 1e6])
    for factor in (0.5, 1, 2):
        line = Line2D(healths, (factor * usual) ** 2 / healths, color=GREY, linewidth=0.8)
        line.set_linestyle("-" if factor == 1 else ":")
        # As an artist it has no say in the limits, which axes that share them may still have to widen.
        ax.add_artist(line)


def _draw_legend(ax: Axes, table: pd.DataFrame, colours: dict[str, str], has_outliers: bool) -> None:
    def dot(label: str, colour: str, edge: str = "white") -> Line2D:
        return Line2D([], [], label=label, marker="o", markersize=8, linestyle="", color=colour, markeredgecolor=edge)

    counts = table["side"].map(lambda side: side if colours[side] != GREY else "others").value_counts()
    handles = [dot(f" {side} ({count})", colours.get(str(side), GREY)) for side, count in counts.sort_index().items()]
    handles += [dot(f" {OUTLIER}x or more\n from its peers", "white", INK)] if has_outliers else []
    handles += [
        Line2D([], [], label=" median strength", color=GREY, linewidth=0.8),
        Line2D([], [], label=" half and twice that", color=GREY, linewidth=0.8, linestyle=":"),
    ]
    legend = ax.legend(handles=handles, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9)
    for text in legend.get_texts():
        text.set_parse_math(False)
