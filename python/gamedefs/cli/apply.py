"""make the mod agree with an edited CSV file or workbook"""

import argparse
from pathlib import Path

from . import editing, sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser)
    parser.add_argument(
        "--sheet", type=Path, action="append", required=True, help="its header says which table it is; may be repeated"
    )
    parser.add_argument("--sheet-encoding", metavar="ENCODING", help="of a CSV file (default: utf-8)")
    editing.add_saving(parser)


def run(options: argparse.Namespace) -> None:
    with sources.loaded(options) as mod:
        for sheet in options.sheet:
            mod._apply(sheet, options.overwrite, options.sheet_encoding)
        editing.show_and_save(mod, options)
