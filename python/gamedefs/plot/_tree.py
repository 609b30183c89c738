"""What builds what."""

from collections import defaultdict

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from .. import Error, ta
from ._style import INK, PLAIN, axes, finish, side_colours, some_of
from ._units import balance_of, names_of, table_of

# With more units than this, only those that lead to others are drawn.
MOST_IN_FULL = 70
INCHES_PER_ROW = 0.21
INCHES_PER_LETTER = 0.068


def build_tree(mod: ta.Mod, root: str | ta.Unit | None = None, *, ax: Axes | None = None) -> Axes:
    """Each unit after its first builder on the shortest way from a commander, or from the unit `root`.

    Of more than 70 units, only the builders are drawn, each with the number of other units that it brings.
    """
    table = table_of(balance_of(mod))
    if root is None:
        roots = list(table.index[table["tier"].eq(0).fillna(False)])
        parents = {str(unit): builder for unit, builder in table["built_by"].dropna().items()}
    else:
        roots = names_of(mod, root)
        parents = _parents_from(mod, roots[0])
    children: dict[str, list[str]] = defaultdict(list)
    for unit, parent in parents.items():
        children[parent].append(unit)
    if not children:
        raise Error(f"'{roots[0]}' builds nothing" if root else "these files have no commander with a build list")
    unreached = [] if root else list(table.index[table["tier"].isna()])

    folded: dict[str, int] = {}
    if len(parents) > MOST_IN_FULL:
        folded = {builder: sum(unit not in children for unit in units) for builder, units in children.items()}
        children = {builder: [unit for unit in units if unit in folded] for builder, units in children.items()}
    idle = [unit for unit in roots if unit not in children]
    places = _lay_out([unit for unit in roots if unit in children], children)
    labels = {unit: f"{unit} +{folded[unit]}" if folded.get(unit) else unit for unit in places}

    depths = range(max(depth for depth, _ in places.values()) + 1)
    widths = [max(len(labels[unit]) for unit, place in places.items() if place[0] == depth) + 6 for depth in depths]
    lefts = [sum(widths[:depth]) for depth in depths]
    rows = max(row for _, row in places.values()) + 1
    ax = axes(ax, max(6, sum(widths) * INCHES_PER_LETTER + 0.3), rows * INCHES_PER_ROW + 1.4)
    colours, edges = side_colours(table["side"]), []
    for unit, (depth, row) in places.items():
        colour = colours[str(table.at[unit, "side"])]
        box = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": colour if unit in children else "white"}
        ax.plot(lefts[depth] - 1, row, "o", markersize=4, color=colour)
        ax.text(lefts[depth], row, labels[unit], va="center", fontsize=8, color=INK, bbox=box, clip_on=True, **PLAIN)
        for child_row in (places[child][1] for child in children.get(unit, [])):
            fork = lefts[depth + 1] - 3
            edges.append([(lefts[depth], row), (fork, row), (fork, child_row), (fork + 2, child_row)])
    ax.add_collection(LineCollection(edges, colors="#b0b0b0", linewidths=0.8, zorder=1))
    ax.set(xlim=(-2, sum(widths) - 3), ylim=(rows - 0.3, -0.7), yticks=[])
    ax.set_xticks(lefts, [f"{'step' if root else 'tier'} {depth}" for depth in depths], ha="left", fontsize=9)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)

    remarks = ["Each unit is drawn once, after the first builder on its shortest way."]
    remarks += ["+N counts the units that a builder brings and that lead to no others."] if folded else []
    remarks += [f"Commanders that bring nothing new: {some_of(idle)}."] if idle else []
    remarks += [f"No commander leads to {len(unreached)}: {some_of(unreached)}."] if unreached else []
    return finish(ax, f"What {roots[0]} leads to" if root else "Build tree", remarks)


def _parents_from(mod: ta.Mod, root: str) -> dict[str, str]:
    parents, queue = {root: root}, [root]
    for builder in queue:
        for unit in mod.units[builder].builds:
            if unit not in parents:
                parents[unit] = builder
                queue.append(unit)
    del parents[root]
    return dict(sorted(parents.items()))


def _lay_out(roots: list[str], children: dict[str, list[str]]) -> dict[str, tuple[int, int]]:
    """The depth and row of each unit. A builder stands level with the first unit that it brings."""
    places, row = {}, 0
    stack = [(root, 0) for root in reversed(roots)]
    while stack:
        unit, depth = stack.pop()
        places[unit] = (depth, row)
        # Builders go last, so that the long lines to them cross no names.
        ordered = sorted(children.get(unit, []), key=lambda child: bool(children.get(child)))
        stack += [(child, depth + 1) for child in reversed(ordered)]
        row += not ordered
    return places
