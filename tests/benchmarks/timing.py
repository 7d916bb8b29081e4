"""What every benchmark needs: a fair stopwatch, a Markdown table and a line about the machine."""

import os
import platform
import time
from importlib.metadata import version


def best_times(*tasks, seconds=0.5, clock=time.perf_counter):
    """The shortest time of each task, and what each returned.

    The tasks take turns until the time allowed is spent, so that a busy spell hits them alike.
    """
    times, results = [float("inf")] * len(tasks), [None] * len(tasks)
    deadline = clock() + seconds
    while True:
        for k, task in enumerate(tasks):
            start = clock()
            results[k] = task()
            times[k] = min(times[k], clock() - start)
        if clock() > deadline:
            return times, results


def duration(seconds):
    """Three significant figures in a unit that suits them."""
    for unit, size in (("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"


def table(header, rows):
    """A Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def machine(*packages):
    """The hardware and versions that a table was measured with."""
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{system}, Python {platform.python_version()}, {versions}"
