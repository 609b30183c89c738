"""Saves a plot without a display."""

import os

from .. import Error
from .._extras import require

FORMATS = [".png", ".svg", ".pdf", ".jpg"]


def save(function: str, path: str, /, *arguments: object, **options: object) -> None:
    """`function` is the name of one in `gamedefs.plot`."""
    if os.path.splitext(path)[1].lower() not in FORMATS:
        raise Error(f"{path} must end in one of {', '.join(FORMATS)}")
    require("matplotlib", "plot").use("agg")
    import matplotlib.pyplot as plt

    from .. import plot

    figure = getattr(plot, function)(*arguments, **options).figure
    figure.savefig(path, dpi=120)
    plt.close(figure)
