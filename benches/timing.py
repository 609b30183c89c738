"""Times jobs against each other, fairly on a noisy machine."""

import gc
import time

SECONDS_PER_COMPARISON = 3
FEWEST_ROUNDS = 5
SECONDS_PER_TURN = 0.05


def best_times(*jobs, prepare=lambda: None):
    """The least seconds that each job takes. They take turns, so that a slow spell hits all alike.

    A job is called with what `prepare` returns, unless that is None; preparing is not timed.
    """
    best = [float("inf")] * len(jobs)
    deadline, rounds = time.perf_counter() + SECONDS_PER_COMPARISON, 0
    while rounds < FEWEST_ROUNDS or time.perf_counter() < deadline:
        rounds += 1
        for position, job in enumerate(jobs):
            gc.collect()
            gc.disable()
            turn_ends = time.perf_counter() + SECONDS_PER_TURN
            while time.perf_counter() < turn_ends:
                prepared = prepare()
                start = time.perf_counter()
                job() if prepared is None else job(prepared)
                best[position] = min(best[position], time.perf_counter() - start)
            gc.enable()
    return best


def report(job, seconds, versus, versus_seconds):
    ratio = versus_seconds / seconds
    relation = f"{ratio:5.1f}x faster than" if ratio >= 1 else f"{1 / ratio:5.2f}x the time of"
    print(f"  {job:<34}{seconds * 1e3:9.2f} ms  {relation} {versus} ({versus_seconds * 1e3:.2f} ms)", flush=True)
