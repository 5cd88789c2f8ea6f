"""`headway prepare`: the slow things, done once before class."""

from typing import Annotated

import typer

from headway.cli import console
from headway.errors import require

Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, help="How many cores to use: by default all, up to 4."),
]


def prepare(jobs: Jobs = None) -> None:
    """Fetch the corpora, and train and compile ahead of class."""
    from headway import course
    from headway.course.materials.preparing import usual_jobs

    report = course.prepare(jobs or usual_jobs())
    console.show(report)
    require(not report.failed, f"could not prepare {' or '.join(report.failed)}")
