"""print the values of one record or file, each with its origin"""

import argparse

from . import sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser)
    parser.add_argument("--name", help="a unit, weapon, sheet or file of a tree; a lone file needs none")
    parser.add_argument("--table", help="where to look, if several have that name; for rules.bob, one section")
    parser.add_argument("--all", action="store_true", help="include the keys that have their default")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> None:
    sources.family(options).show(options)
