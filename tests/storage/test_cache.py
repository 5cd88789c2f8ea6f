import os
import subprocess
import sys
import threading
from functools import partial

import numpy as np
import pytest
from filelock import FileLock
from nltk.collections import LazyConcatenation
from toy_model import Toy
from tqdm import tqdm

from headway import HeadwayError, Tree, progress
from headway.best.chunking.member import RichMaxEnt
from headway.chunking import Baseline
from headway.combining import Ensemble
from headway.parsing import PCFG
from headway.storage import cache, cache_folder, environment, fit_cached

# Says when it is ready, and trains only when told to, so that all ask while one is training.
KERNEL = """
import pytest, toy_model
from headway.storage import fit_cached
toy_model.register(pytest.MonkeyPatch())
fit = toy_model.Toy.fit
toy_model.Toy.fit = lambda self, data: (input(), fit(self, data))[1]
print("ready", flush=True)
print(fit_cached(toy_model.Toy(2), [1, 2]).values.tolist())
"""


def test_a_model_is_trained_once(trainings):
    assert [fit_cached(Toy(2), iter([1, 2])).values.tolist() for _ in range(2)] == [[2, 4]] * 2
    assert trainings() == 1


def test_other_settings_data_or_code_train_anew(trainings, monkeypatch):
    for scale, data in [(2, [1, 2]), (3, [1, 2]), (2, [2, 1]), (2, [12])]:
        assert fit_cached(Toy(scale), data).values.tolist() == [scale * x for x in data]
    monkeypatch.setattr(cache, "fingerprint", lambda module: "a new release")
    fit_cached(Toy(2), [1, 2])
    assert trainings() == 5


def edit(monkeypatch, module):
    old = cache.fingerprint
    monkeypatch.setattr(cache, "fingerprint", lambda name: "new" if name == module else old(name))


@pytest.mark.parametrize(
    "holder",
    [Toy(inner=RichMaxEnt()), Ensemble([RichMaxEnt()]), Ensemble({"a": RichMaxEnt()})],
    ids=["setting", "list", "dict"],
)
def test_the_code_of_a_model_among_the_settings_counts_too(holder, monkeypatch):
    before = cache._key(holder)
    edit(monkeypatch, RichMaxEnt.__module__)
    assert cache._key(holder) != before


def ours(function):
    function.__module__, function.__qualname__ = "headway.words", function.__name__
    return function


@ours
def scaled(first, second, jobs=1):
    return {"values": Toy(2).fit(first + second).values, "cut": len(first)}


def test_a_result_is_worked_out_once_whatever_the_options(trainings):
    assert not cache.has_result(scaled, [1], [2])
    for jobs in (1, 2):
        result = cache.cached(scaled, [1], [2], jobs=jobs)
        assert (result["values"].tolist(), result["cut"]) == ([2, 4], 1)
    assert cache.has_result(scaled, [1], [2]) and trainings() == 1


def test_a_result_is_keyed_on_its_name_its_code_and_where_each_input_ends(trainings, monkeypatch):
    assert [cache.cached(scaled, *x)["cut"] for x in [([1], [2, 3]), ([1, 2], [3])]] == [1, 2]

    @ours
    def other(first, second):
        return "other"

    assert cache.cached(other, [1], [2, 3]) == "other"
    edit(monkeypatch, "headway.words")
    cache.cached(scaled, [1], [2, 3])
    assert trainings() == 3


def test_a_damaged_result_is_rebuilt(trainings):
    cache.cached(scaled, [1], [2])
    [entry] = cache_folder().rglob("scaled-*.zip")
    entry.write_bytes(entry.read_bytes()[:100])
    assert [cache.cached(scaled, [1], [2])["cut"] for _ in range(2)] == [1, 1]
    assert trainings() == 2


def test_a_students_function_is_always_run():
    assert [cache.cached(lambda n=n: n) for n in (1, 2)] == [1, 2]


def test_a_students_class_is_always_trained(trainings):
    class Mine(Toy):
        pass

    for _ in range(2):
        fit_cached(Mine(), [1])
    assert trainings() == 2


def _triples(chunk):
    return [("a", "DT", "O")] * 600 + [("dog", "NN", chunk)] + [("a", "DT", "O")] * 600


def _objects(rows):
    return np.fromiter(rows, object)


@pytest.mark.parametrize(
    "form",
    [iter, lambda rows: zip(*zip(*rows, strict=True), strict=True), _objects, LazyConcatenation],
    ids=["iterator", "zip", "array", "lazy"],
)
def test_a_sentence_of_any_type_is_keyed_on_all_that_it_holds(form):
    for chunk in ("B-NP", "B-VP", "B-PP", "B-NP"):
        rows = [_triples(chunk)] if form is LazyConcatenation else _triples(chunk)
        model = fit_cached(Baseline(), [form(rows)])
        assert model.predict([[("dog", "NN")]]) == [[("dog", "NN", chunk)]]
    assert len(list(cache_folder().rglob("Baseline-*.headway"))) == 3


def test_an_array_among_the_settings_counts_in_full():
    scales = [np.where(np.arange(2000) == 1000, middle, 1) for middle in (2, 3)]
    assert [fit_cached(Toy(scale), [1] * 2000).values[1000] for scale in scales] == [2, 3]


