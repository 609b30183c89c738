"""Editing, updating, comparing and saving, each against a load or a bare rewrite."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path

from timing import best_times, report

import gamedefs as gd

KEY = "buildtime"


def rewrite_durably(contents):
    """The least that a safe save can do: each file is written beside the old one, synced and renamed."""
    for path, content in contents.items():
        with open(f"{path}.new", "wb", buffering=0) as file:
            file.write(content)
            os.fsync(file.fileno())
        os.replace(f"{path}.new", path)
    for parent in {path.parent for path in contents} if os.name == "posix" else ():
        handle = os.open(parent, os.O_RDONLY)
        os.fsync(handle)
        os.close(handle)


def run(folder):
    with tempfile.TemporaryDirectory() as scratch:
        edited = Path(shutil.copytree(folder, Path(scratch, "edited")))
        mod = gd.ta.load(edited)
        mod.units.add(KEY, 7)
        contents = {path: path.read_bytes() for path in mod.save()}
        compare_edits(folder, edited, Path(scratch))

        def pending():
            mod = gd.ta.load(edited)
            mod.units.add(KEY, 1)
            return mod

        ours, bare = best_times(gd.ta.Mod.save, lambda _: rewrite_durably(contents), prepare=pending)
        report(f"saving {len(contents)} files", ours, "a bare durable rewrite", bare)


def compare_edits(folder, edited, scratch):
    after = gd.ta.load(edited)
    frame, polars = after.units.to_pandas(), after.units.to_polars()
    after.units.to_csv(scratch / "units.csv")
    after.units.to_xlsx(scratch / "units.xlsx")
    jobs = {
        "scaling a key of every unit": lambda mod: mod.units.scale(KEY, 1.1),
        "the same, and its diff": lambda mod: (mod.units.scale(KEY, 1.1), mod.changes()),
        "diff of two loads": lambda mod: gd.diff(mod, after),
        "update of all units from pandas": lambda mod: mod.units.update(frame),
        "the same from Polars": lambda mod: mod.units.update(polars),
        "the same from CSV": lambda mod: mod.units.update(scratch / "units.csv"),
        "reading back an unchanged XLSX": lambda mod: mod.units.update(scratch / "units.xlsx"),
        "only unzipping that XLSX": lambda _: zipfile.ZipFile(scratch / "units.xlsx").testzip(),
        "renaming a unit": lambda mod: mod.units.rename(next(iter(mod.units)), "renamed"),
    }
    load, *times = best_times(lambda _: gd.ta.load(folder), *jobs.values(), prepare=lambda: gd.ta.load(folder))
    for job, seconds in zip(jobs, times, strict=True):
        report(job, seconds, "a load", load)

    def assign(count):
        def job(units):
            for number in range(count):
                setattr(units[number % len(units)], KEY, 1000 + number)

        return job

    few, many = best_times(assign(1000), assign(10_000), prepare=lambda: list(gd.ta.load(folder).units.values()))
    report("10,000 single assignments", many, "1,000", few)
