"""The arguments that say what to load, which the commands share."""

import argparse
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from .. import DataWarning, Error, ta
from .text import printable

COLLECTIONS = ["units", "weapons", "features", "movement_classes", "sound_categories", "sides", "maps", "schemas"]
TABLES = [*COLLECTIONS, "mounts", "damage", "build_options"]
SHOWN_PROBLEMS = 10


def add_sources(
    parser: argparse.ArgumentParser, about: str = "a mod, archive or game folder; later ones win", needed: bool = True
) -> None:
    parser.add_argument("sources", nargs="+" if needed else "*", metavar="SOURCE", help=about)
    group = parser.add_argument_group("reading")
    group.add_argument("--kind", choices=["ta"], help="the family of games; TA, Spring and Kingdoms are one")
    group.add_argument("--engine", choices=["ta", "spring", "kingdoms"], help="whose rules apply (default: recognised)")
    group.add_argument("--folder", action="append", default=[], metavar="KIND=NAME", help="such as units=unitsE")
    group.add_argument("--encoding", help="of the definition files (default: windows-1252)")


def load(options: argparse.Namespace, layers: list[str] | None = None, rev: str | None = None) -> ta.Mod:
    """Loads the sources. From here on problems give no warning, so the caller has to show them."""
    if any("=" not in folder for folder in options.folder):
        raise Error("--folder takes a kind and a name, such as units=unitsE")
    folders = dict(folder.split("=", 1) for folder in options.folder)
    warnings.filterwarnings("ignore", ".*`problems` lists all", DataWarning)
    return ta.load(
        *layers or options.sources, engine=options.engine, folders=folders, encoding=options.encoding, rev=rev
    )


@contextmanager
def loaded(options: argparse.Namespace, layers: list[str] | None = None, rev: str | None = None) -> Iterator[ta.Mod]:
    """Loads the sources. At the end, the problems of whatever was read are listed on standard error."""
    mod = load(options, layers, rev)
    try:
        yield mod
    finally:
        problems = sorted(mod._problems_so_far(), key=lambda problem: problem.severity != "error")
        for problem in problems[:SHOWN_PROBLEMS]:
            print(printable(problem), file=sys.stderr)
        if len(problems) > SHOWN_PROBLEMS:
            print(f"... and {len(problems) - SHOWN_PROBLEMS} more problems", file=sys.stderr)
