"""pack a folder into an archive that the game reads"""

import argparse
from pathlib import Path

from .. import archive
from .progress import progress_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="the folder that holds units, weapons and so on")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a .ufo, .hpi, .ccx, .gp3 or .sdz file")
    parser.add_argument("--overwrite", action="store_true", help="replace the output if it exists")


def run(options: argparse.Namespace) -> None:
    with progress_line("packing") as progress:
        count = archive.pack(options.folder, options.output, overwrite=options.overwrite, progress=progress)
    print(f"packed {count} file{'s' * (count != 1)} into {options.output}")
