"""`headway prepare`: the slow things, done once before class."""

from headway.cli import console
from headway.errors import require


def prepare() -> None:
    """Fetch the corpora, and train and compile ahead of class."""
    from headway import course

    report = course.prepare()
    console.show(report)
    require(not report.failed, f"could not prepare {' or '.join(report.failed)}")
