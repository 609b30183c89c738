"""make a mod or sheets agree with an edited CSV file or workbook"""

import argparse
from pathlib import Path

from .. import Error
from . import editing, sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser, sources.EDITABLE)
    parser.add_argument(
        "--sheet", type=Path, action="append", required=True, help="its header says which table it is; may be repeated"
    )
    parser.add_argument("--sheet-encoding", metavar="ENCODING", help="of a CSV file (default: utf-8)")
    editing.add_saving(parser)


def run(options: argparse.Namespace) -> None:
    with sources.loaded(options) as source:
        if options.kind == "bob":
            raise Error("the table of a tree shows the results of its rules, so it cannot be applied; edit the rules")
        for sheet in options.sheet:
            source._apply(sheet, options.overwrite, options.sheet_encoding)
        editing.show_and_save(source, options)
