"""write one HTML file for browsing the files, tables and findings"""

import argparse
from pathlib import Path

from .._page import browse
from . import sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, help="such as mod.html")
    parser.add_argument("--overwrite", action="store_true", help="replace the output even if it is not such a page")


def run(options: argparse.Namespace) -> None:
    with sources.loaded(options) as source:
        browse(source, options.output, overwrite=options.overwrite)
    print(f"wrote {options.output}; open it in a browser")
