"""Writes assignments and worksheets to a teacher's folder, and never over a file that is there."""

from collections.abc import Callable
from pathlib import Path

import nbformat

from headway.course.classroom import backoff, chart, frames, vote
from headway.course.classroom.notebook import source_notebook
from headway.course.classroom.seeds import SEED_FILE, has_seed, seed_of, stream
from headway.errors import HeadwayError, require, require_number
from headway.storage.archive import atomic

ASSIGNMENTS = {
    "chart": chart.assignment,
    "back-off": backoff.assignment,
    "frames-and-gaps": frames.assignment,
    "vote": vote.assignment,
}

CONFIG = """\
c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "headway"
c.ClearSolutions.code_stub = {"python": "# Put your answers in place of the dots above."}
"""


def export_assignments(folder: Path) -> list[str]:
    """Make the folder an nbgrader course, with marking guides. Gives a line about each file."""

    def files(seed: str) -> dict[str, str]:
        found = {"nbgrader_config.py": CONFIG}
        for name, draw in ASSIGNMENTS.items():
            assignment = draw(stream(seed, f"assignment {name}"))
            found[f"source/{name}/{name}.ipynb"] = nbformat.writes(source_notebook(assignment))
            found[f"guides/{name}.md"] = assignment.guide()
        return found

    return _export(folder, files)


def export_worksheets(folder: Path, versions: int = 1) -> list[str]:
    """Write so many versions of each worksheet, with keys. Gives a line about each file."""
    from headway.course.classroom import worksheets

    require_number("versions", versions, 1)

    def files(seed: str) -> dict[str, str]:
        found = {}
        for name, draw in {"chart": worksheets.chart, "back-off": worksheets.backoff}.items():
            for version in range(1, versions + 1):
                sheet, key = draw(stream(seed, f"worksheet {name} {version}"), version)
                found[f"worksheets/{name}-{version}.html"] = sheet
                found[f"keys/{name}-{version}.html"] = key
        return found

    return _export(folder, files)


def _export(folder: Path, files: Callable[[str], dict[str, str]]) -> list[str]:
    require(not folder.is_file(), f"{folder} is a file, not a folder")
    drawn = ["source/chart/chart.ipynb", "worksheets/chart-1.html"]
    try:
        require(
            has_seed(folder) or not any((folder / name).exists() for name in drawn),
            f"{folder / SEED_FILE} is missing or empty, and keys from a new seed would not fit the "
            "problems that are there: restore it, or start in a new folder",
        )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return [_write(folder / name, text) for name, text in files(seed_of(folder)).items()]
    except OSError as error:
        raise HeadwayError(f"cannot write to {folder}: {error.strerror}") from error


def _write(path: Path, text: str) -> str:
    if path.exists():
        same = path.read_bytes() == text.encode()
        return f"Kept {path}" + ("" if same else ", which differs from what would be written")
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic(path) as file:
        file.write(text.encode())
    return f"Wrote {path}"
