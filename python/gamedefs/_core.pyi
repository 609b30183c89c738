import os
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from pathlib import Path
from types import GenericAlias
from typing import Any, Literal, Protocol, Self, TypeAlias, TypeVar, final, overload

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa  # type: ignore[import-untyped, unused-ignore]
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from . import _fields
from ._bob import *  # noqa: F403
from ._georges import *  # noqa: F403
from ._loaded import Loaded
from ._records import Change, Diagnostic, FieldInfo, Movement, Origin, PlacedUnit, Rule, Terrain

_Path: TypeAlias = str | os.PathLike[str]
_Dialect: TypeAlias = Literal["ta", "spring"]
_Columns: TypeAlias = str | Iterable[str] | None
_Rules: TypeAlias = str | Iterable[str] | None
_Value: TypeAlias = str | float | Sequence[str | float] | View
_Progress: TypeAlias = Callable[[int, int], object] | None
_Units: TypeAlias = str | Unit | Iterable[str | Unit] | Table | pd.DataFrame | pl.DataFrame
_Overrides: TypeAlias = Mapping[str, float | None] | None
_T = TypeVar("_T")
_View_co = TypeVar("_View_co", covariant=True)
_Loaded = TypeVar("_Loaded", bound=Loaded)

class _ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...

_Sheet: TypeAlias = pd.DataFrame | pd.Series[Any] | pl.DataFrame | _ArrowStream | _Path

__version__: str

@disjoint_base
class Section(MutableMapping[str, Any]):
    """A mutable mapping from names, in any letter case, to a field's text or else a child section."""

    @property
    def name(self) -> str:
        """The name between the brackets, as written."""
    @property
    def sections(self) -> list[Section]:
        """The child sections in file order, repeats included."""
    @property
    def fields(self) -> list[tuple[str, str]]:
        """The (key, text) pairs in file order, repeats included."""
    def section(self, name: str) -> Section | None:
        """The child section that the game finds for this name, or None."""
    @overload
    def get_int(self, key: str) -> int:
        """The key as the game reads a whole number, or `default` (0) if it is absent."""
    @overload
    def get_int(self, key: str, default: _T) -> int | _T: ...
    @overload
    def get_float(self, key: str) -> float:
        """The key as the game reads a fraction, or `default` (0.0) if it is absent."""
    @overload
    def get_float(self, key: str, default: _T) -> float | _T: ...
    @overload
    def get_bool(self, key: str) -> bool:
        """The key as the game reads a flag, or `default` (False) if it is absent."""
    @overload
    def get_bool(self, key: str, default: _T) -> bool | _T: ...
    @overload
    def get_list(self, key: str) -> list[str]:
        """The words of the key, or `default` (an empty list) if it is absent."""
    @overload
    def get_list(self, key: str, default: _T) -> list[str] | _T: ...
    def origin(self, key: str) -> Origin:
        """The file, line and column of the field or section of that name."""
    def add_section(self, name: str) -> Section:
        """Adds an empty section after the last child, and returns it."""
    def to_dict(self) -> dict[str, Any]:
        """Lower-case names mapped to texts and dicts, as look-ups see them."""
    def __getitem__(self, key: str, /) -> Any: ...
    def __setitem__(self, key: str, value: _Value | Mapping[str, Any], /) -> None: ...
    def __delitem__(self, key: str, /) -> None: ...
    def __contains__(self, key: object, /) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...
    def __len__(self) -> int: ...

@final
class Document(Section):
    """One TDF, FBI or OTA file: the root section, which can be saved."""

    def __new__(cls, dialect: _Dialect = "ta", encoding: str | None = None) -> Self: ...
    @property
    def path(self) -> Path | None:
        """The file that it came from, or None."""
    @property
    def dialect(self) -> _Dialect: ...
    @property
    def problems(self) -> list[Diagnostic]:
        """What the game would trip over although it was read as meant, such as a byte-order mark."""
    def to_bytes(self) -> bytes:
        """The file with its edits. Without any, these are the very bytes that were read."""
    def save(self, path: _Path | None = None) -> None:
        """Writes the document to `path`, or else over its own file unless that has changed since it was read."""

