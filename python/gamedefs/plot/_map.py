"""Start positions on a map."""

import os

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LightSource, LinearSegmentedColormap

from .. import Error, ta
from ._style import INK, axes, finish

PIXELS_PER_CELL = 16
LAND = LinearSegmentedColormap.from_list("land", ["#7fa36b", "#cfc58f", "#a68a64", "#f2efe9"])
WATER = LinearSegmentedColormap.from_list("water", ["#1f4e79", "#8fc1e3"])


def map(
    world: ta.Map,
    players: int | None = None,
    difficulty: str | None = None,
    *,
    palette: str | os.PathLike[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Numbers the start positions of the schema that the game picks; by default, of the one with most.

    They stand on the minimap if the mod has a palette or `palette` names a .pal or .pcx file, else on the heights,
    and without a .tnt file in an outline.
    """
    if not isinstance(world, ta.Map):
        raise TypeError(f"map() takes mod.maps[name] or gamedefs.ta.load_map(path), not a {type(world).__name__}")
    schema = _choose(world, players, difficulty)
    size, scale, picture = world._preview(palette)
    starts = [(slot, x * scale, z * scale) for slot, x, z in schema.start_positions]
    terrain = world.terrain if picture is None else None
    width, height = size or (max([512, *(start[axis] * 1.1 for start in starts)]) for axis in (1, 2))

    ax = axes(ax, max(5, 6.5 * min(1, width / height)) + 0.5, max(2, 6.5 * min(1, height / width)) + 1.2)
    if picture is not None:
        ax.imshow(picture, extent=(0, width, height, 0))
        remarks = []
    elif terrain is not None:
        _draw_heights(ax, terrain)
        remarks = [
            "Heights are shown, because "
            + ("there is no palette." if terrain.minimap is not None else "the map has no minimap.")
        ]
    else:
        ax.fill([0, width, width, 0], [0, 0, height, height], facecolor="#f1eee6", edgecolor=INK, linewidth=0.8)
        remarks = ["There is no .tnt file, so the outline is " + ("the map's stated size." if size else "a guess.")]

    for slot, x, z in starts:
        is_used = players is None or slot < players
        badge = {"boxstyle": "circle,pad=0.25", "facecolor": "white" if is_used else "#c8c8c8", "edgecolor": INK}
        ax.text(
            x, z, str(slot + 1), ha="center", va="center", fontweight="bold" if is_used else None, color=INK, bbox=badge
        )
    xs, zs = [0, width, *(x for _, x, _ in starts)], [0, height, *(z for _, _, z in starts)]
    ax.set(xlim=(min(xs), max(xs)), ylim=(max(zs), min(zs)), aspect="equal", xlabel="x in pixels", ylabel="z in pixels")

    outside = [str(slot + 1) for slot, x, z in starts if not (0 <= x <= width and 0 <= z <= height)]
    remarks += [f"Outside the map: {', '.join(outside)}."] if outside else []
    if players is not None and players != len(starts):
        remarks.append(f"The game's choice for {players} players has {len(starts)} start positions.")
    kind = schema.type or schema.section.name
    return finish(ax, f"{world.key}: {kind}", remarks)


def _choose(world: ta.Map, players: int | None, difficulty: str | None) -> ta.Schema:
    if players is None and difficulty is None:
        schema = max(world.schemas, key=lambda schema: len(schema.start_positions), default=None)
    else:
        schema = world.schema_for(players, difficulty)
    if schema is None:
        wanted = f" for {players} players" if players else f" for the difficulty '{difficulty}'" if difficulty else ""
        present = ", ".join(schema.type or schema.section.name for schema in world.schemas) or "none"
        raise Error(f"the map '{world.key}' has no schema{wanted}; it has: {present}")
    return schema


def _draw_heights(ax: Axes, terrain: ta.Terrain) -> None:
    heights, sea = terrain.heights.astype(float), terrain.sea_level
    land = LAND((heights - sea) / max(heights.max() - sea, 64))
    colours = np.where((heights < sea)[..., None], WATER(heights / max(sea, 1)), land)[..., :3]
    if min(heights.shape) > 1:
        colours = LightSource().shade_rgb(colours, heights, blend_mode="soft", vert_exag=1 / PIXELS_PER_CELL)
    ax.imshow(colours, extent=(0, terrain.width * PIXELS_PER_CELL, terrain.height * PIXELS_PER_CELL, 0))
