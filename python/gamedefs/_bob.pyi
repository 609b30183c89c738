"""The part of `_core` that `gamedefs.bob` exports."""

import os
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, final, overload

from typing_extensions import disjoint_base

from ._core import Diff, Findings, Table
from ._records import Diagnostic, Origin, Rule
from .bob import PropertyInfo, Verdict

_Path: TypeAlias = str | os.PathLike[str]
_Texts: TypeAlias = str | Iterable[str] | None
_Value: TypeAlias = str | float | Sequence[str | float]
# Beside `Iterable`, mypy takes a dict of mixed values for one of `object`, which `_Value` would turn down.
_Properties: TypeAlias = Mapping[str, Any] | Iterable[tuple[str, _Value]] | None
_T = TypeVar("_T")

@disjoint_base
class PropertyMap(Mapping[str, str]):
    """A mapping from keys, in any letter case, to text."""

    @overload
    def get(self, key: str, default: None = None) -> str | None:
        """The text of a key, or `default` if it is not set."""
    @overload
    def get(self, key: str, default: _T) -> str | _T: ...
    @overload
    def get_int(self, key: str, default: None = None) -> int | None:
        """The key as a whole number, or `default` if it is not set. Any other text is an error that names its line."""
    @overload
    def get_int(self, key: str, default: _T) -> int | _T: ...
    @overload
    def get_float(self, key: str, default: None = None) -> float | None:
        """The key as a number, or `default` if it is not set. Any other text is an error that names its line."""
    @overload
    def get_float(self, key: str, default: _T) -> float | _T: ...
    @overload
    def get_bool(self, key: str, default: None = None) -> bool | None:
        """Whether the key is `true` or `false`, or `default` if it is not set. Any other text is an error."""
    @overload
    def get_bool(self, key: str, default: _T) -> bool | _T: ...
    @overload
    def get_list(self, key: str, default: None = None) -> list[str] | None:
        """What stands between the commas of the key, or `default` if it is not set."""
    @overload
    def get_list(self, key: str, default: _T) -> list[str] | _T: ...
    def origin(self, key: str | None = None) -> Origin:
        """The file, line and column that give a key its value. Without a key, those of the rule's header."""
    def to_dict(self) -> dict[str, str]:
        """The keys as they are spelt, with their text."""
    def _ipython_key_completions_(self) -> list[str]: ...
    def __getitem__(self, key: str, /) -> str: ...
    def __contains__(self, key: object, /) -> bool: ...
    def __iter__(self) -> Iterator[str]: ...
    def __len__(self) -> int: ...

@final
class Resolution(PropertyMap):
    """The properties that the rules of one section give one file. It stays as it is when the tree is edited."""

    @property
    def file(self) -> str:
        """The path that was asked about, from the loaded folder."""
    @property
    def section(self) -> str:
        """As the first rule of the chain spells it."""
    @property
    def chain(self) -> list[BuildRule]:
        """Every rule of the section that applies to the file, from the root down. The last one wins."""
    @property
    def rule(self) -> BuildRule:
        """The rule that wins."""
    @property
    def uncertain(self) -> bool:
        """Whether it would be another if `.../x` did not match an `x` in the folder itself."""
    def rule_for(self, key: str) -> BuildRule:
        """The rule that gives a key its value."""

