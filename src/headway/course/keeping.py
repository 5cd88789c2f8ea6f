"""A student's work as one zip file, for a machine that will not keep it."""

import io
import json
import zipfile
import zlib
from itertools import count
from pathlib import Path, PureWindowsPath

from headway.course.handout import shipped_folder
from headway.errors import HeadwayError, LimitError, require
from headway.storage.archive import atomic

NAME = "headway-work.zip"
MAX_ZIPPED, MAX_UNZIPPED = 7_000_000, 200_000_000
"""In bytes. Jupyter's messages carry 10 MB, and text takes a third more than bytes."""


def pack(folder: Path) -> tuple[bytes, list[str]]:
    """A zip of all that the student has added or changed, and the names in it."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    names = sorted(
        name
        for name, path in files.items()
        if path.is_file() and not _is_clutter(name) and not _is_untouched(path)
    )
    require(names, "there is nothing to download yet: save your notebooks first")
    _require_at_most(sum(files[name].stat().st_size for name in names), MAX_UNZIPPED)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            archive.write(files[name], name)
    _require_at_most(content.tell(), MAX_ZIPPED)
    return content.getvalue(), names


def restore(content: bytes, folder: Path) -> dict[str, str]:
    """Unpack a zip, and give the name that each file got. One in the way is never overwritten."""
    places = {}
    for name, saved in _unzipped(content).items():
        wanted = folder / name
        require(
            wanted.resolve().is_relative_to(folder.resolve()), f"{name} leads out of the folder"
        )
        others = (wanted.with_name(f"restored-{f'{n}-' * (n > 1)}{wanted.name}") for n in count(1))
        place = wanted if _is_free(wanted, saved) else next(p for p in others if _is_free(p, saved))
        place.parent.mkdir(parents=True, exist_ok=True)
        with atomic(place) as file:
            file.write(saved)
        places[name] = place.relative_to(folder).as_posix()
    return places


def _unzipped(content: bytes) -> dict[str, bytes]:
    """Every file is read before any is written, so that a damaged zip changes nothing."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            _require_at_most(sum(entry.file_size for entry in entries), MAX_UNZIPPED)
            for entry in entries:
                path = PureWindowsPath(entry.filename)  # which knows both kinds of slash
                require(
                    not path.anchor and ".." not in path.parts, f"{path} leads out of the folder"
                )
            files = {e.filename: archive.read(e) for e in entries if not _is_clutter(e.filename)}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise HeadwayError(f"that is not a whole zip file: choose your {NAME}") from None
    require(files, "that zip file is empty")
    return files


def _is_clutter(name: str) -> bool:
    """Hidden files, and folders such as `__pycache__`. A student's `__init__.py` is work."""
    *folders, file = name.split("/")
    return name == NAME or file.startswith(".") or any(f.startswith((".", "__")) for f in folders)


def _is_free(path: Path, content: bytes) -> bool:
    return not path.exists() or (
        path.is_file() and (path.read_bytes() == content or _is_untouched(path))
    )


def _is_untouched(path: Path) -> bool:
    """Is it one of the course's notebooks, at most run and saved?"""
    try:
        return _sources(path) == _sources(shipped_folder() / path.name)
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _sources(notebook: Path) -> list[str]:
    require(notebook.suffix == ".ipynb", "not a notebook")
    texts = ("".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"])
    return list(filter(None, texts))


def _require_at_most(size: int, limit: int) -> None:
    if size > limit:
        raise LimitError(
            f"that is {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:.0f} MB: "
            "move large files with JupyterLab's file browser"
        )