def load_document(path: _Path, dialect: _Dialect = "ta", encoding: str | None = None) -> Document:
    """Reads one file. The text is Windows-1252 unless `encoding` names another."""

def loads(text: str | bytes, dialect: _Dialect = "ta", encoding: str | None = None) -> Document:
    """Parses text or bytes, as `load` parses a file."""

def load_dir(path: _Path, dialect: _Dialect = "ta", encoding: str | None = None) -> dict[str, Document]:
    """Reads each .tdf, .fbi and .ota file below a folder, in parallel, into a dict by relative path."""

@disjoint_base
class Table:
    """Rows and typed columns, for pandas, Polars and anything that speaks Arrow."""

    @property
    def columns(self) -> list[str]:
        """The names of the usual columns, without the index."""
    @property
    def notes(self) -> list[str]:
        """What a reader of the figures should know. A DataFrame has them in `attrs["notes"]`."""
    def to_pandas(self, columns: _Columns = None, defaults: bool = True) -> pd.DataFrame:
        """A pandas DataFrame. `columns` takes names and patterns; `defaults=False` leaves absent cells null."""
    def to_polars(self, columns: _Columns = None, defaults: bool = True) -> pl.DataFrame:
        """A Polars DataFrame, with the index as its first column. The options are those of `to_pandas`."""
    def to_arrow(self, columns: _Columns = None, defaults: bool = True) -> pa.Table:
        """A pyarrow Table, with the index as its first column. The options are those of `to_pandas`."""
    @overload
    def to_csv(self, path: None = None, *, columns: _Columns = None, defaults: bool = True) -> str:
        """Writes UTF-8 CSV to `path`, or returns it. Text that a spreadsheet would run gets an apostrophe first."""
    @overload
    def to_csv(self, path: _Path, *, columns: _Columns = None, defaults: bool = True) -> None: ...
    @overload
    def to_json(self, path: None = None, *, columns: _Columns = None, defaults: bool = True) -> str:
        """Writes a JSON array with an object for each row to `path`, or returns it."""
    @overload
    def to_json(self, path: _Path, *, columns: _Columns = None, defaults: bool = True) -> None: ...
    def to_xlsx(self, path: _Path, *, columns: _Columns = None, defaults: bool = True) -> None:
        """Writes an Excel workbook, which remembers its values so that `update` applies only what a person changes."""
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...
    def __len__(self) -> int: ...

@final
class Balance(Table):
    """A row for each unit, with its cost, health, DPS and their ratios, as they were when it was made."""

    def outliers(self, factor: float = 1.5) -> Table:
        """The units that are at least `factor` times better or worse than their peers, farthest first."""
    def sides(self) -> Table:
        """A row for each side, with the medians of those of its fighting units that are not flagged."""

@final
class Matchups(Table):
    """A row for each attacker and target, as they were when it was made."""

    def to_pandas(self, columns: _Columns = None, defaults: bool = True) -> pd.DataFrame:
        """A pandas DataFrame. Its columns of names are categorical, because each name fills thousands of rows."""

@final
class DamageTable(Table):
    """The long table of `[DAMAGE]` entries."""

    def update(self, table: _Sheet, *, overwrite: bool = False, encoding: str | None = None) -> int:
        """Writes the rows of a DataFrame, CSV file or workbook that differ. Returns how many there were."""

