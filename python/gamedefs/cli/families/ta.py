"""Total Annihilation, Spring and Kingdoms on the command line."""

import argparse
import os
from collections.abc import Iterator
from typing import Any

from ... import Collection, Error, MissingError, Origin, Table, ta, tdf
from .. import sources
from ..text import Values, choose, print_values

COLLECTIONS = ["units", "weapons", "features", "movement_classes", "sound_categories", "sides", "maps", "schemas"]
TABLES = [*COLLECTIONS, "mounts", "damage", "build_options"]

rules = ta.rules


def load(options: argparse.Namespace, layers: list[str], rev: str | None) -> ta.Mod:
    if any("=" not in folder for folder in options.folder):
        raise Error("--folder takes a kind and a name, such as units=unitsE")
    folders = dict(folder.split("=", 1) for folder in options.folder)
    return ta.load(*layers, engine=options.engine, folders=folders, encoding=options.encoding, rev=rev)


def table(mod: ta.Mod, name: str | None) -> Table:
    found: Table = getattr(mod, choose("--table", name or "units", TABLES))
    return found


def collection(mod: ta.Mod, name: str | None) -> Collection[Any]:
    found: Collection[Any] = getattr(mod, choose("--table", name or "units", COLLECTIONS))
    return found


def show(options: argparse.Namespace) -> None:
    path = options.sources[0]
    is_lone_file = len(options.sources) == 1 and os.path.isfile(path)
    if is_lone_file and options.name is None and not path.lower().endswith(".fbi"):
        document = tdf.load(path, "spring" if options.engine == "spring" else "ta", options.encoding)
        print_values("file", path, list(_written(document, "")), options.json)
        return
    with sources.loaded(options) as mod:
        view = _find(mod, options, is_lone_file)
    values: Values = [(key, value, view.origin(key)) for key, value in view.to_dict().items()]
    values = [entry for entry in values if options.all or entry[2].kind != "default"]
    print_values(type(view).__name__.lower(), view.key, values, options.json)


def _find(mod: ta.Mod, options: argparse.Namespace, is_lone_file: bool) -> ta.View:
    if options.name is None:
        if not is_lone_file or not mod.units:
            raise Error("that file gives no unit" if is_lone_file else "say which record with --name")
        return next(iter(mod.units.values()))
    misses = []
    for name in [options.table] if options.table else COLLECTIONS:
        try:
            view: ta.View = collection(mod, name)[options.name]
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
