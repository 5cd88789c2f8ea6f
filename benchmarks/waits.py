"""A newcomer's two waits: `make lab` in a new clone, and `headway prepare` with an empty cache.

    python benchmarks/waits.py [--only lab|prepare] [CHECKOUT...]

With other checkouts, it measures those first and then this one. pip and uv have no download cache.
The corpora and the encoder should be on the machine, so that `prepare` downloads nothing.
"""

import argparse
import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import psutil

from headway.drawing import Table

NOT_IN_A_CLONE = shutil.ignore_patterns(
    ".git", ".venv", ".*_cache", "__pycache__", "node_modules", "headway-course", "site"
)


def lab(checkout, folder):
    """Until JupyterLab serves the contents page."""
    clone = shutil.copytree(checkout, folder / "clone", ignore=NOT_IN_A_CLONE)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    jupyter = f"JUPYTER=--no-browser --ip=127.0.0.1 --port={port} --IdentityProvider.token=waits"
    variables = {f"JUPYTER_{kind}_DIR": folder / kind for kind in ("RUNTIME", "CONFIG", "DATA")}
    variables |= {"UV_CACHE_DIR": folder / "uv", "PIP_CACHE_DIR": folder / "pip", "PYTHONPATH": ""}

    def is_served(process):
        assert process.poll() is None, (folder / "log").read_text()
        with suppress(OSError):
            for page in "lab/tree", "api/contents":
                url = f"http://127.0.0.1:{port}/{page}/index.ipynb?token=waits"
                build_opener(ProxyHandler({})).open(url).close()
            return True

    return watch(["make", "-C", clone, "lab", jupyter], folder, variables, is_served)


def prepare(checkout, folder):
    def has_ended(process):
        assert not process.poll(), (folder / "log").read_text()
        return process.returncode == 0

    command = [sys.executable, "-m", "headway", "prepare"]
    return watch(command, folder, {"PYTHONPATH": checkout / "src"}, has_ended)


def watch(command, folder, variables, is_over):
    """Seconds by the clock, CPU seconds, and the most MB that its processes held together."""
    environment = os.environ | {"HEADWAY_CACHE": folder / "cache"} | variables
    start, before, peak = time.perf_counter(), children_seconds(), 0
    with (folder / "log").open("w") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = subprocess.Popen(command, env=environment, start_new_session=True, **streams)
    try:
        while not is_over(process):
            peak = max(peak, total(process, lambda one: one.memory_info().rss))
            time.sleep(0.25)
        cpu = children_seconds() - before + total(process, lambda one: sum(one.cpu_times()[:4]))
        return round(time.perf_counter() - start), round(cpu), peak // 10**6
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def total(process, measure):
    """Over a process and all those under it, if it still runs."""
    with suppress(psutil.Error):
        top = psutil.Process(process.pid)
        return sum(map(measure, [top, *top.children(recursive=True)]))
    return 0


def children_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("others", nargs="*", type=Path, metavar="CHECKOUT")
    parser.add_argument("--only", choices=["lab", "prepare"])
    arguments, rows = parser.parse_args(), []
    for wait in lab, prepare:
        for checkout in map(Path.resolve, [*arguments.others, Path(__file__).parent / ".."]):
            if arguments.only in (None, wait.__name__):
                with TemporaryDirectory() as folder:
                    rows.append([wait.__name__, checkout.name, *wait(checkout, Path(folder))])
    print(Table(["Wait", "Checkout", "Wall s", "CPU s", "Peak MB"], rows))
