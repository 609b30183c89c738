"""Runs the benchmarks on generated mods, or on copies of the units and weapons of the mods that you name."""

import argparse
import compileall
import shutil
import tempfile
import warnings
from pathlib import Path

import archives
import balance
import checking
import editing
import reading
from generate import generate

import bob
import gamedefs as gd
import georges

SUITES = {
    "reading": reading.run,
    "editing": editing.run,
    "checking": checking.run,
    "balance": balance.run,
    "archives": archives.run,
}


OTHER_FAMILIES = {"georges": georges.run, "bob": bob.run}


def copy_definitions(source, target):
    """Both sides then see the same files, and the mod itself is never written."""
    mod = gd.ta.load(source)
    for name in {record.file for records in (mod.units, mod.weapons) for record in records.values()}:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)
    if mod.engine == "spring":
        (target / "modinfo.lua").touch()
    return target


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mods", nargs="*", type=Path)
    parser.add_argument("--only", choices=[*SUITES, *OTHER_FAMILIES])
    options = parser.parse_args()
    warnings.simplefilter("ignore", gd.DataWarning)
    # pip does this when it installs. Without it, every command might be timed while it compiles the package.
    compileall.compile_dir(Path(gd.__file__).parent, quiet=1)
    if options.only in OTHER_FAMILIES:
        return OTHER_FAMILIES[options.only]()
    for source in options.mods or [400, 8000]:
        with tempfile.TemporaryDirectory() as scratch:
            is_real = isinstance(source, Path)
            folder = copy_definitions(source, Path(scratch)) if is_real else generate(scratch, source)
            print(source if is_real else f"generated, {source} units")
            for name in [options.only] if options.only else SUITES:
                # These only read, and they need more than units and weapons.
                SUITES[name](source if is_real and name in ("balance", "checking") else folder)
    for run in [] if options.only or options.mods else OTHER_FAMILIES.values():
        run()


if __name__ == "__main__":
    main()
