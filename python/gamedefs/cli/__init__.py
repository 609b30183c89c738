"""The `gamedefs` command: a thin layer over the Python API. It exits with 0 if fine, 1 on findings, 2 on failure."""

import argparse
import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from .. import DataWarning, Error, __version__
from . import streams

COMMANDS = [
    "demo",
    "export",
    "show",
    "balance",
    "browse",
    "map",
    "check",
    "edit",
    "apply",
    "diff",
    "pack",
    "unpack",
    "recover",
]
COULD_NOT_RUN = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status."""
    streams.prepare()
    parser = argparse.ArgumentParser(prog="gamedefs", description="Read and edit a game's definition files.")
    parser.add_argument("--version", action="version", version=f"gamedefs {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    if arguments is None:
        arguments = sys.argv[1:]
        # Python's last collection of garbage would take longer than loading a mod.
        atexit.register(gc.freeze)
    # Importing every command would take longer than running one.
    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        command = import_module(f".{name}", __name__)
        subparser = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(run=command.run)
        command.add_arguments(subparser)
    options = parser.parse_args(arguments)

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", DataWarning)
            warnings.showwarning = lambda message, *_, **__: print(f"warning: {message}", file=sys.stderr)
            status: int = options.run(options) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except UnicodeEncodeError as error:
        print(f"error: {error.object!a} is not valid text; was it typed in another encoding?", file=sys.stderr)
        return COULD_NOT_RUN
    except (Error, OSError, ModuleNotFoundError) as error:
        if streams.is_closed_pipe(error):
            # Python flushes once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"error: {_describe(error)}", file=sys.stderr)
        return COULD_NOT_RUN
    return status


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
