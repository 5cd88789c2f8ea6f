"""Does by hand what Binder does, and measures a visitor's session. For Linux, as root.

    pip install --no-deps jupyter-repo2docker
    python benchmarks/binder.py FOLDER

In the new FOLDER it clones the last commit. With micromamba it builds repo2docker's base
environment, and adds `environment.yml` to that. All else runs as the user `nobody`, on one core:
`postBuild`, then JupyterLab, in which Chromium runs every notebook. Memory is the sum of the peaks
of the server and all its processes, which overstates it. The exit status is 1 if packages
conflict, a closed notebook's kernel lives on, or a limit is passed.
"""

import os
import pwd
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from headway.drawing import Table
from headway.progress import progress

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from browser.lab import CHROMIUM, PANEL, QUIET, Notebook  # noqa: E402

BUILD_MINUTES, ONE_LESSON, THREE_LESSONS = 30, 1000, 2000  # the last two in megabytes
PASSED_ON = ("NLTK_DATA", "HEADWAY_ENCODER", "HEADWAY_OFFLINE", "LANG")
BASE = "repo2docker/buildpacks/conda/environment.py-3.11-linux-64.lock"


def build(folder):
    home = folder / "home"
    subprocess.run(["git", "clone", "--quiet", "--no-hardlinks", ROOT, home], check=True)
    base = distribution("jupyter-repo2docker").locate_file(BASE)
    options = ["--yes", "--always-copy", "-p", folder / "env"]
    for verb, file in ("create", base), ("install", "environment.yml"):
        subprocess.run(["micromamba", verb, *options, "-f", file], cwd=home, check=True)
    subprocess.run([folder / "env" / "bin" / "python", "-m", "pip", "check"], check=True)
    subprocess.run(["chown", "-R", "nobody", folder], check=True)


def as_visitor(folder, *command):
    visitor, core = pwd.getpwnam("nobody"), max(os.sched_getaffinity(0))
    variables = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    variables |= {"HOME": str(folder / "home"), "PATH": f"{folder}/env/bin:/usr/bin:/bin"}
    return subprocess.Popen(
        ["taskset", "-c", str(core), *command],
        cwd=folder / "home",
        env=variables | {"BINDER_LAUNCH_HOST": "localhost"} if "lab" in command else variables,
        user=visitor.pw_uid,
        group=visitor.pw_gid,
        extra_groups=[],
    )


class Session:
    """The visitor's server, and a browser."""

    def __init__(self, server, url, token, browser):
        self.server, self.url, self.token, self.browser = server, url, token, browser

    def open(self, path):
        return Notebook(self.browser.new_page(), f"{self.url}/{path}?token={self.token}")

    def run(self, name):
        notebook = self.open(f"lab/workspaces/{secrets.token_hex(4)}/tree/headway-course/{name}")
        notebook.run_all()
        if failures := notebook.tracebacks():
            sys.exit(f"{name}: {failures[0]}")
        return notebook

    def close(self, notebook):
        """Close its tab, as a visitor does. That must stop its kernel."""
        kernels = self.server.children()
        notebook.page.evaluate(f"{PANEL}.context.save()")
        notebook.page.evaluate(f"{PANEL}.close()")
        if psutil.wait_procs(kernels, timeout=20)[1]:
            sys.exit("a kernel outlived its notebook")
        notebook.page.close()

    def megabytes(self):
        processes = [self.server, *self.server.children(recursive=True)]
        reports = "".join(Path(f"/proc/{process.pid}/status").read_text() for process in processes)
        return round(sum(map(int, re.findall(r"VmHWM:\s*(\d+)", reports))) * 1024 / 1e6)

    def kernel_seconds(self):
        return round(sum(sum(p.cpu_times()[:4]) for p in self.server.children(recursive=True)))


@contextmanager
def session(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex(16)
    options = [f"--port={port}", f"--IdentityProvider.token={token}", "--log-level=ERROR"]
    options += ["--ip=127.0.0.1", "--no-browser", "--expose-app-in-browser", "--LabApp.news_url="]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--LabApp.extension_manager=readonly"]
    with as_visitor(folder, "jupyter", "lab", *options) as server, sync_playwright() as playwright:
        try:
            while server.poll() is None and not psutil.Process(server.pid).net_connections():
                time.sleep(0.5)
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            yield Session(psutil.Process(server.pid), f"http://127.0.0.1:{port}", token, browser)
        finally:
            server.terminate()


def visit(folder):
    """A row for each notebook alone, and the memory of the three largest together."""
    names = sorted(path.name for path in (folder / "home" / "headway-course").glob("*.ipynb"))
    with session(folder) as visitor:
        first = visitor.open("lab")
        if (opened := first.page.evaluate(f"{PANEL}.title.label")) != "index.ipynb":
            sys.exit(f"JupyterLab opened on {opened}, not on the contents page")
        visitor.close(first)
        rows = []
        for name in progress(names, "Running"):
            notebook = visitor.run(name)
            rows.append([name, visitor.kernel_seconds(), visitor.megabytes()])
            visitor.close(notebook)
        for name, _, _ in sorted(rows, key=lambda row: -row[2])[:3]:
            visitor.run(name)
        return rows, visitor.megabytes()


def main(folder):
    build(folder)
    start = time.perf_counter()
    if as_visitor(folder, "bash", "postBuild").wait():
        sys.exit("postBuild failed")
    minutes = (time.perf_counter() - start) / 60
    print(f"postBuild took {minutes:.1f} minutes.", flush=True)
    rows, three = visit(folder)
    print(Table(["Notebook", "Kernel's CPU s", "With the server, MB"], rows))
    print(f"The three largest at once, with the server: {three} MB")
    one = max(row[2] for row in rows)
    return int(minutes > BUILD_MINUTES or one > ONE_LESSON or three > THREE_LESSONS)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
