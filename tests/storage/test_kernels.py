"""Compiled code is kept between runs, and no state of the cache stops a kernel from running."""

import importlib.util
import os
import subprocess
import sys
from collections import namedtuple
from pathlib import Path
from types import ModuleType

import pytest
from full_disk import room_for

from headway import compiling
from headway.storage import cache_folder, kernels

MODULE = """
from headway.compiling import kernel

@kernel
def double(x):
    return 2 * x
"""


@pytest.fixture
def double(tmp_path, monkeypatch):
    """Calls a kernel as a new process would. Gives the result, and whether it was compiled."""

    def double(x):
        monkeypatch.setattr(compiling, "_FILES", kernels.KernelFiles())
        spec = importlib.util.spec_from_file_location("doubling", tmp_path / "doubling.py")
        monkeypatch.setitem(
            sys.modules, "doubling", module := importlib.util.module_from_spec(spec)
        )
        spec.loader.exec_module(module)
        return module.double(x), bool(module.double.stats.cache_misses)

    (tmp_path / "doubling.py").write_text(MODULE)
    monkeypatch.setattr(kernels.platformdirs, "user_cache_dir", lambda _: tmp_path / "home")
    return double


def files():
    return sorted((cache_folder() / "kernels").iterdir())


def test_code_is_kept_for_each_type(double, tmp_path):
    assert [double(x) for x in (21, 0.25, 21, 0.25)] == [
        *[(42, True), (0.5, True)],
        *[(42, False), (0.5, False)],
    ]
    assert not (tmp_path / "home").exists()


def test_a_changed_file_is_compiled_again(double, tmp_path):
    double(1)
    (tmp_path / "doubling.py").write_text(MODULE.replace("2 * x", "20 * x"))
    assert double(1) == (20, True)


def test_so_is_code_for_an_argument_whose_class_has_moved(double, tmp_path, monkeypatch):
    (tmp_path / "doubling.py").write_text(MODULE.replace("2 * x", "2 * x.size"))
    for home in ("before", "after"):
        monkeypatch.setitem(sys.modules, home, module := ModuleType(home))
        module.Box = namedtuple("Box", "size", module=home)
        assert double(module.Box(2)) == (4, True)
        monkeypatch.delitem(sys.modules, home)


def test_new_prose_or_layout_is_not(double, tmp_path):
    double(1)
    edited = MODULE.replace("return 2 * x", '"""Twice."""\n    return (2*x)  # no more')
    (tmp_path / "doubling.py").write_text(f'"""Doubling."""\n\n{edited}')
    assert double(1) == (2, False)


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda code: code[:-100], lambda code: code[:500] + bytes(500) + code[1000:]],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_file_is_rebuilt(double, damage):
    double(1)
    [file] = files()
    file.write_bytes(damage(file.read_bytes()))
    assert [double(21), double(21)] == [(42, True), (42, False)]


def test_a_full_cache_costs_one_notice(double, capsys):
    with room_for(100):
        assert [double(21), double(21)] == [(42, True), (42, True)]
    assert capsys.readouterr().err.count("\n") == 1
    assert files() == []


def test_a_read_only_cache_is_read_and_new_code_is_kept_apart(double, monkeypatch):
    double(1)
    before = files()
    monkeypatch.setattr(os, "access", lambda path, _: path != before[0].parent)  # root may write
    assert [double(21), double(0.25), double(0.25)] == [(42, False), (0.5, True), (0.5, False)]
    assert files() == before


def test_with_no_folder_at_all_a_kernel_still_runs(double, tmp_path):
    for folder in cache_folder(), tmp_path / "home":
        Path(folder).write_text("a file, where the folder should be")
    assert double(21) == (42, True)


def test_only_code_for_any_cpu_is_used_on_another(double, tmp_path):
    def is_compiled_for_any_cpu():
        script = "from doubling import double; double(1); print(len(double.stats.cache_misses))"
        environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
        output = subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=environment
        )
        return bool(int(output))

    double(1)
    [for_this_cpu] = files()
    assert is_compiled_for_any_cpu()
    for_this_cpu.unlink()
    assert double(21) == (42, False)


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("[x] * 2", "[1, 1]"),
        pytest.param("hash(str(x)) == hash('1')", "True", marks=pytest.mark.full),
    ],
)
def test_a_new_process_that_compiles_nothing_has_all_that_kept_code_needs(
    double, tmp_path, body, result
):
    (tmp_path / "doubling.py").write_text(MODULE.replace("2 * x", body))
    double(1)
    script = "from doubling import double; print(double(1), len(double.stats.cache_misses))"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output == f"{result} 0\n"
