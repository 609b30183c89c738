"""write a table as CSV, XLSX, JSON or Parquet"""

import argparse
import os
import sys

from .. import Error
from . import sources

FORMATS = ["csv", "xlsx", "json", "parquet"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser)
    parser.add_argument("--table", help=sources.TABLE_HELP)
    parser.add_argument("-o", "--output", help="its extension decides the format (default: print CSV)")
    parser.add_argument("--columns", help="names and patterns with commas between them, such as 'range,damage.*'")
    parser.add_argument("--no-defaults", action="store_true", help="leave a cell empty where the key is absent")


def run(options: argparse.Namespace) -> None:
    form = os.path.splitext(options.output)[1][1:].lower() if options.output else "csv"
    if form not in FORMATS:
        raise Error(f"{options.output} must end in one of {', '.join(f'.{known}' for known in FORMATS)}")
    columns = [name.strip() for name in options.columns.split(",")] if options.columns else None
    defaults = not options.no_defaults
    with sources.loaded(options) as source:
        table = sources.family(options).table(source, options.table)
        if form == "parquet":
            import pyarrow.parquet

            pyarrow.parquet.write_table(table.to_arrow(columns, defaults), options.output)
        elif options.output:
            getattr(table, f"to_{form}")(options.output, columns=columns, defaults=defaults)
        else:
            sys.stdout.buffer.write(table.to_csv(columns=columns, defaults=defaults).encode())
