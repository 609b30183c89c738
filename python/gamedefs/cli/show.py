"""print the values of one record or file, each with its origin"""

import argparse
import os
from collections.abc import Iterator

from .. import Error, MissingError, Origin, ta, tdf
from . import sources
from .text import print_columns, print_json, printable

Values = list[tuple[str, object, Origin]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser)
    parser.add_argument("--name", help="a unit, weapon, feature or other record; a lone file needs none")
    parser.add_argument("--table", choices=sources.COLLECTIONS, help="where to look, if several have that name")
    parser.add_argument("--all", action="store_true", help="include the keys that have their default")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> None:
    path = options.sources[0]
    is_lone_file = len(options.sources) == 1 and os.path.isfile(path)
    if is_lone_file and options.name is None and not path.lower().endswith(".fbi"):
        document = tdf.load(path, "spring" if options.engine == "spring" else "ta", options.encoding)
        kind, name, values = "file", path, list(_written(document, ""))
    else:
        with sources.loaded(options) as mod:
            view = _find(mod, options, is_lone_file)
        kind, name = type(view).__name__.lower(), view.key
        values = [(key, value, view.origin(key)) for key, value in view.to_dict().items()]
        values = [entry for entry in values if options.all or entry[2].kind != "default"]
    if options.json:
        fields = {key: {"value": value, **origin._asdict()} for key, value, origin in values}
        print_json({"kind": kind, "name": name, "values": fields})
    else:
        print(kind, printable(name))
        print_columns(["", *entry] for entry in values)


def _find(mod: ta.Mod, options: argparse.Namespace, is_lone_file: bool) -> ta.View:
    if options.name is None:
        if not is_lone_file or not mod.units:
            raise Error("that file gives no unit" if is_lone_file else "say which record with --name")
        return next(iter(mod.units.values()))
    misses = []
    for table in [options.table] if options.table else sources.COLLECTIONS:
        try:
            view: ta.View = getattr(mod, table)[options.name]
        except MissingError as miss:
            misses.append(str(miss))
        else:
            return view
    raise Error(next((miss for miss in misses if miss.endswith("?")), f"nothing is called '{options.name}'"))


def _written(section: tdf.Section, prefix: str) -> Iterator[tuple[str, object, Origin]]:
    for key, value in section.items():
        if isinstance(value, tdf.Section):
            yield from _written(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value, section.origin(key)
