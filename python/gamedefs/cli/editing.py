"""What the commands that edit share: they show the diff, and write only when asked."""

import argparse
import sys
from pathlib import Path

from .. import Error
from .._loaded import Loaded


def add_saving(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("saving")
    group.add_argument("--write", action="store_true", help="save the changes (default: only show them)")
    group.add_argument("--to", type=Path, help="with --write: put the changed files in this folder or archive instead")
    group.add_argument("--overwrite", action="store_true", help="let the edits replace newer work or existing files")


def show_and_save(source: Loaded, options: argparse.Namespace) -> None:
    changes = source.changes()
    has_edits = bool(changes or changes.patch())
    # Saving comes first, because a reader such as `head` can end the command at any print.
    try:
        paths = source.save(options.to, overwrite=options.overwrite) if options.write and has_edits else None
    finally:
        print(changes, flush=True)
    if paths is not None:
        print(f"saved {paths[0] if len(paths) == 1 else f'{len(paths)} files'}", file=sys.stderr)
    elif has_edits:
        print("nothing was written; add --write to save", file=sys.stderr)


def split(text: str, option: str, operators: list[str], example: str) -> tuple[str, str, str]:
    """The key, the operator and the value of a text such as `maxdamage*=1.1`."""
    found = [(text.find(operator), -len(operator), operator) for operator in operators if operator in text[1:]]
    if not found:
        raise Error(f"{option} takes something like '{example}', not '{text}'")
    key, operator, value = text.partition(min(found)[2])
    return key.strip(), operator, value.strip()
