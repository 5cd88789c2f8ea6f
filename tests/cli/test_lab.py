"""The two commands that set the course up."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest

from headway import course
from headway.course.materials import background, preparing
from headway.course.materials.preparing import Report


def test_the_notebooks_are_copied_and_never_over_a_changed_one(run, folder):
    assert "headway-course" in run("lab", "--copy-only").lines[0]
    index = folder / "headway-course" / "index.ipynb"
    assert json.loads(index.read_bytes())["cells"]
    index.write_text("my work")
    assert run("lab", "--copy-only", "--", "--no-browser").status == 0
    assert index.read_text() == "my work"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("sentences.txt", "is a file"), ("sentences.txt/in", "cannot copy"), ("--port 1", "--port")],
)
def test_mistakes_are_named(run, arguments, message):
    assert message in run("lab", *arguments.split()).mistake


def test_jupyterlab_serves_the_copy_and_opens_the_contents(folder):
    homes = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("RUNTIME", "CONFIG", "DATA")}
    jupyter = ["--no-browser", "--ip=127.0.0.1", "--port", "0"]
    command = [sys.executable, "-m", "headway", "lab", "my course", "--no-prepare", "--", *jupyter]
    with subprocess.Popen(command, env=os.environ | homes) as server:
        try:
            url, token = wait_for(server, folder / "RUNTIME")
            visit = build_opener(ProxyHandler({})).open
            with visit(f"{url}api/contents?token={token}") as page:
                assert "index.ipynb" in [file["name"] for file in json.load(page)["content"]]
            [opener] = (folder / "RUNTIME").glob("jpserver-*-open.html")
            assert "/lab/tree/index.ipynb" in opener.read_text()
        finally:
            server.terminate()
    assert (folder / "my course" / "index.ipynb").exists()


def wait_for(server, runtime):
    """The server's address and token, once it has written the page that a browser would open."""
    for _ in range(1200):
        assert server.poll() is None
        if any(page.stat().st_size for page in runtime.glob("jpserver-*-open.html")):
            info = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
            return info["url"], info["token"]
        time.sleep(0.1)
    pytest.fail("JupyterLab did not start")


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], ["start", "lab", "end"]), (["--no-prepare"], ["lab"]), (["--copy-only"], [])],
)
def test_prepare_runs_while_jupyterlab_does(run, monkeypatch, options, expected):
    events = []

    @contextmanager
    def noted():
        events.append("start")
        yield
        events.append("end")

    monkeypatch.setattr(background, "in_the_background", noted)
    monkeypatch.setattr("headway.cli.lab._launch", lambda *_: events.append("lab"))
    assert run("lab", *options).status == 0
    assert events == expected


def test_prepare_uses_the_cores_that_there_are_unless_told(run, monkeypatch):
    monkeypatch.setattr(course, "prepare", lambda jobs: Report({"Jobs": str(jobs)}, []))
    monkeypatch.setattr(preparing, "usual_jobs", lambda: 3)
    assert run("prepare").lines[0] == "Jobs  3"
    assert run("prepare", "--jobs", 7).lines[0] == "Jobs  7"
    assert "--jobs" in run("prepare", "--jobs", 0).mistake


def test_prepare_prints_the_report(run, monkeypatch):
    monkeypatch.setattr(course, "prepare", lambda jobs: Report({"Cache": "here"}, ["No corpus."]))
    assert run("prepare").lines == ["Cache  here", "", "No corpus."]


def test_prepare_fails_if_it_could_not_get_what_was_wanted(run, monkeypatch):
    report = Report({"Cache": "here"}, ["No corpus."], failed=["the treebank", "the encoder"])
    monkeypatch.setattr(course, "prepare", lambda jobs: report)
    complaint = "headway: could not prepare the treebank or the encoder\n"
    assert run("prepare") == (2, f"{report}\n", complaint)
