"""compare a mod's units by cost, health and DPS, and list those that are far from their peers"""

import argparse
import json
import sys
import warnings

from .. import DataWarning, Error, Table, ta
from . import export, sources
from .text import print_columns, printable

TABLES = ["units", "sides", "outliers", "matchups"]
PLOTS = {"efficiency": "efficiency", "matchups": "matchups", "tree": "build_tree"}
COLUMNS = {
    "units": [
        "side",
        "role",
        "tier",
        "cost",
        "health",
        "dps",
        "range",
        "speed",
        "strength_per_cost",
        "vs_peers",
        "flag",
    ],
    "outliers": ["name", "side", "role", "cost", "reason"],
    "explain": [
        "slot",
        "weapon",
        "target",
        "damage",
        "damage_key",
        "burst",
        "projectiles",
        "cycle_ticks",
        "weapon_dps",
        "dps",
        "reason",
        "note",
    ],
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser, "a mod, archive or game folder; later ones win")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--table", choices=TABLES, help="only this one (default: units, sides and outliers)")
    what.add_argument("--explain", metavar="UNIT", help="every factor of this unit's DPS")
    what.add_argument("--plot", choices=PLOTS, help="draw this into the .png, .svg or .pdf that -o names")
    parser.add_argument("--vs", metavar="UNIT", help="with --explain: the target")
    parser.add_argument(
        "-o", "--output", help="write the table, with all its columns, as .csv, .xlsx, .json or .parquet"
    )
    parser.add_argument(
        "--energy-per-metal", type=float, default=60.0, metavar="RATE", help="for the cost (default: 60)"
    )
    parser.add_argument(
        "--override", action="append", default=[], metavar="WEAPON=DPS", help="count this DPS; =none leaves it out"
    )


def run(options: argparse.Namespace) -> None:
    if options.vs and not options.explain:
        raise Error("--vs needs --explain")
    if options.plot and not options.output:
        raise Error("--plot needs -o, with the name of a picture")
    overrides = dict(map(_override, options.override))
    assumptions = {"energy_per_metal": options.energy_per_metal, "overrides": overrides}
    with sources.loaded(options, only="ta") as mod:
        if not mod.units:
            raise Error("these files hold no unit")
        if options.plot:
            from . import pictures

            pictures.save(PLOTS[options.plot], options.output, mod, **({} if options.plot == "tree" else assumptions))
            return
        # The notes below the tables say the same.
        warnings.filterwarnings("ignore", "Implausible", DataWarning)
        if options.explain:
            tables = {"explain": mod.units[options.explain].explain_dps(options.vs, overrides=overrides)}
        elif options.table == "matchups":
            tables = {"matchups": mod.matchups(**assumptions)}
        else:
            balance: ta.Balance = mod.balance(**assumptions)
            tables = {"units": balance, "sides": balance.sides(), "outliers": balance.outliers()}
            tables = {options.table: tables[options.table]} if options.table else tables
    first: Table = next(iter(tables.values()))
    if options.output or options.table == "matchups":
        export.write(first, options.output)
        print(*map(printable, first.notes), sep="\n", file=sys.stderr)
        return
    for name, table in tables.items():
        _print(name, table)
    if options.explain:
        dps = mod.units[options.explain].dps(options.vs, overrides=overrides)
        print(f"{dps:.2f} DPS in all" if dps else "No weapon counts.")
    for note in first.notes:
        print(printable(note))


def _override(text: str) -> tuple[str, float | None]:
    weapon, _, dps = (part.strip() for part in text.rpartition("="))
    try:
        if weapon:
            return weapon, None if dps.lower() == "none" else float(dps)
    except ValueError:
        pass
    raise Error(f"--override takes something like 'warpboom=none' or 'bomb=120', not '{text}'")


def _print(name: str, table: Table) -> None:
    rows = json.loads(table.to_json(columns=COLUMNS.get(name)))
    if rows:
        print_columns([list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)])
    else:
        print({"explain": "It has no weapon.", "outliers": "No unit is far from its peers."}.get(name, f"No {name}."))
    print()


def _cell(value: object) -> object:
    if not isinstance(value, float):
        return value
    return f"{value:.0f}" if value.is_integer() or abs(value) >= 100 else f"{value:.3g}"
