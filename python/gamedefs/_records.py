"""Small read-only records that the core hands out."""

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Origin(NamedTuple):
    """Where a value came from. The default of a mod's key has no file, line or column."""

    file: str | None
    line: int | None
    column: int | None
    kind: Literal["file", "default", "form", "parent", "dfn", "type"]
    """For a sheet, one of the last four."""

    def __str__(self) -> str:
        return self.kind if self.line is None else f"{self.file or '<text>'}:{self.line}:{self.column}"


class Diagnostic(NamedTuple):
    """One finding about one place. For a finding about a whole file, the line and column are 1."""

    code: str
    severity: Literal["error", "warning", "note"]
    file: str | None
    line: int
    column: int
    message: str
    help: str | None

    def __str__(self) -> str:
        text = f"{self.file or '<text>'}:{self.line}:{self.column}: {self.severity} [{self.code}] {self.message}"
        return f"{text}; {self.help}" if self.help else text


class FieldInfo(NamedTuple):
    """One key of a field table."""

    key: str
    type: str
    width: str
    default: str
    read: bool
    core: bool
    meaning: str


class Rule(NamedTuple):
    """One kind of fault that `check` looks for."""

    code: str
    severity: Literal["error", "warning", "note"]
    default: bool
    """False if it runs only when selected."""
    fixable: bool
    finds: str
    effect: str
    """What the game does with such data."""

    @property
    def traits(self) -> str:
        """Such as 'error, fixable'."""
        return self.severity + ("" if self.default else ", opt-in") + (", fixable" if self.fixable else "")


class Change(NamedTuple):
    """One row of a diff. For a record that was added, removed or renamed, `old` and `new` are its names."""

    kind: str
    name: str
    field: str | None
    old: bool | int | float | str | None
    new: bool | int | float | str | None
    percent: float | None
    change: Literal["changed", "added", "removed", "renamed"]


class Movement(NamedTuple):
    """The limits in force for a unit; None where its engine has no such limit."""

    movement_class: str | None
    """None if the unit's own keys apply."""
    footprintx: int
    footprintz: int
    minwaterdepth: float | None
    maxwaterdepth: float | None
    maxslope: float | None
    badslope: float | None
    maxwaterslope: float | None
    badwaterslope: float | None


class PlacedUnit(NamedTuple):
    """A unit that a map places, at a position in pixels."""

    unit: str
    x: int
    z: int
    player: int
    angle: int
    health_percentage: int
    ident: str
    mission: str


class Terrain(NamedTuple):
    """What a map's `.tnt` file holds. Sizes and positions are in cells of 16 pixels."""

    width: int
    height: int
    sea_level: int
    heights: "NDArray[np.uint8]"
    """Indexed [z, x]."""
    minimap: "NDArray[np.uint8] | None"
    """Positions in the game's palette, indexed [row, column]."""
    feature_names: list[str]
    features: list[tuple[str, int, int]]
    """(feature, x, z) for each one that stands on the map."""

    def __repr__(self) -> str:
        return f"<Terrain of {self.width} x {self.height} cells with {len(self.features)} features>"