@final
class BuildRule(PropertyMap, MutableMapping[str, str]):
    """One rule: a mutable mapping of its properties as written. It follows its rule through edits, moves and undo."""

    section: str
    """The name in its header."""
    inherit: bool
    """Whether its header has a `+`."""
    @property
    def files(self) -> list[str]:
        """The items of its filter, from its own folder. Without any, it covers every file."""
    @files.setter
    def files(self, files: _Texts) -> None: ...
    @property
    def scope(self) -> list[str]:
        """Its filter as it would be written in the loaded folder."""
    @property
    def folder(self) -> str:
        """The folder of its `rules.bob`, from the loaded one, which is ''."""
    @property
    def file(self) -> str:
        """The path of its `rules.bob`, from the loaded folder."""
    @property
    def line(self) -> int:
        """The line of its header."""
    @property
    def text(self) -> str:
        """Its lines as they stand in the file."""
    def matches(self, *, effective: bool = False) -> list[str]:
        """The sorted paths of the files that it applies to; with `effective`, only those where it is not overridden."""
    def update(self, properties: _Properties = None, /, **more: _Value) -> None:  # type: ignore[override]
        """Sets several keys as one edit."""
    def setdefault(self, key: str, default: _Value) -> str:
        """The text of a key, which is first set to `default` if the rule lacks it."""
    def clear(self) -> None:
        """Removes every property as one edit. The filter stays."""
    def move(
        self,
        folder: _Path | None = None,
        *,
        before: BuildRule | None = None,
        after: BuildRule | None = None,
        keep_coverage: bool = True,
    ) -> None:
        """Moves it to the end of a folder's `rules.bob`, or next to another rule.

        Its patterns are rewritten so that it covers the same files, unless `keep_coverage` is false.
        """
    def copy(
        self,
        folder: _Path | None = None,
        *,
        before: BuildRule | None = None,
        after: BuildRule | None = None,
        keep_coverage: bool = False,
    ) -> BuildRule:
        """Pastes a copy where `move` would put the rule, and returns it. Its patterns stay, unless `keep_coverage`."""
    def rescope(self, files: _Texts) -> None:
        """Gives it these patterns, which count from the loaded folder, and moves it to the deepest folder that fits."""
    def remove(self) -> None:
        """Deletes it."""
    def __setitem__(self, key: str, value: _Value, /) -> None: ...
    def __delitem__(self, key: str, /) -> None: ...
    def __hash__(self) -> int: ...

@final
class Tree:
    """A folder tree with its `rules.bob` files, as it was when it was loaded."""

    @property
    def path(self) -> Path:
        """The loaded folder, from which all paths count."""
    @property
    def rules(self) -> list[BuildRule]:
        """Every rule, from the root down and each file from top to bottom."""
    @property
    def sections(self) -> list[str]:
        """The names that the rules have, each as it is first spelt."""
    @property
    def files(self) -> list[str]:
        """The sorted paths of all files but the `rules.bob`."""
    @property
    def problems(self) -> list[Diagnostic]:
        """A diagnostic for each file or line that could not be read as it stands."""
    def resolve(self, file: _Path, section: str) -> Resolution | None:
        """What the rules of a section give a file, or None if no rule applies. The file need not exist."""
    def explain(self, file: _Path, section: str | None = None) -> list[Verdict]:
        """A verdict on each rule in the folders on the way to a file, for one section or for all."""
    def table(self, section: str, *, typed: bool = False, rule: bool = False) -> Table:
        """A row for each file that a rule of the section applies to, and a column of text for each property.

        With `typed`, a column of nothing but numbers or flags gets that type. `rule` adds the rule that wins.
        """
    def to_bytes(self, folder: _Path | None = None) -> bytes | None:
        """The `rules.bob` of a folder with its pending edits, or None without one."""
    def add_rule(
        self,
        folder: _Path,
        section: str,
        properties: _Properties = None,
        files: _Texts = None,
        inherit: bool = False,
        *,
        before: BuildRule | None = None,
        after: BuildRule | None = None,
    ) -> BuildRule:
        """Adds a rule at the end of a folder's `rules.bob`, which is made if need be, or next to another rule."""
    def check(self, select: _Texts = None, ignore: _Texts = None, against: Tree | None = None) -> Findings:
        """Finds what BOB would silently get wrong, pending edits included.

        `select` and `ignore` take rule codes and patterns. With `against`, only what that load lacks is reported.
        """
    def changes(self) -> Diff:
        """The edits that are not saved yet. Its `effects` are the files that get other values."""
    def undo(self) -> None:
        """Takes back the last edit."""
    def revert(self) -> None:
        """Takes back every edit since the tree was loaded or saved."""
    def save(self, to: _Path | None = None, *, overwrite: bool = False) -> list[Path]:
        """Writes the edits, all files or none, and returns the paths concerned.

        With `to`, only the changed files go to that folder, and the edits stay pending. Files that are there already
        are replaced only with `overwrite`.
        """
    def _problems_so_far(self) -> list[Diagnostic]: ...
    def _inner_path(self, path: _Path) -> str: ...
    def _diff_to(self, new: Tree) -> Diff: ...
    def _page(self) -> str: ...

def load_tree(path: _Path, root: _Path | None, revision: str | None) -> Tree: ...
def tree_around(file: _Path) -> Path: ...
def bob_rule_groups() -> dict[str, list[Rule]]: ...
def bob_properties(section: str | None) -> list[PropertyInfo]: ...
