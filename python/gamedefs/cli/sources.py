"""The arguments that say what to load, which every command shares."""

import argparse
import sys
import warnings
from typing import Any

from .. import DataWarning, Error, Table, ta

TABLES = ["units", "weapons", "mounts", "damage"]
SHOWN_PROBLEMS = 10


def add_sources(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a mod folder; later ones win, file by file")
    group = parser.add_argument_group("reading")
    group.add_argument("--kind", choices=["ta"], help="the family of games (default: recognised from the files)")
    group.add_argument("--engine", choices=["ta", "spring", "kingdoms"], help="whose rules apply (default: recognised)")
    group.add_argument("--folder", action="append", default=[], metavar="KIND=NAME", help="such as units=unitsE")
    group.add_argument("--encoding", help="of the definition files (default: windows-1252)")


def load(options: argparse.Namespace, sources: list[str] | None = None, **more: Any) -> ta.Mod:
    """Loads the sources, and lists their problems on standard error."""
    if any("=" not in folder for folder in options.folder):
        raise Error("--folder takes a kind and a name, such as units=unitsE")
    folders = dict(folder.split("=", 1) for folder in options.folder)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DataWarning)
        layers = sources or options.sources
        mod = ta.load(*layers, engine=options.engine, folders=folders, encoding=options.encoding, **more)
    problems = sorted(mod.problems, key=lambda problem: problem.severity != "error")
    for problem in problems[:SHOWN_PROBLEMS]:
        print(problem, file=sys.stderr)
    if len(problems) > SHOWN_PROBLEMS:
        print(f"... and {len(problems) - SHOWN_PROBLEMS} more problems", file=sys.stderr)
    return mod


def table(mod: ta.Mod, name: str) -> Table:
    found: Table = getattr(mod, name)
    return found
