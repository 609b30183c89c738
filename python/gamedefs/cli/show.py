"""print the values of one record or file, each with its origin"""

import argparse
import os
from collections.abc import Iterator

from .. import Error, Origin, ta, tdf
from . import sources
from .text import print_columns, printable

Values = list[tuple[str, object, Origin]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser)
    parser.add_argument("--name", help="a unit or weapon; a lone file needs none")
    parser.add_argument("--table", choices=["units", "weapons"], help="where to look, if both have that name")
    parser.add_argument("--all", action="store_true", help="include the keys that have their default")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> None:
    path = options.sources[0]
    is_lone_file = len(options.sources) == 1 and os.path.isfile(path)
    if is_lone_file and options.name is None and not path.lower().endswith(".fbi"):
        document = tdf.load(path, "spring" if options.engine == "spring" else "ta", options.encoding)
        kind, name, values = "file", path, list(_written(document, ""))
    else:
        view = _find(sources.load(options), options, is_lone_file)
        kind, name = type(view).__name__.lower(), view.key
        values = [(key, value, view.origin(key)) for key, value in view.to_dict().items()]
        values = [entry for entry in values if options.all or entry[2].kind != "default"]
    if options.json:
        import json

        fields = {key: {"value": _finite(value), **origin._asdict()} for key, value, origin in values}
        print(json.dumps({"kind": kind, "name": name, "values": fields}, indent=2))
    else:
        print(kind, printable(name))
        print_columns(["", *entry] for entry in values)


def _find(mod: ta.Mod, options: argparse.Namespace, is_lone_file: bool) -> ta.View:
    if options.name is None:
        if not is_lone_file or not mod.units:
            raise Error("that file gives no unit" if is_lone_file else "say which record with --name")
        return next(iter(mod.units.values()))
    collections = [getattr(mod, table) for table in ([options.table] if options.table else ["units", "weapons"])]
    misses = []
    for collection in collections:
        try:
            view: ta.View = collection[options.name]
        except KeyError as miss:
            misses.append(miss.args[0])
        else:
            return view
    raise Error("; ".join(sorted(misses, key=len)))


def _written(section: tdf.Section, prefix: str) -> Iterator[tuple[str, object, Origin]]:
    for key, value in section.items():
        if isinstance(value, tdf.Section):
            yield from _written(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value, section.origin(key)


def _finite(value: object) -> object:
    """JSON has no infinity or NaN."""
    return None if isinstance(value, float) and value - value != 0 else value