@final
class Collection(Table, Mapping[str, _View_co]):
    """A mapping from names, in any letter case, to views; and a table with a row for each."""

    def where(self, predicate: Callable[[_View_co], object] | None = None, /, **conditions: object) -> Self:
        """Those whose keys have these values, and for whose view the predicate is true.

        Text matches in any letter case, and a list matches by any of its members. Give several values in a list, or
        a function of the value.
        """
    def select(self, names: str | Iterable[str | _View_co] | pd.DataFrame) -> Self:
        """Those with these names, such as the index of a filtered DataFrame, or with these views."""
    def set(self, key: str, value: _Value) -> int:
        """Gives a key, or each written key that a pattern matches, this value. Returns how many values changed."""
    def add(self, key: str, amount: float) -> int:
        """Adds to a key, or to each written key that a pattern matches. Returns how many values changed."""
    def scale(self, key: str, factor: float) -> int:
        """Multiplies a key, or each written key that a pattern matches. Returns how many values changed."""
    def unset(self, key: str) -> int:
        """Removes every copy of a key, or of each key that a pattern matches. Returns how many keys went."""
    def update(self, table: _Sheet, *, overwrite: bool = False, encoding: str | None = None) -> int:
        """Writes the cells of a DataFrame, CSV file or workbook that differ. Returns how many there were.

        A null or empty cell changes nothing. A cell that would undo newer work is refused unless `overwrite`.
        """
    def rename(self, old: str, new: str) -> None:
        """Renames a record and every reference to it; for a unit, also its file."""
    def duplicate(self, old: str, new: str) -> _View_co:
        """Copies a record under a new name, and returns the copy. A TA weapon gets a free ID."""
    def __getitem__(self, name: str, /) -> _View_co: ...
    def __contains__(self, name: object, /) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...
    def __len__(self) -> int: ...
    @classmethod
    def __class_getitem__(cls, key: Any) -> GenericAlias: ...

@final
class Diff:
    """What differs between two states of a game, by meaning: a row for each value and each added or removed record."""

    @property
    def effects(self) -> Table:
        """What moves as a result, such as the units that carry a changed weapon.

        For sheets and for `rules.bob` it also has each value that moves, as the text columns `old` and `new`.
        """
    @property
    def notes(self) -> list[str]:
        """What was not compared, and why."""
    def summary(self) -> str:
        """One line that counts the changes."""
    def to_pandas(self) -> pd.DataFrame:
        """A DataFrame with the columns kind, name, field, old, new, percent and change."""
    def to_markdown(self) -> str:
        """Patch notes."""
    def patch(self) -> bytes:
        """A patch for `git apply` in the top layer's folder. It is bytes, because each file keeps its own encoding."""
    def __iter__(self) -> Iterator[Change]: ...
    def __len__(self) -> int: ...

@final
class Findings:
    """A sequence of diagnostics, sorted by file and line."""

    @property
    def has_faults(self) -> bool:
        """Whether there is any error or warning. Notes do not count."""
    def to_pandas(self) -> pd.DataFrame:
        """A DataFrame with the columns code, severity, file, line, column, message and help."""
    def render(self, format: Literal["full", "concise", "json", "github"] = "full", *, colour: bool = False) -> str:
        """As text: with source lines, a line each, as JSON, or as annotations for GitHub Actions."""
    @overload
    def __getitem__(self, position: int, /) -> Diagnostic: ...
    @overload
    def __getitem__(self, position: slice, /) -> list[Diagnostic]: ...
    def __iter__(self) -> Iterator[Diagnostic]: ...
    def __len__(self) -> int: ...

@disjoint_base
class View:
    """One record. Each key of its file is an attribute, in lower case, with the value that the game ends up with."""

    @property
    def key(self) -> str:
        """Its name in lower case, as in the index of its table."""
    @property
    def file(self) -> str:
        """The path of its file inside the mod."""
    @property
    def section(self) -> Section:
        """Its section, with every key as written."""
    def origin(self, key: str) -> Origin:
        """The file and line from which the game takes this key, or an origin of the kind 'default'."""
    def to_dict(self) -> dict[str, Any]:
        """The typed value of each key that it writes, then of the others that the engine reads."""
    def __getitem__(self, key: str, /) -> Any: ...
    def __setitem__(self, key: str, value: _Value, /) -> None: ...
    def __delitem__(self, key: str, /) -> None: ...
    def __contains__(self, key: str, /) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...