def test_trees_that_differ_only_in_a_label_are_other_data():
    for label in ("NP", "VP"):
        model = fit_cached(PCFG(rare=0), [Tree.fromstring(f"(S ({label} (NN rain)))")])
        assert model.rule(f"S -> {label}").probability == 1
    with pytest.raises(HeadwayError, match="takes a list of trees"):
        fit_cached(PCFG(rare=0), Tree.fromstring("(S (NP (NN rain)))"))


def test_a_students_object_among_the_settings_is_always_trained(capsys):
    data = [[("dog", "NN", "B-NP")]]
    fit_cached(Ensemble([Baseline()]), data)

    def chunk(self, sentences):
        return [["B-VP"] for _ in sentences]

    mine = type("Baseline", (Baseline,), {"_chunk": chunk})  # it prints as ours does
    assert not cache.is_cached(Ensemble([mine()]), data)
    assert fit_cached(Ensemble([mine()]), data).predict(data) == [[("dog", "NN", "B-VP")]]
    assert "not cached" not in capsys.readouterr().err


@pytest.mark.parametrize("is_new", [True, False])
def test_the_default_folder_is_private(is_new, monkeypatch, tmp_path):
    monkeypatch.delenv("HEADWAY_CACHE")
    monkeypatch.setattr(environment.platformdirs, "user_cache_dir", lambda name: tmp_path / name)
    if not is_new:
        (tmp_path / "headway").mkdir(0o755)
    fit_cached(Toy(), [1])
    assert list(tmp_path.rglob("Toy-*.headway"))
    assert (tmp_path / "headway").stat().st_mode & 0o777 == 0o700


def test_a_named_folder_can_be_shared():
    umask = os.umask(0o022)
    try:
        fit_cached(Toy(), [1])
    finally:
        os.umask(umask)
    [entry] = cache_folder().rglob("*.headway")
    modes = [path.stat().st_mode & 0o777 for path in (cache_folder(), entry.parent, entry)]
    assert modes == [0o755, 0o755, 0o644]


def test_a_damaged_entry_is_rebuilt(trainings):
    fit_cached(Toy(), [1])
    [entry] = cache_folder().rglob("*.headway")
    entry.write_bytes(entry.read_bytes()[:100])
    assert [fit_cached(Toy(), [1]).values.tolist() for _ in range(2)] == [[1]] * 2
    assert trainings() == 2


def test_an_unwritable_cache_costs_only_a_notice(capsys):
    cache_folder().write_text("a file, where the folder should be")
    assert fit_cached(Toy(), [1]).values.tolist() == [1]
    assert "set HEADWAY_CACHE" in capsys.readouterr().err


def test_of_several_processes_only_one_trains(trainings, pytestconfig):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath / "tests")}
    command = [sys.executable, "-c", KERNEL]
    kernels = [subprocess.Popen(command, env=environment, **options) for _ in range(3)]
    assert [kernel.stdout.readline() for kernel in kernels] == ["ready\n"] * 3
    for kernel in kernels:
        print(file=kernel.stdin, flush=True)
    assert [kernel.communicate()[0] for kernel in kernels] == ["[2.0, 4.0]\n"] * 3
    assert trainings() == 1


def test_a_long_wait_for_another_process_says_what_for(monkeypatch):
    theirs = FileLock(cache._model_entry(Toy(), [1]).with_suffix(".lock"), thread_local=False)
    theirs.acquire()
    shown, giving_up = [], threading.Timer(30, theirs.release)
    monkeypatch.setattr(progress, "tqdm", partial(tqdm, disable=False))
    monkeypatch.setattr(
        tqdm, "display", lambda bar, *_, **__: (shown.append(str(bar)), theirs.release())
    )
    giving_up.start()
    assert fit_cached(Toy(), [1]).values.tolist() == [1]
    giving_up.cancel()
    assert shown[0].startswith("Waiting for Toy, which `headway prepare`")


def test_fit_from_reads_the_data_only_when_its_files_or_the_code_are_new(monkeypatch):
    reads = []

    def fitted(model, text, name="numbers"):
        def read():
            reads.append(text)
            return [int(number) for number in text.split()]

        read.__name__ = name
        return cache.fit_from(model, lambda: [text], ours(read), lambda: True).values.tolist()

    assert fitted(Toy(2), "1 2") == fitted(Toy(2), "1 2") == [2, 4] and len(reads) == 1
    [link] = cache_folder().rglob("*.link")
    for damage in (b"", b"\xff\x00", b"gone.headway"):
        link.write_bytes(damage)
        assert fitted(Toy(2), "1 2") == [2, 4]
    assert len(reads) == 4
    assert fitted(Toy(3), "1 2") == [3, 6] and fitted(Toy(2), "1 3") == [2, 6]
    assert fitted(Toy(2), "1 2", "others") == [2, 4] and len(reads) == 7
    edit(monkeypatch, "headway.words")
    assert fitted(Toy(2), "1 2") == [2, 4] and len(reads) == 8


def test_data_that_stood_in_for_the_files_is_not_taken_for_theirs():
    def fitted(data):
        @ours
        def read():
            return data

        return cache.fit_from(Toy(2), lambda: ["9"], read, lambda: False)

    assert fitted([1]).values.tolist() == [2] and fitted([5]).values.tolist() == [10]
