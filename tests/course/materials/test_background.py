import os
import time

import psutil
import pytest
from filelock import FileLock

from headway import corpus, ready, workers
from headway.course.materials import preparing
from headway.course.materials.background import in_the_background


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def starts(monkeypatch, capsys):
    """Would a process be started now? If so, one line says where its log is."""
    started = []
    monkeypatch.setattr(workers, "start", lambda *arguments: started.append(arguments))
    monkeypatch.setattr(workers, "end", lambda process: None)

    def starts():
        started.clear()
        capsys.readouterr()
        with in_the_background():
            lines = capsys.readouterr().err.splitlines()
        assert [line.rpartition(" ")[2] for line in lines] == [str(log) for _, log in started]
        return bool(started)

    return starts


def test_it_starts_until_all_of_this_code_is_prepared(starts, monkeypatch):
    monkeypatch.setattr(corpus, "treebank", corpus.pocket)
    monkeypatch.setattr(corpus, "conll2000", corpus.pocket_chunks)
    monkeypatch.setattr(preparing, "fingerprint", lambda module: "this release")
    monkeypatch.setattr(preparing, "_steps", dict)
    for problem, is_wanted in ("no network", True), (None, False):
        monkeypatch.setattr(ready, "encoder_problem", lambda problem=problem: problem)
        preparing.prepare()
        assert starts() == is_wanted
    monkeypatch.setattr(preparing, "fingerprint", lambda module: "the next release")
    assert starts()


def test_it_does_not_start_while_another_runs(starts, cache):
    assert starts()
    with FileLock(preparing.running_file()):
        (cache / "prepare.log").write_text("the other's")
        assert not starts()
    assert (cache / "prepare.log").read_text() == "the other's"


def test_it_does_not_start_if_nothing_can_be_kept(starts, cache):
    cache.touch()  # root could write to a read-only folder, but not to this
    assert not starts()


def test_it_works_at_low_priority_and_in_silence_and_ends_with_the_block(cache, capfd, monkeypatch):
    monkeypatch.setenv("HEADWAY_ENCODER", str(cache / "no encoder"))
    monkeypatch.setenv("NLTK_DATA", str(cache / "no corpora"))
    before = set(psutil.Process().children())
    with in_the_background():
        for _ in range(1200):
            if "Preparing 1 of" in (log := (cache / "prepare.log").read_text()):
                break
            time.sleep(0.1)
        new = set(psutil.Process().children()) - before
        [process] = [child for child in new if child.nice() > os.nice(0) or os.nice(0) == 19]
        with pytest.raises(TimeoutError):
            FileLock(preparing.running_file(), blocking=False).acquire()
    assert "Simpler models stand in" in log and "model2 for ordinary English" in log
    assert not process.is_running()
    assert capfd.readouterr().err.count("\n") == 1
