"""The arguments that say what to load, which the commands share."""

import argparse
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .. import DataWarning, Error
from . import families
from .text import printable

SHOWN_PROBLEMS = 10
EDITABLE = "a mod, archive or game folder (later ones win), or a folder of sheets (earlier ones win)"
TABLE_HELP = "units (the default), weapons, features ...; the extension of sheets; a section of rules.bob"


def add_sources(
    parser: argparse.ArgumentParser,
    about: str = "a mod, archive or game folder (later ones win), sheets (earlier ones win), or a tree of rules",
    needed: bool = True,
) -> None:
    parser.add_argument("sources", nargs="+" if needed else "*", metavar="SOURCE", help=about)
    group = parser.add_argument_group("reading")
    group.add_argument("--kind", choices=families.NAMES, help="the family of games (default: recognised)")
    group.add_argument("--engine", choices=["ta", "spring", "kingdoms"], help="whose rules apply (default: recognised)")
    group.add_argument("--folder", action="append", default=[], metavar="KIND=NAME", help="such as units=unitsE")
    group.add_argument("--encoding", help="of TA's definition files (default: windows-1252)")
    group.add_argument("--root", help="the top of a tree with rules.bob (default: the nearest raw_data)")


def family(options: argparse.Namespace) -> families.Family:
    """Settles `options.kind`."""
    is_for_ta = options.engine or options.folder or options.encoding
    options.kind = options.kind or (
        "ta" if is_for_ta else "bob" if options.root else families.recognise(options.sources)
    )
    if options.root and options.kind != "bob":
        raise Error(f"--root does not apply to --kind {options.kind}")
    if is_for_ta and options.kind != "ta":
        raise Error(f"--engine, --folder and --encoding do not apply to --kind {options.kind}")
    return families.named(options.kind)


def load(options: argparse.Namespace, layers: list[str] | None = None, rev: str | None = None) -> Any:
    """Loads the sources. From here on problems give no warning, so the caller has to show them."""
    warnings.filterwarnings("ignore", ".*`problems` lists all", DataWarning)
    return family(options).load(options, layers or options.sources, rev)


@contextmanager
def loaded(
    options: argparse.Namespace, layers: list[str] | None = None, rev: str | None = None, only: str | None = None
) -> Iterator[Any]:
    """Loads the sources. At the end, the problems of whatever was read are listed on standard error."""
    source = load(options, layers, rev)
    if only and options.kind != only:
        raise Error(f"this command is for --kind {only}, and these files are of the kind {options.kind}")
    try:
        yield source
    finally:
        problems = sorted(source._problems_so_far(), key=lambda problem: problem.severity != "error")
        for problem in problems[:SHOWN_PROBLEMS]:
            print(printable(problem), file=sys.stderr)
        if len(problems) > SHOWN_PROBLEMS:
            print(f"... and {len(problems) - SHOWN_PROBLEMS} more problems", file=sys.stderr)