@final
class Unit(View, _fields.Unit):
    """A unit, from the `[UNITINFO]` of an FBI file."""

    @property
    def weapons(self) -> dict[int, Weapon]:
        """Its weapons by slot, counted from 1. A name that the game would not find leaves its slot out."""
    @property
    def builds(self) -> list[str]:
        """The keys of the units that it can build: its build list, then its download entries."""
    @property
    def built_by(self) -> list[str]:
        """The keys of the units that can build it, sorted."""
    @property
    def movement(self) -> Movement:
        """The footprint, depth and slope in force: those of its movement class, or else its own."""
    @property
    def sounds(self) -> dict[str, str]:
        """Its sound for each event: those of its category, with those of its own `[SOUNDS]` over them."""
    @property
    def wreck(self) -> Feature | None:
        """The feature that its Corpse names, or None."""
    def dps(self, vs: str | Unit | None = None, *, overrides: _Overrides = None) -> float:
        """Its sustained damage per second against the unit `vs`, or else against its main kind of target."""
    def explain_dps(self, vs: str | Unit | None = None, *, overrides: _Overrides = None) -> Table:
        """A row for each weapon, with every factor of its DPS, and the reason if it is left out."""
    def build_seconds(self, by: _Units) -> float | None:
        """The seconds that one builder, or several together, really take to build it; None if they do no work."""

@final
class Weapon(View, _fields.Weapon):
    """A weapon, from a section of a weapon file."""

    @property
    def damage(self) -> MutableMapping[str, float]:
        """The entries of its `[DAMAGE]` by target, with 'default' first."""
    @property
    def _damage(self) -> dict[str, float]: ...
    @property
    def used_by(self) -> list[str]:
        """The keys of the units that carry it, sorted."""
    @property
    def active(self) -> bool:
        """False if TA loses it: to a later weapon with the same ID, or for want of a usable ID or name."""

@final
class Feature(View, _fields.Feature):
    """A wreck, tree, rock or other thing that stands on a map."""

    @property
    def chain(self) -> list[str]:
        """Its own key, then those of what it becomes each time that it is destroyed."""

@final
class MovementClass(View, _fields.MovementClass):
    """The footprint and the limits of depth and slope that several units share."""

@final
class SoundCategory(View, _fields.SoundCategory):
    """The sounds with which several units answer."""

@final
class Side(View, _fields.Side):
    """A playable side."""

@final
class Map(View, _fields.Map):
    """A map, from the `[GlobalHeader]` of an OTA file."""

    @property
    def schemas(self) -> list[Schema]:
        """The schemas that the game finds: `Schema 0`, `Schema 1` and so on up to the first gap."""
    @property
    def terrain(self) -> Terrain | None:
        """The size, heights, minimap and features of its `.tnt` file, read afresh each time; None without one."""
    def _preview(self, palette: _Path | None) -> tuple[tuple[int, int] | None, int, NDArray[np.uint8] | None]: ...
    def schema_for(self, players: int | None = None, difficulty: str | None = None) -> Schema | None:
        """The schema that the game picks for a number of players or for a campaign's difficulty, or None."""

@final
class Schema(View, _fields.Schema):
    """One way to play a map."""

    @property
    def start_positions(self) -> list[tuple[int, int, int]]:
        """(slot, x, z) for each start position, slot 0 first."""
    @property
    def features(self) -> list[tuple[str, int, int]]:
        """(feature, x, z) for each feature that it places, in cells of 16 pixels."""
    @property
    def units(self) -> list[PlacedUnit]:
        """The units that it places."""

