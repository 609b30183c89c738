"""unpack an archive into a folder"""

import argparse
from pathlib import Path

from .. import archive
from .progress import progress_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, help="a .ufo, .hpi, .ccx, .gp3, .kmp, .sdz or .sd7 file")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the folder, which is made if need be")
    parser.add_argument("--overwrite", action="store_true", help="replace files that exist")


def run(options: argparse.Namespace) -> None:
    with progress_line("unpacking") as progress:
        count = archive.unpack(options.archive, options.output, overwrite=options.overwrite, progress=progress)
    print(f"unpacked {count} file{'s' * (count != 1)} into {options.output}")
