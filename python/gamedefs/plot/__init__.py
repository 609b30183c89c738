"""Pictures of a mod, drawn with matplotlib. Each function draws on `ax`, or on a new figure, and returns the axes."""

from .._extras import require

require("matplotlib", "plot")

from ._efficiency import efficiency  # noqa: E402
from ._map import map  # noqa: E402
from ._matchups import matchups  # noqa: E402
from ._tree import build_tree  # noqa: E402

__all__ = ["build_tree", "efficiency", "map", "matchups"]
