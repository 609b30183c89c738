"""Names beside points, where they cover neither each other nor the edge of the axes."""

import math
from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from ._style import GREY, INK, PLAIN

# In points. Beyond the nearest, a line leads from the name to its point.
DISTANCES = [7, 16, 28, 44, 64]
DIRECTIONS = [0, 180, 90, 270, 45, 135, 315, 225]


def label_points(ax: Axes, labels: Iterable[tuple[str, float, float]], points: NDArray[np.float64]) -> None:
    """Earlier labels get the better places, and one that finds none is dropped. Few of the `points` get covered."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    # Only then has the layout settled the size of the axes.
    figure.draw_without_rendering()
    per_point, frame = figure.dpi / 72, ax.get_window_extent()
    dots, taken = ax.transData.transform(points), np.empty((0, 4))
    for name, x, y in labels:
        probe = ax.text(0, 0, name, fontsize=8, **PLAIN)
        half = np.array(probe.get_window_extent().size) / 2
        probe.remove()
        origin = ax.transData.transform((x, y))
        places: list[tuple[float, int, int, NDArray[np.float64], list[float]]] = []
        for rank, distance in enumerate(DISTANCES):
            for angle in map(math.radians, DIRECTIONS):
                direction = np.array([math.cos(angle), math.sin(angle)])
                centre = origin + direction * distance * per_point + np.round(direction) * half
                low, high = centre - half - 1, centre + half + 1
                overlaps = ((taken[:, :2] < high) & (taken[:, 2:] > low)).all(axis=1).any()
                if not overlaps and frame.contains(*low) and frame.contains(*high):
                    covered = ((dots > low - 3 * per_point) & (dots < high + 3 * per_point)).all(axis=1).sum()
                    # Without a line, a name seems to belong to whichever dot is nearest.
                    gaps = np.hypot(*(dots - dots.clip(low, high)).T)
                    is_ambiguous = not rank and (gaps <= (distance + 3) * per_point).sum() > 1
                    places.append((rank + 4 * covered + 2.5 * is_ambiguous, len(places), rank, centre, [*low, *high]))
        if places:
            *_, rank, centre, box = min(places)
            taken = np.vstack([taken, box])
            ax.annotate(
                name,
                (x, y),
                xytext=tuple((centre - origin) / per_point),
                textcoords="offset points",
                ha="center",
                va="center",
                fontsize=8,
                color=INK,
                path_effects=[withStroke(linewidth=2, foreground="white")],
                arrowprops={"arrowstyle": "-", "color": GREY, "linewidth": 0.6, "shrinkA": 0} if rank else None,
                **PLAIN,
            ).set_in_layout(False)
