"""Balance figures and the browser page, against loading the same files."""

from timing import best_times, report

import gamedefs as gd

MOST_PAIRED = 1000


def run(folder):
    def fresh():
        """With its build lists read, because reading is what the work is compared with."""
        mod = gd.ta.load(folder)
        return mod, mod.problems

    def against_load(job, work):
        ours, load = best_times(lambda loaded: work(loaded[0]), lambda _: gd.ta.load(folder), prepare=fresh)
        report(job, ours, "a load", load)

    some = list(fresh()[0].units)[:MOST_PAIRED]
    against_load("balance to pandas", lambda mod: mod.balance().to_pandas())
    against_load(f"{len(some) ** 2:,} match-ups to pandas", lambda mod: mod.matchups(some, some).to_pandas())
    against_load("dps() of each unit", lambda mod: [unit.dps() for unit in mod.units.values()])
    against_load("the browser page", gd.browse)
