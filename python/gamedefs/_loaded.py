"""What a mod, a set of sheets and a tree of rules have in common."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol, Self

from ._core import Diff, Findings
from ._records import Diagnostic

Rules = str | Iterable[str] | None


class Loaded(Protocol):
    """A load of any family."""

    @property
    def problems(self) -> list[Diagnostic]: ...
    def check(self, select: Rules = None, ignore: Rules = None, against: Self | None = None) -> Findings: ...
    def changes(self) -> Diff: ...
    def undo(self) -> None: ...
    def revert(self) -> None: ...
    def save(self, to: str | os.PathLike[str] | None = None, *, overwrite: bool = False) -> list[Path]: ...

    def _problems_so_far(self) -> list[Diagnostic]:
        """As `problems`, but of only those files that have been read."""

    def _diff_to(self, new: Self) -> Diff:
        """For `gamedefs.diff`."""

    def _page(self) -> str:
        """What the browser page shows, as the JSON of `src/page.rs`."""
