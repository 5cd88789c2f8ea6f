import re
import subprocess
import sys
from pathlib import Path

import pytest
from full_disk import room_for

import headway
from headway import HeadwayError, corpus, ready, storage
from headway.corpus import shared
from headway.course import prepare, trained
from headway.course.materials import preparing
from headway.course.materials.models import NAMES


@pytest.fixture
def offline(monkeypatch):
    bank, conll = corpus.pocket(), corpus.pocket_chunks()
    bank.problem = conll.problem = "no network"
    monkeypatch.setattr(corpus, "treebank", lambda: bank)
    monkeypatch.setattr(corpus, "conll2000", lambda: conll)
    monkeypatch.setattr(shared, "treebank_files", list)
    monkeypatch.setattr(shared, "conll2000_files", list)
    monkeypatch.setattr(ready, "encoder_problem", lambda: "no network")


@pytest.mark.full
def test_after_prepare_every_shared_model_is_in_the_cache(offline, monkeypatch):
    report = str(prepare())
    assert "no network" in report
    assert "Everything is ready" not in report
    for name in NAMES:
        monkeypatch.setattr(type(trained(name)), "fit", lambda *_: pytest.fail("trained again"))
        assert isinstance(trained(name), storage.Model)
        assert trained(name).fitted
    for name in "tagger", "pcfg", "model1", "model2", "model3", "team of three", "ib1ig":
        assert ready.english(name).fitted


@pytest.mark.parametrize(
    ("setting", "failed"),
    [("1", []), ("0", ["the treebank", "the chunking corpus", "the encoder"])],
)
def test_a_download_fails_only_if_it_was_wanted(offline, monkeypatch, setting, failed):
    monkeypatch.setenv("HEADWAY_OFFLINE", setting)
    monkeypatch.setattr(preparing, "_steps", dict)
    report = prepare()
    assert (report.failed, len(report.problems), report.facts["Encoder"]) == (failed, 3, "missing")


def test_with_nothing_missing_everything_is_ready(monkeypatch):
    monkeypatch.setattr(corpus, "treebank", corpus.pocket)
    monkeypatch.setattr(corpus, "conll2000", corpus.pocket_chunks)
    monkeypatch.setattr(ready, "encoder_problem", lambda: None)
    monkeypatch.setattr(preparing, "_steps", dict)
    monkeypatch.setenv("HEADWAY_ENCODER", "shared/encoder")
    report = prepare()
    assert str(report).endswith("Everything is ready.")
    assert (report.failed, report.facts["Encoder"]) == ([], "shared/encoder")
    assert report.facts["Headway"].startswith(headway.__version__)


@pytest.mark.parametrize(
    ("cores", "limit", "jobs"),
    [(2, "", 2), (64, "", 4), (64, 2 * 2**30, 1), (64, 4 * 2**30, 3), (64, 2**29, 1), (2, "2G", 2)],
)
def test_the_jobs_fit_the_cores_and_a_hubs_memory(monkeypatch, cores, limit, jobs):
    monkeypatch.setattr("joblib.cpu_count", lambda: cores)
    monkeypatch.setenv("MEM_LIMIT", str(limit))
    assert preparing.usual_jobs() == jobs


def test_each_shared_model_is_prepared_in_the_order_of_the_lessons_that_first_ask_for_it():
    steps, first = list(preparing._steps()), {}
    for lesson in sorted((Path(__file__).parents[3] / "lessons").glob("[0-9]*.md")):
        for source, name in re.findall(r'(trained|english)\("(.+?)"\)', lesson.read_text("utf-8")):
            first.setdefault(name + " for ordinary English" * (source == "english"), lesson.name)
    assert "model2 for ordinary English" in first
    assert first.keys() - steps <= {"best chunker", "maxent for ordinary English"}  # in other steps
    lessons = [first[step] for step in steps if step in first]
    assert lessons == sorted(lessons)


def test_every_kernel_is_compiled_even_if_every_model_is_in_the_cache():
    script = """
import gc, numba
from headway.course.materials.preparing import compile_kernels
compile_kernels()
for found in gc.get_objects():
    if type(found) is numba.core.registry.CPUDispatcher and found.signatures:
        print(f"{found.py_func.__module__}.{found.__name__}")
"""
    compiled = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    package = Path(headway.__file__).parent
    kernels = {
        ".".join([*path.relative_to(package.parent).with_suffix("").parts, name])
        for path in package.rglob("*.py")
        for name in re.findall(r"^@kernel\ndef ([a-z]\w*)", path.read_text("utf-8"), re.MULTILINE)
    }
    assert "headway.chunking.learners.c50.walking.match" in kernels
    assert kernels - compiled == set()


def test_prepare_reports_a_full_cache(offline, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path))
    with room_for(1000):
        report = prepare()
    assert (report.failed, report.facts["Models"]) == (["the cache"], "0 prepared")
    assert set(tmp_path.iterdir()) <= {preparing.running_file()}


def test_prepare_reports_a_cache_that_it_cannot_use(offline, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HEADWAY_CACHE", str(tmp_path / "file"))
    monkeypatch.setattr(preparing, "_steps", lambda: {"baseline": lambda: trained("baseline")})
    assert "set HEADWAY_CACHE" in prepare().problems[-1]


def test_each_call_gives_a_model_of_its_own(offline):
    assert trained("baseline") is not trained("baseline")


def test_an_unknown_name_lists_the_known():
    with pytest.raises(HeadwayError, match=r"tagger, pcfg, .*not 'Model 1'"):
        trained("Model 1")


def test_a_parser_that_is_in_the_cache_comes_without_reading_the_treebank(bank, monkeypatch):
    first = trained("pcfg")
    monkeypatch.setattr(corpus, "treebank", lambda: pytest.fail("read again"))
    assert trained("pcfg").rules() == first.rules()
