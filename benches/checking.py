"""Checking, against loading the same files and against starting Python."""

import subprocess
import sys

from timing import best_times, report

import gamedefs as gd


def read_everything(folder):
    mod = gd.ta.load(folder)
    return mod, mod.problems


def run(folder):
    load, check = best_times(
        lambda _: read_everything(folder), lambda loaded: loaded[0].check(), prepare=lambda: read_everything(folder)
    )
    report("check of a loaded mod", check, "reading all its files", load)

    def python(*arguments):
        return subprocess.run([sys.executable, *arguments], capture_output=True)

    command = "import sys; from gamedefs.cli import main; sys.exit(main())"
    ours, bare = best_times(lambda: python("-c", command, "check", folder), lambda: python("-c", "pass"))
    report("gamedefs check", ours, "starting Python", bare)
