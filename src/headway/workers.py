"""Processes that work for this one and end with it, even if it is killed."""

import gc
import io
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

import psutil

from headway.errors import HeadwayError, require

MOST_KEPT = 450_000_000
"""A worker that holds more bytes after a step is replaced, which gives them back."""

_SPAWN = multiprocessing.get_context("spawn")  # the one way that every system has


def start(work: Callable[..., object], *arguments: Any) -> BaseProcess:
    """Call a function in a new process. Ctrl-C is left to this one, which should `end` it."""
    process = _SPAWN.Process(target=_as_child, args=(work, *arguments))
    process.start()
    return process


def end(process: BaseProcess) -> None:
    process.kill()
    process.join()


def share(work: Callable[[str], object], steps: Iterable[str], jobs: int) -> None:
    """Do `work(step)` for each step, `jobs` at a time. A step is drawn when it can begin.

    The workers are there to fill the cache: they print, download and return nothing.
    """
    busy: list[_Worker] = []
    try:
        for step in steps:
            if len(busy) < jobs:
                busy.append(worker := _Worker())
            worker.begin(work, step)
            if len(busy) == jobs and (worker := _first_done(busy)).holds() > MOST_KEPT:
                end(worker.process)
                busy.remove(worker)
        while any(worker.step for worker in busy):
            _first_done(busy)
    finally:
        for worker in busy:
            end(worker.process)


class _Worker:
    def __init__(self) -> None:
        self.pipe, theirs = _SPAWN.Pipe()
        self.process, self.step = start(_serve, theirs), ""
        theirs.close()

    def begin(self, work: Callable[[str], object], step: str) -> None:
        self.step = step
        self.pipe.send((work, step))

    def finish(self) -> None:
        try:
            problem = self.pipe.recv()
        except (EOFError, OSError):
            problem = "its process ended early. If memory ran out, use fewer jobs"
        require(not problem, f"could not prepare {self.step}: {problem}")
        self.step = ""

    def holds(self) -> int:
        return psutil.Process(self.process.pid).memory_info().rss


def _first_done(workers: list[_Worker]) -> _Worker:
    ready = wait([worker.pipe for worker in workers if worker.step])
    worker = next(worker for worker in workers if worker.pipe in ready)
    worker.finish()
    return worker


def _serve(pipe: Any) -> None:
    """A worker's life. NumPy and tqdm read their settings when the first step imports them."""
    os.environ.update(HEADWAY_OFFLINE="1", OMP_NUM_THREADS="1", TQDM_DISABLE="1")
    gc.set_threshold(200_000)  # training makes millions of objects, and few of them in cycles
    with redirect_stderr(io.StringIO()), suppress(EOFError, ConnectionError):
        while True:
            work, step = pipe.recv()
            try:
                work(step)
            except (HeadwayError, OSError) as error:
                pipe.send(str(error))
            else:
                gc.collect()
                pipe.send(None)


def _as_child(work: Callable[..., object], *arguments: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    work(*arguments)


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
