"""What the pictures have in common."""

import textwrap
from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

# Told apart with any kind of colour vision.
SIDE_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a"]
GREY = "#8a8a8a"
INK = "#222222"
NO_SIDE = "no side"

# A name with dollar signs in it would otherwise be read as a formula.
PLAIN: dict[str, Any] = {"parse_math": False}


def axes(ax: Axes | None, width: float, height: float) -> Axes:
    return ax if ax is not None else plt.subplots(figsize=(width, height), layout="constrained")[1]


def side_colours(sides: "pd.Series[str]") -> dict[str, str]:
    """By name, with the largest sides in colour and the rest grey."""
    counts = sides.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    # A few stray units must not take the first colour from a real side.
    coloured = sorted(counts.index[: len(SIDE_COLOURS)], key=lambda side: (counts[side] < counts.max() / 5, side))
    return dict(zip(coloured, SIDE_COLOURS, strict=False)) | dict.fromkeys(counts.index[len(SIDE_COLOURS) :], GREY)


def finish(ax: Axes, title: str, remarks: Iterable[str]) -> Axes:
    """Puts the title above the axes, and below them whatever the picture assumes or leaves out."""
    letters_per_inch = 16
    ax.set_title(title, loc="left", fontweight="bold", color=INK, **PLAIN)
    inches = ax.get_window_extent().width / ax.figure.dpi
    text = "\n".join(textwrap.fill(remark, max(40, int(inches * letters_per_inch))) for remark in remarks)
    if not ax.get_xlabel():
        # The label marks where the ticks end.
        ax.set_xlabel(" ", fontsize=1)
    ax.annotate(
        text,
        (0, 0),
        xycoords=("axes fraction", ax.xaxis.label),
        xytext=(0, -6),
        textcoords="offset points",
        va="top",
        fontsize=8,
        color="#555555",
        **PLAIN,
    )
    return ax


def some_of(names: Iterable[str], shown: int = 4) -> str:
    names = list(names)
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if len(names) > shown else "")
