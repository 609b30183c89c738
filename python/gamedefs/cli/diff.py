"""compare two mods, or a mod with a git revision of itself; exits with 1 if they differ"""

import argparse
import sys

from .. import Error, diff
from . import sources
from .text import print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser, "OLD and NEW; or, with --rev, the layers of one mod")
    parser.add_argument("--rev", help="compare the last source with itself as of this git revision")
    parser.add_argument("--format", choices=["text", "markdown", "json", "patch"], default="text")


def run(options: argparse.Namespace) -> int:
    if not options.rev and len(options.sources) != 2:
        raise Error("diff takes two mods, OLD and NEW, or one with --rev")
    layers = [options.sources] * 2 if options.rev else [[source] for source in options.sources]
    with sources.loaded(options, layers[0], options.rev) as old, sources.loaded(options, layers[1]) as new:
        changes = diff(old, new)
    if options.format == "json":
        print_json([change._asdict() for change in changes])
    elif options.format == "patch":
        sys.stdout.buffer.write(changes.patch())
    elif options.format == "markdown":
        sys.stdout.buffer.write(changes.to_markdown().encode())
    else:
        print(changes)
    return int(len(changes) > 0)
