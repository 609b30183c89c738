"""finish a save that was killed part-way"""

import argparse

from .. import recover


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="the folder that was being saved to")


def run(options: argparse.Namespace) -> None:
    left = recover(options.folder)
    print("there is no unfinished save there" if left is None else f"the save is finished; files left to write: {left}")
