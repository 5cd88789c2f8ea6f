"""Each notebook's time and peak memory on one core, against the budget.

    python benchmarks/notebooks.py [NAME...] [--only cold|prepared]

A notebook runs solved, in a kernel of its own: once with an empty cache, and once with your own,
after `headway prepare`. The budget is held against the kernel's CPU time, start-up included, which
is what a student waits on an idle machine. The exit status is 1 if any notebook is over.

`First tree` is the CPU time by the end of the first cell that calls `parse_one`.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat.v4 import new_code_cell

from headway import corpus
from headway.course.notebooks.lesson import lessons
from headway.course.notebooks.running import run
from headway.drawing import Table
from headway.progress import progress
from headway.storage import cache_folder

SECONDS = {"cold": 300, "prepared": 60}
MEGABYTES = 600

CLOCK = "print(__import__('time').process_time())"

# On Linux, ru_maxrss starts from the parent's peak, so we ask /proc for the kernel's own.
USAGE = r"""
import os, pathlib, re, resource, sys
if sys.platform == "linux":
    status = pathlib.Path("/proc/self/status").read_text()
    peak = 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print([sum(os.times()[:4]), peak / 1e6])
"""


def measure(lesson, cache):
    """The kernel's CPU seconds in all and by its first tree, the clock's, and its peak MB."""
    notebook = lesson.solved()
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    after = next((i for i, cell in enumerate(notebook.cells, 1) if "parse_one(" in cell.source), 0)
    notebook.cells.insert(after, new_code_cell(CLOCK))
    notebook.cells.append(new_code_cell(USAGE))
    start = time.perf_counter()
    ran = run(notebook, {"HEADWAY_CACHE": cache})
    seconds, megabytes = json.loads(ran.cells[-1].outputs[0].text)
    first = float(ran.cells[after].outputs[0].text) if after else None
    return seconds, first, time.perf_counter() - start, megabytes


def cold(lesson):
    with TemporaryDirectory() as cache:
        return measure(lesson, cache)


def prepared(lesson):
    return measure(lesson, str(cache_folder()))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--only", choices=SECONDS)
    arguments = parser.parse_args()
    everything = lessons(Path(__file__).parent.parent / "lessons")
    chosen = [one for one in everything if one.name.startswith(tuple(arguments.names) or "")]
    if not chosen:
        sys.exit(f"no lesson starts with {' or '.join(arguments.names)}")
    states = [state for state in (cold, prepared) if arguments.only in (None, state.__name__)]
    if prepared in states:
        subprocess.run([sys.executable, "-m", "headway", "prepare"], check=True)
    if hasattr(os, "sched_setaffinity"):  # the kernels inherit it
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    rows, seconds = [], {}
    for lesson, state in progress(list(product(chosen, states)), "Running"):
        cpu, first, wall, peak = state(lesson)
        seconds[lesson.name, state] = cpu
        kept = "kept" if cpu <= SECONDS[state.__name__] and peak <= MEGABYTES else "OVER"
        rows.append([lesson.name, state.__name__, cpu, first, round(wall), round(peak), kept])
    header = ["Notebook", "Cache", "CPU s", "First tree", "Wall s", "Peak MB", "Budget"]
    print(Table(header, rows, caption=f"On the {corpus.treebank().name}"))
    for name in (lesson.name for lesson in chosen if not arguments.only):
        print(f"{name}: cold takes {seconds[name, cold] / seconds[name, prepared]:.1f} × prepared")
    return int(any(row[-1] == "OVER" for row in rows))


if __name__ == "__main__":
    sys.exit(main())
