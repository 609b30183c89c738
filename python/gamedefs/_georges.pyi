"""The part of `_core` that `gamedefs.georges` exports."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, final

from ._core import Collection, Diff, Findings
from ._georges_schemas import Definition, Type
from ._records import Diagnostic, Origin, Rule

__all__ = ["Form", "Sheets", "load_sheets", "sheet_rule_groups"]

_Path: TypeAlias = str | os.PathLike[str]
_Rules: TypeAlias = str | Iterable[str] | None
_Parents: TypeAlias = str | Form | Iterable[str | Form]

@final
class Form(Mapping[str, Any]):
    """One sheet: a mapping from paths to the values that NeL gives. It follows edits and undo."""

    @property
    def name(self) -> str:
        """The bare name of its file."""
    @property
    def key(self) -> str:
        """Its name in lower case, as in the index of its table."""
    @property
    def file(self) -> str:
        """The path of its file inside the loaded folder."""
    @property
    def parents(self) -> list[str]:
        """The keys of its parents, in the order in which they are asked. Assign a list to change them."""
    @parents.setter
    def parents(self, parents: _Parents) -> None: ...
    @property
    def ancestors(self) -> list[str]:
        """The keys of all the forms that it inherits from, in the order in which they are asked."""
    @property
    def children(self) -> list[str]:
        """The keys of the forms that name it as a parent, sorted."""
    comments: str
    @property
    def log(self) -> str:
        """The text of its LOG."""
    def add_log(self, text: str, user: str | None = None) -> None:
        """Adds a line to its LOG, with the time and the name of the user."""
    def text(self, path: str) -> str:
        """The string that NeL's `getValue` gives. A number has six decimals."""
    def get_int(self, path: str, bits: int = 32, signed: bool = True) -> int:
        """The text as NeL reads it into a whole number: clamped, truncated, and exact only up to 2**24."""
    def get_float(self, path: str) -> float:
        """The number with which the text begins."""
    def get_bool(self, path: str) -> bool:
        """The text as NeL reads it into a flag."""
    def get_color(self, path: str) -> tuple[int, int, int]:
        """The text as NeL reads it into red, green and blue."""
    def raw(self, path: str) -> str:
        """The text that applies, before labels and formulas are worked out."""
    def set_raw(self, path: str, text: str) -> None:
        """Writes the text of an atom as it is, with no escaping and no check."""
    def origin(self, path: str) -> Origin:
        """The file and line of the text that applies. Its kind is 'form', 'parent', 'dfn' or 'type'."""
    def paths(self, defaults: bool = True) -> list[str]:
        """The paths of its atoms; without `defaults`, only of those that it or a parent sets."""
    def definition(self, path: str = "") -> str | None:
        """The name of its definition, or of that of a struct. None for a DfnPointer that has none yet."""
    def set_definition(self, path: str, definition: str) -> None:
        """Chooses the definition of a DfnPointer."""
    def append(self, path: str, item: Any) -> None:
        """Adds an item to the end of an array: a value, or a mapping for a struct."""
    def to_dict(self) -> dict[str, Any]:
        """Every value, as nested dicts and lists. One that cannot be worked out is None."""
    def to_bytes(self) -> bytes:
        """The file with its edits. Without any, these are the very bytes that were read."""
    def __getitem__(self, path: str, /) -> Any: ...
    def __setitem__(self, path: str, value: Any, /) -> None: ...
    def __delitem__(self, path: str, /) -> None: ...
    def __contains__(self, path: object, /) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...
    def __len__(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _plain(self, path: str) -> Any: ...
    def _insert(self, path: str, index: int | None, items: list[Any]) -> None: ...
    def _follow(self, path: str, seen: int) -> tuple[Form, str, int] | None: ...
    def _move_count(self) -> int: ...
    def _names(self, path: str) -> list[str]: ...
    def _length(self, path: str) -> int: ...

@final
class Sheets(Mapping[str, Form]):
    """A mapping from the bare names of forms, in any letter case, to the forms."""

    @property
    def folders(self) -> list[Path]:
        """The folders that it was loaded from."""
    @property
    def extensions(self) -> list[str]:
        """The extensions that have forms and a definition, sorted."""
    @property
    def definitions(self) -> Mapping[str, Definition]:
        """The `.dfn` files, by name."""
    @property
    def types(self) -> Mapping[str, Type]:
        """The `.typ` files, by name."""
    @property
    def problems(self) -> list[Diagnostic]:
        """A diagnostic for each file that cannot be loaded, and each form with values that fail. Reads every file."""
    def table(self, extension: str) -> Collection[Form]:
        """The forms of one extension, as a mapping and a table."""
    def create(self, name: str, parents: _Parents | None = None) -> Form:
        """Adds an empty form. A bare name goes beside its first parent; one with `/` starts from the loaded folder."""
    def set_parents(self, name: str, parents: _Parents) -> None:
        """As assigning to a form's `parents`, but also for one that cannot be loaded because a parent is missing."""
    def check(self, select: _Rules = None, ignore: _Rules = None, against: Sheets | None = None) -> Findings:
        """Finds what NeL refuses, ignores or takes although it is wrong, pending edits included.

        `select` and `ignore` take rule codes and patterns. With `against`, only what that load lacks is reported.
        Without `select`, a warning that recurs word for word is given once, with a count.
        """
    def changes(self) -> Diff:
        """The edits that are not saved yet."""
    def undo(self) -> None:
        """Takes back the last edit."""
    def revert(self) -> None:
        """Takes back every edit since the sheets were loaded or saved."""
    def save(self, to: _Path | None = None, *, overwrite: bool = False) -> list[Path]:
        """Writes each edited form where it was read, all files of a folder or none, and returns the paths.

        With `to`, only the changed files go to that folder, and the edits stay pending. Files that are there already
        are replaced only with `overwrite`.
        """
    def __getitem__(self, name: str, /) -> Form: ...
    def __contains__(self, name: object, /) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...
    def __len__(self) -> int: ...
    def _problems_so_far(self) -> list[Diagnostic]: ...
    def _diff_to(self, new: Sheets) -> Diff: ...
    def _page(self) -> str: ...
    def _apply(self, path: _Path, overwrite: bool, encoding: str | None) -> int: ...
    def _focus(self) -> list[str]: ...
    def _as_written(self, name: str) -> list[tuple[str, str, Origin]]: ...
    def _schema_names(self, are_types: bool) -> list[str]: ...
    def _definition(self, name: str) -> dict[str, Any]: ...
    def _type(self, name: str) -> dict[str, Any]: ...

def load_sheets(folders: Sequence[_Path], revision: str | None) -> Sheets: ...
def sheet_rule_groups() -> dict[str, list[Rule]]: ...
