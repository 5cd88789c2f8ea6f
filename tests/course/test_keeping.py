"""A student's record, and taking their work from one machine to another."""

import io
import os
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from headway import HeadwayError
from headway.course import hand_out, keeping, passed
from headway.course.running import run

PRIMER = "primer-recursion-and-logarithms.ipynb"


def edit(path, text):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(new_code_cell(text))
    nbformat.write(notebook, path)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def old(tmp_path):
    hand_out(tmp_path / "old")
    edit(tmp_path / "old" / PRIMER, "answer = 42")
    (tmp_path / "old" / "données").mkdir()
    (tmp_path / "old" / "données" / "mine.txt").write_text("Rain NN B-NP\n")
    return tmp_path / "old"


def test_the_record_is_what_the_checks_said(tmp_path, capsys):
    cells = [
        "from headway.course import check",
        "depth = lambda b: 0 if b == str(b) else 1 + max(map(depth, b))",
        'check("recursion.depth", depth)',
        'check("mattered.chance_of_new", len)',
        'check("mattered.follows", ...)',
    ]
    notebook = run(new_notebook(cells=list(map(new_code_cell, cells))))
    notebook.cells.append(new_code_cell('check("tags.viterbi", never_run)'))
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    (tmp_path / "broken.ipynb").write_text("{")
    record = passed(tmp_path)
    assert list(record.notebooks["mine"].values()) == ["right", "wrong", "untried", "untried"]
    assert "1 of 4 exercises" in repr(record) and "✓ ✗ ○ ○" in repr(record)
    assert "broken.ipynb cannot be read" in capsys.readouterr().err


def test_only_the_students_own_work_travels(old, tmp_path):
    rerun = nbformat.read(old / "index.ipynb", 4)
    rerun.metadata.language_info.version = "3.11"
    nbformat.write(rerun, old / "index.ipynb")
    content, names = keeping.pack(old)
    assert names == ["données/mine.txt", PRIMER]
    new = hand_out(tmp_path / "new").folder
    assert keeping.restore(content, new) == {name: name for name in names}
    assert all((new / name).read_bytes() == (old / name).read_bytes() for name in names)
    hand_out(new)
    assert "answer = 42" in (new / PRIMER).read_text("utf-8")


def test_restoring_never_overwrites_newer_work(old):
    content, _ = keeping.pack(old)
    edit(old / PRIMER, "answer = 43")
    for _ in range(2):
        assert keeping.restore(content, old)[PRIMER] == f"restored-{PRIMER}"
    assert "answer = 43" in (old / PRIMER).read_text("utf-8")
    assert "answer = 43" not in (old / f"restored-{PRIMER}").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a whole zip"),
        (zipped({"a.txt": "a" * 99})[:-30], "not a whole zip"),
        (zipped({}), "empty"),
        (zipped({"a.txt": "", "../b.txt": ""}), "leads out"),
        (zipped({"a.txt": "", "/b.txt": ""}), "leads out"),
        (zipped({"a.txt": "a" * 2000}), "the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_changes_nothing(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(keeping, "MAX_UNZIPPED", 1000)
    (tmp_path / "here").mkdir()
    with pytest.raises(HeadwayError, match=cause):
        keeping.restore(content, tmp_path / "here")
    assert list(tmp_path.rglob("*")) == [tmp_path / "here"]


def test_an_untouched_course_has_nothing_to_download(tmp_path):
    with pytest.raises(HeadwayError, match="nothing to download"):
        keeping.pack(hand_out(tmp_path).folder)


@pytest.mark.parametrize("variables", [{}, {"BINDER_REPO_URL": "a fork"}])
def test_only_on_binder_does_a_lesson_warn_that_work_is_deleted(variables):
    elsewhere = {name: value for name, value in os.environ.items() if "BINDER" not in name}
    command = [sys.executable, "-c", "from headway.course import check"]
    ran = subprocess.run(command, env=elsewhere | variables, capture_output=True, check=True)
    assert (b"Binder deletes" in ran.stderr) == bool(variables)


def test_a_students_package_travels_whole(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    (old / "mine" / "__pycache__").mkdir(parents=True)
    (old / "mine" / "__init__.py").write_text("WINDOW = 2")
    (old / "mine" / "__pycache__" / "__init__.pyc").write_bytes(b"compiled")
    content, names = keeping.pack(old)
    assert names == ["mine/__init__.py"]
    keeping.restore(content, new)
    assert (new / "mine" / "__init__.py").read_text() == "WINDOW = 2"
