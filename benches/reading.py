"""Loading: documents, tables, views and the command line."""

import subprocess
import sys
from pathlib import Path

import baseline
from timing import best_times, report

import gamedefs as gd

MEMORY_PROBE = """
import sys, gamedefs
def resident():
    with open("/proc/self/statm") as statm:
        return int(statm.read().split()[1]) * 4096
gamedefs.tdf.load_dir(sys.argv[3])
before = resident()
documents = gamedefs.tdf.load_dir(sys.argv[1], sys.argv[2])
print(resident() - before)
"""


def frames(folder):
    mod = gd.ta.load(folder)
    return mod.units.to_pandas(), mod.weapons.to_pandas()


def run(folder):
    mod = gd.ta.load(folder)
    dialect = "spring" if mod.engine == "spring" else "ta"
    paths = list(baseline.definition_files(folder))
    contents = [baseline.read_bytes(path) for path in paths]
    texts, size = [content.decode("latin-1") for content in contents], sum(map(len, contents))
    print(f"  {len(paths)} files, {size / 1e6:.1f} MB, {len(mod.units)} units, {len(mod.weapons)} weapons")

    ours, theirs = best_times(lambda: frames(folder), lambda: baseline.frames(folder))
    report("folder to both DataFrames", ours, "the baseline", theirs)
    ours, theirs, floor = best_times(
        lambda: gd.tdf.load_dir(folder, dialect),
        lambda: baseline.documents(folder),
        lambda: [baseline.read_bytes(path) for path in baseline.definition_files(folder)],
    )
    report("folder to documents", ours, "the baseline", theirs)
    report("", ours, "only reading them in Python", floor)
    ours, theirs = best_times(
        lambda: [gd.tdf.loads(content, dialect) for content in contents], lambda: list(map(baseline.parse, texts))
    )
    report(f"parsing, one thread, {size / ours / 1e6:.0f} MB/s", ours, "the baseline", theirs)

    units = list(mod.units.values())
    jobs = {
        "units to Polars": mod.units.to_polars,
        "units to CSV": mod.units.to_csv,
        "mounts and damage to pandas": lambda: (mod.mounts.to_pandas(), mod.damage.to_pandas()),
        "three attributes of every unit": lambda: [(unit.maxdamage, unit.canfly, unit.category) for unit in units],
    }
    load, *times = best_times(lambda: gd.ta.load(folder), *jobs.values())
    for job, seconds in zip(jobs, times, strict=True):
        report(job, seconds, "a load", load)

    def python(*arguments):
        return subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout

    export = ["-m", "gamedefs", "export", folder, "--table", "weapons"]
    ours, bare = best_times(lambda: python(*export), lambda: python("-c", "pass"))
    report("gamedefs export", ours, "starting Python", bare)
    if sys.platform == "linux":
        warm_up = Path(gd.__file__).parent / "samples"
        memory = int(python("-c", MEMORY_PROBE, folder, dialect, warm_up))
        print(f"  {'memory of the documents':<34}{memory / 1e6:9.2f} MB  {memory / size:5.2f}x the size of the files")
