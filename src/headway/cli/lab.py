"""`headway lab`: hand out the notebooks, and open them."""

import os
import sysconfig
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from headway.cli import console

Folder = Annotated[
    Path | None,
    typer.Argument(metavar="DIR", help="Where your copy of the course is: ./headway-course."),
]
CopyOnly = Annotated[bool, typer.Option("--copy-only", help="Stop after the copy.")]
NoPrepare = Annotated[
    bool, typer.Option("--no-prepare", help="Do not train the lessons' models in the background.")
]
Source = Annotated[
    Path | None,
    typer.Option("--from", metavar="FOLDER_OR_ZIP", help="Your teacher's course, or its update."),
]


class LabCommand(TyperCommand):
    """Sets aside what follows `--`, where the first word would otherwise be taken for DIR."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta["jupyter"] = args[cut + 1 :]
        return super().parse_args(ctx, args[:cut])


def lab(
    context: typer.Context,
    folder: Folder = None,
    source: Source = None,
    copy_only: CopyOnly = False,
    no_prepare: NoPrepare = False,
) -> None:
    """Copy the notebooks to DIR, and open JupyterLab there.

    A notebook that you have changed is never overwritten: its update arrives beside it.
    Once DIR has been given a course with --from, it keeps to that course.
    While JupyterLab is open, `headway prepare` runs in the background.

    Arguments after -- go to JupyterLab, as in: headway lab -- --port 8899
    """
    from headway.course.notebooks.handout import hand_out, usual_folder

    handout = hand_out(folder or usual_folder(), source)
    console.show(handout)
    if not copy_only:
        from headway.course.materials.background import in_the_background

        with nullcontext() if no_prepare else in_the_background():
            _launch(handout.folder.resolve(), context.meta["jupyter"])


def _launch(folder: Path, arguments: list[str]) -> None:
    """Become this Python's JupyterLab, whose kernels and terminals can then find Headway."""
    from jupyterlab.labapp import LabApp

    from headway.course.server import CONFIG

    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(CONFIG)]  # however Headway was installed
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    scripts = sysconfig.get_path("scripts")
    os.environ["PATH"] = os.pathsep.join([scripts, os.environ.get("PATH", os.defpath)])
    ours: dict[str, object] = {
        "--ServerApp.root_dir": folder,
        "--LabApp.default_url": "/lab/tree/index.ipynb",
    }
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in a bare container
    if is_root and "--allow-root" not in arguments:
        console.complain("you are root, so the notebooks will run as root")
        ours["--ServerApp.allow_root"] = True
    given = {argument.partition("=")[0] for argument in arguments}
    defaults = [f"{name}={value}" for name, value in ours.items() if name not in given]
    LabApp.launch_instance([*defaults, *arguments])
