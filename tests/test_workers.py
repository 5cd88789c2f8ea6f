"""Each step here is a line of Python, and the work is to `exec` it."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from headway import HeadwayError, workers

ENDLESS = "import os, time; os.write(1, b'%d\\n' % os.getpid()); time.sleep(600)"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def signed(name, after="."):
    """A step that waits for the file `after`, and then writes its process's number to `name`."""
    return f"""
import os, pathlib, time
deadline = time.time() + 60
while not os.path.exists({after!r}):
    assert time.time() < deadline
    time.sleep(0.01)
pathlib.Path({name!r}).write_text(str(os.getpid()))
"""


def have_ended(pids):
    for _ in range(600):
        left = [p for p in psutil.process_iter(["status"]) if p.pid in pids]
        if all(p.info["status"] == psutil.STATUS_ZOMBIE for p in left):
            return True
        time.sleep(0.1)
    return False


def test_a_free_worker_takes_the_next_step_while_another_is_busy(tmp_path):
    workers.share(exec, [signed("a", after="c"), signed("b"), signed("c", after="b")], 2)
    a, b, c = (int((tmp_path / name).read_text()) for name in "abc")
    assert b == c and len({a, b, os.getpid()}) == 3
    assert not psutil.pid_exists(a) and not psutil.pid_exists(b)


def test_a_worker_that_holds_much_memory_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "MOST_KEPT", 0)
    workers.share(exec, [signed("a"), signed("b")], 1)
    assert (tmp_path / "a").read_text() != (tmp_path / "b").read_text()


@pytest.mark.parametrize(
    ("step", "message"), [("open('absent')", "No such file"), ("import os; os._exit(9)", "memory")]
)
def test_a_step_that_fails_is_named_and_stops_the_rest(tmp_path, step, message):
    with pytest.raises(HeadwayError, match=message) as failure:
        workers.share(exec, [step, signed("a", after="never"), signed("b")], 2)
    assert step in str(failure.value) and not list(tmp_path.iterdir())


@pytest.mark.parametrize("stop", ["Ctrl-C", "kill"])
def test_workers_end_with_their_parent_and_say_nothing(stop):
    script = f"""
import signal
from headway.workers import share
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    share(exec, [{ENDLESS!r}] * 3, 2)
except KeyboardInterrupt:
    pass
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", script], start_new_session=True, **pipes
    ) as parent:
        pids = [int(parent.stdout.readline()) for _ in range(2)]
        if stop == "kill":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)  # as a terminal does
        assert have_ended(pids)
        assert parent.communicate() == (b"", b"")
