"""What the commands need to know about each family of games, and which family some files belong to."""

import argparse
import os
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from ... import Collection, Rule, Table

if TYPE_CHECKING:
    from ..._loaded import Loaded

NAMES = ["ta", "georges", "bob"]
MOST_OPENED = 20
BY_EXTENSION = {
    ".fbi": "ta",
    ".tdf": "ta",
    ".ota": "ta",
    ".ufo": "ta",
    ".hpi": "ta",
    ".dfn": "georges",
    ".typ": "georges",
}


class Family(Protocol):
    """A module of this package. Each function that takes a `source` gets what its own `load` returned."""

    def load(self, options: argparse.Namespace, layers: list[str], rev: str | None) -> "Loaded": ...

    def table(self, source: Any, name: str | None) -> Table:
        """What `--table` names for `export`."""

    def collection(self, source: Any, name: str | None) -> Collection[Any]:
        """What `--table` names for `edit`."""

    def show(self, options: argparse.Namespace) -> None:
        """Runs `gamedefs show`."""

    def rules(self) -> dict[str, list[Rule]]: ...


def named(name: str) -> Family:
    return cast(Family, import_module(f".{name}", __name__))


def recognise(paths: Sequence[str]) -> str:
    """The family of the telling file that is nearest to the top of the paths, or else that of the tree around them."""
    folders: deque[str] = deque()
    others: list[str] = []
    for path in paths:
        if os.path.isdir(path):
            folders.append(path)
        elif family := _by_name(os.path.basename(path)) or _by_content(path):
            return family
    while folders:
        # The load says so, if it matters that a folder cannot be listed.
        with suppress(OSError), os.scandir(folders.popleft()) as entries:
            for entry in (entry for entry in entries if not entry.name.startswith(".")):
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif family := _by_name(entry.name):
                    return family
                elif len(others) < MOST_OPENED:
                    others.append(entry.path)
    return next(filter(None, map(_by_content, others)), "bob" if any(map(_is_below_rules, paths)) else "ta")


def _is_below_rules(path: str) -> bool:
    above = os.path.dirname(os.path.abspath(path))
    return above != path and (os.path.isfile(os.path.join(above, "rules.bob")) or _is_below_rules(above))


def _by_name(name: str) -> str | None:
    name = name.lower()
    return "bob" if name == "rules.bob" else BY_EXTENSION.get(name[-4:])


def _by_content(path: str) -> str | None:
    """A form can have any extension."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return "georges" if b"<FORM" in file.read(1024).replace(b"\0", b"") else None
    return None
