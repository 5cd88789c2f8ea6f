"""What `postBuild` leaves in Binder's image. `benchmarks/binder.py` tries the whole of it."""

import os
import subprocess
import sysconfig
from pathlib import Path

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets.config import Config
from traitlets.config.loader import JSONFileConfigLoader

from headway.cli import lab
from headway.course.own.building import build_course
from headway.course.own.sources import start_course

ROOT = Path(__file__).parent.parent


def post_build(home, headway, script=ROOT / "postBuild"):
    """Run it with a shell script in the place of the command `headway`."""
    (home / "headway").write_text(f"#!/bin/sh\n{headway}\n")
    (home / "headway").chmod(0o755)
    path = os.pathsep.join([str(home), sysconfig.get_path("scripts"), os.defpath])
    environment = {"HOME": str(home), "PATH": path}
    return subprocess.run(["bash", script], cwd=home, env=environment).returncode


def test_the_build_fails_if_prepare_does(tmp_path):
    assert post_build(tmp_path, 'test "$1" != prepare') != 0


def test_kernels_are_for_any_cpu_and_stop_when_their_page_is_closed(tmp_path):
    assert post_build(tmp_path, 'echo "$1 $NUMBA_CPU_NAME" >> log') == 0
    assert "prepare generic" in (tmp_path / "log").read_text().splitlines()
    config = JSONFileConfigLoader("jupyter_server_config.json", tmp_path / ".jupyter").load_config()
    config.merge(Config(MappingKernelManager={"cull_connected": True}))  # as mybinder.org has it
    manager = AsyncMappingKernelManager(config=config)
    assert 0 < manager.cull_idle_timeout <= 60 - manager.cull_interval
    assert not manager.cull_connected


def test_a_teachers_folder_installs_the_headway_that_it_carries(tmp_path):
    """With scripts in place of `pip` and `headway`. test_installed.py installs the zip."""
    start_course(tmp_path, ["primer-recursion"])
    build_course(tmp_path)
    (tmp_path / "pip.py").write_text(
        "import filecmp, sys\n"
        "*_, constraints, project, _ = sys.argv\n"
        f"assert filecmp.cmp(constraints, {str(ROOT / 'constraints.txt')!r})\n"
        f"assert filecmp.cmp(project + '/src/headway/cli/lab.py', {lab.__file__!r})\n"
    )
    assert post_build(tmp_path, 'echo "$@" >> log', "binder/postBuild") == 0
    commands = (tmp_path / "log").read_text().splitlines()
    assert commands == ["lab --copy-only --from notebooks", "prepare --jobs 1", "lab --copy-only"]
    ours, theirs = (top / "environment.yml" for top in (ROOT, tmp_path / "binder"))
    assert theirs.read_text().partition("\n")[2] in ours.read_text()