@final
class Mod:
    """A mod, or a game with mods laid over it, as it was when it was loaded."""

    @property
    def engine(self) -> Literal["ta", "spring", "kingdoms"]: ...
    @property
    def layers(self) -> list[Path]:
        """The paths that it was loaded from, bottom first."""
    @property
    def units(self) -> Collection[Unit]: ...
    @property
    def weapons(self) -> Collection[Weapon]: ...
    @property
    def features(self) -> Collection[Feature]: ...
    @property
    def movement_classes(self) -> Collection[MovementClass]: ...
    @property
    def sound_categories(self) -> Collection[SoundCategory]: ...
    @property
    def sides(self) -> Collection[Side]: ...
    @property
    def maps(self) -> Collection[Map]: ...
    @property
    def schemas(self) -> Collection[Schema]:
        """The schemas of all maps, by names such as 'metal heck.schema 0'."""
    @property
    def mounts(self) -> Table:
        """A row for each weapon that a unit carries: unit, slot, weapon."""
    @property
    def damage(self) -> DamageTable:
        """A row for each `[DAMAGE]` entry, 'default' included: weapon, target, damage."""
    @property
    def build_options(self) -> Table:
        """A row for each entry of a build menu: builder, unit, page, button, file, active."""
    @property
    def weapon_slots(self) -> dict[int, Weapon]:
        """TA's weapon table, by ID. It is empty for the other engines, which have none."""
    @property
    def problems(self) -> list[Diagnostic]:
        """A diagnostic for each file that could not be read as it stands. Asking for them reads every kind."""
    def check(self, select: _Rules = None, ignore: _Rules = None, against: Mod | None = None) -> Findings:
        """Finds what the game would silently get wrong in the last layer, pending edits included.

        `select` and `ignore` take rule codes and patterns. With `against`, only what that load lacks is reported.
        """
    def fix(self, select: _Rules = None, ignore: _Rules = None) -> int:
        """Makes the repairs that have one possible meaning, as one pending edit. Returns their number."""
    def balance(self, *, energy_per_metal: float = 60.0, overrides: _Overrides = None) -> Balance:
        """A row for each unit, with its cost, health, DPS and their ratios. It includes pending edits.

        `overrides` maps the name of a weapon to the DPS to count for it, or to None to leave it out.
        """
    def outliers(self, factor: float = 1.5, *, energy_per_metal: float = 60.0, overrides: _Overrides = None) -> Table:
        """The units that are at least `factor` times better or worse than their peers, farthest first."""
    def matchups(
        self,
        attackers: _Units | None = None,
        targets: _Units | None = None,
        *,
        energy_per_metal: float = 60.0,
        overrides: _Overrides = None,
    ) -> Matchups:
        """Each attacker against each target: DPS, time to kill, and who wins at equal cost. None means every unit."""
    def add_build_option(self, builder: str, unit: str) -> tuple[int, int] | None:
        """Lets `builder` build `unit`, through a download entry at a free button. Returns its page and button."""
    def changes(self) -> Diff:
        """The edits that are not saved yet."""
    def undo(self) -> None:
        """Takes back the last edit."""
    def revert(self) -> None:
        """Takes back every edit since the mod was loaded or saved."""
    def save(self, to: _Path | None = None, *, overwrite: bool = False) -> list[Path]:
        """Writes the edits into the top layer, all files or none, and returns the paths concerned.

        With `to`, only the changed files go to that folder or archive, and the edits stay pending. Files that are
        there already are replaced only with `overwrite`.
        """
    def _problems_so_far(self) -> list[Diagnostic]: ...
    def _diff_to(self, new: Mod) -> Diff: ...
    def _page(self) -> str: ...
    def _apply(self, path: _Path, overwrite: bool, encoding: str | None) -> int: ...

def diff(old: _Loaded, new: _Loaded) -> Diff:
    """What differs between two loads, by meaning: order, comments, spelling and the names of files are no change."""

def recover(folder: _Path) -> int | None:
    """Finishes a save in this folder that was killed part-way. Returns how many files were left, or None."""

def load_mod(
    layers: Sequence[_Path],
    engine: str | None,
    folders: Sequence[tuple[str, str]],
    encoding: str | None,
    revision: str | None,
) -> Mod: ...
def unit_names(units: _Units) -> list[str]: ...
def rule_groups() -> dict[str, list[Rule]]: ...
def field_table(kind: str, engine: str) -> list[FieldInfo]: ...
def pack_archive(folder: _Path, output: _Path, overwrite: bool, progress: _Progress) -> int: ...
def unpack_archive(path: _Path, folder: _Path, overwrite: bool, progress: _Progress) -> int: ...
def archive_names(path: _Path) -> list[str]: ...
def read_archive(path: _Path, names: Sequence[str]) -> list[bytes]: ...
