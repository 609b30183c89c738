"""Total War's `rules.bob`: which rule applies to a file of an Assembly Kit, and why."""

import os
from collections.abc import Mapping, MutableMapping
from typing import Literal, NamedTuple

from . import _core
from ._core import BuildRule, PropertyMap, Resolution, Tree
from ._mappings import adopt
from ._records import Rule

__all__ = [
    "BuildRule",
    "PropertyInfo",
    "PropertyMap",
    "Resolution",
    "Tree",
    "Verdict",
    "load",
    "properties",
    "rules",
    "sample",
]

adopt(PropertyMap, Mapping, "keys", "items", "values")
adopt(Resolution, Mapping, "__eq__", "__hash__")
# `pop` looks for that marker on its instance.
adopt(BuildRule, MutableMapping, "pop", "_MutableMapping__marker", "popitem")


class Verdict(NamedTuple):
    """What became of one rule for one file."""

    rule: BuildRule
    status: Literal["wins", "inherited", "overridden", "excluded", "missed", "unmatched"]
    """The first three are in the file's chain. 'missed' is a rule that one slip in a pattern may have kept out."""
    reason: str


class PropertyInfo(NamedTuple):
    """A property that a section is known to have."""

    section: str
    key: str
    type: Literal["text", "path", "list", "number", "flag"]
    values: tuple[str, ...]
    """Some that it is known to take."""
    seen: bool
    """True if it stands in a real file, false if modders only report it."""
    help: str


def load(path: str | os.PathLike[str], *, root: str | os.PathLike[str] | None = None, rev: str | None = None) -> Tree:
    """Reads a tree. A file that cannot be read never stops the load; it is listed in `Tree.problems`.

    Args:
        path: A tree such as `raw_data`, a folder or a `rules.bob` within one, or a whole kit. Paths count from here.
        root: The top of the tree, up to which rules count. If omitted, it is the nearest `raw_data` or
            `working_data`, or else `path` itself.
        rev: A git revision, as of which the tree is read.
    """
    return _core.load_tree(path, root, rev)


def sample() -> Tree:
    """A small invented tree. Each call loads a private copy, which lasts until Python exits."""
    from ._samples import private_copy

    return load(private_copy("bob") / "raw_data")


def properties(section: str | None = None) -> list[PropertyInfo]:
    """The known properties of one section, or of all. Each game has others besides."""
    return _core.bob_properties(section)


def rules() -> dict[str, list[Rule]]:
    """The rules of `Tree.check`, by group."""
    return _core.bob_rule_groups()
