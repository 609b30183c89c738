"""change a key of many records at once"""

import argparse
import operator
from contextlib import suppress
from typing import Any

from .. import Collection, Error
from . import editing, sources

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_sources(parser, sources.EDITABLE)
    parser.add_argument("--table", help="units (the default), weapons, features ...; or the extension of sheets")
    parser.add_argument("--name", action="append", help="only this record; may be repeated")
    parser.add_argument(
        "--where", action="append", default=[], metavar="KEY=VALUE", help="also != < <= > >=; a,b means either"
    )
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="also *= /= += -=; KEY may be a pattern"
    )
    parser.add_argument("--unset", action="append", default=[], metavar="KEY", help="remove this key")
    editing.add_saving(parser)


def run(options: argparse.Namespace) -> None:
    if not options.set and not options.unset:
        raise Error("say what to change with --set or --unset")
    with sources.loaded(options) as source:
        if options.kind == "georges" and options.name and not options.table:
            options.table = source[options.name[0]].key.rpartition(".")[2]
        records = sources.family(options).collection(source, options.table)
        records = records.select(options.name) if options.name else records
        for condition in options.where:
            records = _narrow(records, condition)
        for assignment in options.set:
            _assign(records, assignment)
        for key in options.unset:
            records.unset(key)
        editing.show_and_save(source, options)


def _narrow(records: Collection[Any], condition: str) -> Collection[Any]:
    key, comparison, text = editing.split(condition, "--where", ["=", "==", "!=", *COMPARISONS], "side=ARM")
    if comparison in COMPARISONS:
        compare, limit = COMPARISONS[comparison], _number(text)
        return records.where(**{key: lambda value: isinstance(value, int | float) and compare(value, limit)})
    matching = records.where(**{key: _alternatives(records, key, text)})
    return records.where(lambda view: view.key not in matching) if comparison == "!=" else matching


def _alternatives(records: Collection[Any], key: str, text: str) -> list[str | None]:
    """Commas part them, unless they belong to one value, as in a colour."""
    with suppress(Error):
        if "," in text and records.where(**{key: text}):
            return [text]
    return [part.strip() or None for part in text.split(",")]


def _assign(records: Collection[Any], assignment: str) -> None:
    key, action, text = editing.split(assignment, "--set", ["=", "*=", "/=", "+=", "-="], "maxdamage*=1.1")
    if action == "*=" and key.endswith("."):
        raise Error(
            f"'{assignment}' could mean two things; write '{key}* *= {text}' to scale or '{key}* = {text}' to set"
        )
    if action == "=":
        records.set(key, text)
    elif action in ("+=", "-="):
        records.add(key, _number(text) if action == "+=" else -_number(text))
    elif action == "/=" and _number(text) == 0:
        raise Error(f"'{assignment}' divides by zero")
    else:
        records.scale(key, _number(text) if action == "*=" else 1 / _number(text))


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise Error(f"'{text}' is not a number") from None
