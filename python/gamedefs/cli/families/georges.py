"""Georges sheets on the command line."""

import argparse
import warnings

from ... import Collection, DataWarning, Error, georges
from .. import sources
from ..text import Values, choose, print_columns, print_json, print_values, printable

rules = georges.rules


def load(options: argparse.Namespace, layers: list[str], rev: str | None) -> georges.Sheets:
    return georges.load(*layers, rev=rev)


def collection(sheets: georges.Sheets, name: str | None) -> Collection[georges.Form]:
    """Files that were named one by one are the only rows."""
    named = [sheets[file].key for file in sheets._focus() if not _is_schema(file)]
    extensions = sorted({key.rpartition(".")[2] for key in named}) or sheets.extensions
    extension = choose("--table", name and name.lstrip("."), extensions)
    forms = sheets.table(extension)
    return forms.select(key for key in named if key.endswith(f".{extension}")) if named else forms


table = collection


def show(options: argparse.Namespace) -> None:
    with sources.loaded(options) as sheets:
        names = [options.name] if options.name else sheets._focus()
        if len(names) != 1:
            raise Error("say which sheet with --name")
        name = names[0] if "." in names[0] or not options.table else f"{names[0]}.{options.table}"
        if _is_schema(name):
            _show_schema(sheets, name, options.json)
            return
        values = _values(sheets, name, options)
    print_values("sheet", name, values, options.json)


def _values(sheets: georges.Sheets, name: str, options: argparse.Namespace) -> Values:
    try:
        form = sheets[name]
    except Error as refusal:
        if options.name:
            raise
        # A file that was copied out of its tree still has something to show.
        written = sheets._as_written(name)
        warnings.warn(f"{refusal}; showing only the texts that it writes", DataWarning, stacklevel=1)
        return list(written)
    return [(path, form._plain(path), form.origin(path)) for path in form.paths(options.all)]


def _is_schema(name: str) -> bool:
    return name.lower().endswith((".dfn", ".typ"))


def _show_schema(sheets: georges.Sheets, name: str, as_json: bool) -> None:
    if name.lower().endswith(".dfn"):
        definition = sheets.definitions[name]
        kind, elements = "definition", definition.elements.values()
        facts = definition._asdict() | {"elements": [element._asdict() for element in elements]}
        rows = [[one.name, (one.filename or one.kind) + "[]" * one.array, one.default] for one in elements]
    else:
        kind, facts = "type", sheets.types[name]._asdict()
        rows = [[key, facts[key]] for key in ("type", "ui", "default", "min", "max", "increment") if facts[key]]
        rows += [[f"label {label}", value] for label, value in facts["labels"].items()]
    if as_json:
        print_json({"kind": kind, **facts})
    else:
        print(kind, printable(facts["name"]))
        print_columns(["", *row] for row in rows)
