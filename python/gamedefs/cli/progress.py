"""A line on the terminal that shows how far a long job is."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 0.3
BAR_WIDTH = 24


@contextmanager
def progress_line(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """Yields a callback for the bytes done and in all, or None if no terminal would show it. Erases the line after."""
    if not sys.stderr.isatty():
        yield None
        return
    start, width = time.monotonic(), 0

    def show(done: int, total: int) -> None:
        nonlocal width
        if time.monotonic() - start < QUIET_SECONDS:
            return
        share = done / total if total else 1
        line = f"{label} [{'#' * int(share * BAR_WIDTH):{BAR_WIDTH}}] {share:4.0%} of {total / 1e6:,.1f} MB"
        width = len(line)
        print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
