"""write a table as CSV, XLSX, JSON or Parquet"""

import argparse
import os
import sys

from .. import Error, Table
from . import sources

FORMATS = ["csv", "xlsx", "json", "parquet"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser)
    parser.add_argument("--table", help=sources.TABLE_HELP)
    parser.add_argument("-o", "--output", help="its extension decides the format (default: print CSV)")
    parser.add_argument("--columns", help="names and patterns with commas between them, such as 'range,damage.*'")
    parser.add_argument("--no-defaults", action="store_true", help="leave a cell empty where the key is absent")


def run(options: argparse.Namespace) -> None:
    columns = [name.strip() for name in options.columns.split(",")] if options.columns else None
    with sources.loaded(options) as source:
        table = sources.family(options).table(source, options.table)
        write(table, options.output, columns, not options.no_defaults)
        if options.kind == "georges" and not columns and not table.columns:
            print("no form of this table sets a value; --columns '*' gives the defaults", file=sys.stderr)


def write(table: Table, path: str | None, columns: list[str] | None = None, defaults: bool = True) -> None:
    """In the format of the path's extension; without a path, as CSV to standard output."""
    form = os.path.splitext(path)[1][1:].lower() if path else "csv"
    if form not in FORMATS:
        raise Error(f"{path} must end in one of {', '.join(f'.{known}' for known in FORMATS)}")
    if form == "parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(table.to_arrow(columns, defaults), path)
    elif path:
        getattr(table, f"to_{form}")(path, columns=columns, defaults=defaults)
    else:
        sys.stdout.buffer.write(table.to_csv(columns=columns, defaults=defaults).encode())
