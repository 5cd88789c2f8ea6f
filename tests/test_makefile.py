"""What `make` installs, and with what. `benchmarks/waits.py` tries the real programs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

# Stands in for python, pip, uv and headway, and notes what it is asked to install.
PROGRAM = r"""#!/bin/sh
for last; do :; done
case "${0##*/} $*" in
    *"-m venv"*) mkdir -p .venv/bin; cp "$0" .venv/bin/python; cp "$0" .venv/bin/headway ;;
    *"pip config list") echo "$SETTING" ;;
    "python -m pip install"*" uv") cp "$0" .venv/bin/uv ;;
    *"pip install"*) echo "${0##*/} $last" >> log; test "${FAILS#*${0##*/}}" = "$FAILS" ;;
esac
"""


@pytest.fixture
def make(tmp_path):
    shutil.copy(Path(__file__).parent.parent / "Makefile", tmp_path)
    for name in "pyproject.toml", "constraints.txt":
        (tmp_path / name).touch()
    (tmp_path / "python3").write_text(PROGRAM)
    (tmp_path / "python3").chmod(0o755)

    def make(target, **variables):
        """Its exit status, and who installed what."""
        (tmp_path / "log").write_text("")
        command, environment = ["make", target, "PYTHON=./python3"], {"PATH": os.environ["PATH"]}
        status = subprocess.run(command, cwd=tmp_path, env=environment | variables).returncode
        return status, (tmp_path / "log").read_text().splitlines()

    return make


def test_a_student_gets_no_tools_and_nothing_is_installed_twice(make):
    assert make("lab", SETTING="global.extra-index-url='more'") == (0, ["uv ."])
    assert make("lab") == (0, [])
    assert make(".venv/.ready") == (0, ["uv .[dev]"])
    assert make("lab") == make(".venv/.ready") == (0, [])


@pytest.mark.parametrize("setting", ["global.index-url", ":env:.index-url", "install.proxy"])
def test_pip_installs_if_it_has_been_told_where_from(make, setting):
    assert make("lab", SETTING=f"{setting}='somewhere'") == (0, ["python ."])


def test_pip_installs_if_uv_fails_and_a_failure_of_both_is_tried_again(make):
    assert make("lab", FAILS="uv python") == (2, ["uv .", "python ."])
    assert make("lab", FAILS="uv") == (0, ["uv .", "python ."])
