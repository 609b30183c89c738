"""write a table as CSV, JSON or Parquet"""

import argparse
import sys
from pathlib import Path

from .. import Error
from . import sources

FORMATS = ["csv", "json", "parquet"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser)
    parser.add_argument("--table", choices=sources.TABLES, default="units", help="(default: units)")
    parser.add_argument("-o", "--output", type=Path, help="its extension decides the format (default: print CSV)")
    parser.add_argument("--columns", help="names and patterns with commas between them, such as 'range,damage.*'")
    parser.add_argument("--no-defaults", action="store_true", help="leave a cell empty where the key is absent")


def run(options: argparse.Namespace) -> None:
    form = options.output.suffix[1:].lower() if options.output else "csv"
    if form not in FORMATS:
        raise Error(f"{options.output} must end in one of {', '.join(f'.{known}' for known in FORMATS)}")
    table = sources.table(sources.load(options), options.table)
    columns = [name.strip() for name in options.columns.split(",")] if options.columns else None
    defaults = not options.no_defaults
    if form == "parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(table.to_arrow(columns, defaults), options.output)
        return
    data = getattr(table, f"to_{form}")(columns, defaults)
    if options.output:
        options.output.write_bytes(data)
    else:
        sys.stdout.buffer.write(data)
