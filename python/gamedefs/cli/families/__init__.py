"""What the commands need to know about each family of games, and which family some files belong to."""

import argparse
import os
from collections import deque
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from ... import Collection, Rule, Table

if TYPE_CHECKING:
    from ..._loaded import Loaded

NAMES = ["ta", "georges", "bob"]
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


def recognise(paths: Iterable[str]) -> str:
    """The family of the telling file that is nearest to the top of the paths, or else TA's."""
    folders: deque[str] = deque()
    for path in paths:
        if os.path.isdir(path):
            folders.append(path)
        elif family := _by_name(os.path.basename(path)) or _by_content(path):
            return family
    while folders:
        try:
            with os.scandir(folders.popleft()) as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        folders.extend([] if entry.name.startswith(".") else [entry.path])
                    elif family := _by_name(entry.name):
                        return family
        except OSError:
            # The load says so, if it matters.
            continue
    return "ta"


def _by_name(name: str) -> str | None:
    name = name.lower()
    return "bob" if name == "rules.bob" else BY_EXTENSION.get(name[-4:])


def _by_content(path: str) -> str | None:
    """A form can have any extension."""
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        return "georges" if b"<FORM" in file.read(1024).replace(b"\0", b"") else None
