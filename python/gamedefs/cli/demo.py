"""print the weapons of the sample mod"""

import argparse

from .. import ta
from .text import print_columns

COLUMNS = ["name", "range", "reloadtime", "burst", "damage.default"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(options: argparse.Namespace) -> None:
    mod = ta.sample()
    print(f"The sample mod has {len(mod.units)} units and {len(mod.weapons)} weapons.\n")
    rows = [
        [key, *(gun[column] if gun.origin(column).line else None for column in COLUMNS), ", ".join(gun.used_by)]
        for key, gun in mod.weapons.items()
    ]
    print_columns([["weapon", *COLUMNS, "used_by"], *rows])
    print("\nFor your own mod: gamedefs export MY-MOD --table weapons -o weapons.csv")
