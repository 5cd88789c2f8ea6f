"""`headway prepare` in the background, while a student takes the first lessons."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from filelock import FileLock

from headway import workers
from headway.course.materials import preparing
from headway.errors import HeadwayError
from headway.progress import notice
from headway.storage.environment import cache_folder

MOST_JOBS = 2  # the student's browser and kernels need memory too


@contextmanager
def in_the_background() -> Iterator[None]:
    """Prepare while the block runs, unless that is done, is under way, or cannot be kept."""
    log = cache_folder() / "prepare.log"
    if not _is_wanted(log):
        yield
        return
    process = workers.start(_prepare, log)
    try:
        notice(f"Preparing the lessons' models in the background. Progress is in {log}")
        yield
    finally:
        workers.end(process)


def _is_wanted(log: Path) -> bool:
    if preparing.is_done():
        return False
    try:
        with FileLock(preparing.running_file(), blocking=False):
            log.write_text("")
    except OSError:  # the lock is taken, or the cache is read-only
        return False
    return True


def _prepare(log: Path) -> None:
    """The workers inherit the log and the low priority."""
    with log.open("a") as file:
        for stream in 1, 2:
            os.dup2(file.fileno(), stream)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
    try:
        notice(str(preparing.prepare(min(MOST_JOBS, preparing.usual_jobs()))))
    except (HeadwayError, OSError) as error:
        notice(f"Stopped: {error}")
