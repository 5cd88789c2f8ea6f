"""The model file: a zip archive of one JSON document and NumPy arrays. Reading it runs no code."""

import json
import os
import re
import time
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import numpy as np

from headway.errors import HeadwayError, require

FORMAT_VERSION = 2
_DOCUMENT = "headway.json"


@contextmanager
def atomic(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that appears under its name only once it is whole."""
    for left in path.parent.glob(f".{'[0-9a-f]' * 32}.part"):  # by a process that was killed
        with suppress(OSError):
            if left.stat().st_mtime < time.time() - 3600:
                left.unlink()
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise HeadwayError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def write(path: Path, content: Any) -> None:
    """Store JSON data in which any value may also be an array. Equal content gives equal bytes."""
    arrays: list[np.ndarray] = []

    def set_aside(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray) or value.dtype.hasobject:
            raise HeadwayError(f"a model file cannot hold {value!r:.60}")
        arrays.append(value)
        return {"$array": f"{len(arrays)}.npy"}

    document = json.dumps({"format": FORMAT_VERSION, "content": content}, default=set_aside)
    with atomic(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(_DOCUMENT, "w") as member:
            member.write(document.encode())
        for number, array in enumerate(arrays, start=1):
            with archive.open(f"{number}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


def read(path: Path) -> Any:
    """The content that `write` stored."""
    try:
        with path.open("rb") as file:
            opening = file.read(30 + len(_DOCUMENT))  # a zip's first name starts at byte 30
    except OSError as error:
        raise HeadwayError(f"cannot read {path}: {error.strerror}") from error
    require(opening, f"{path} is empty, not a Headway model file")
    foreign = f"{path} is not a Headway model file"
    try:
        with zipfile.ZipFile(path) as archive:
            require(_DOCUMENT in archive.namelist(), foreign)
            return _unpack(archive, path)
    except HeadwayError:
        raise
    except _DAMAGE as error:
        began_as_ours = opening[:2] == b"PK" and _DOCUMENT.encode().startswith(opening[30:])
        message = f"{path} is cut off or damaged" if began_as_ours else foreign
        raise HeadwayError(message) from error


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # from the archive
    *(KeyError, TypeError, ValueError, MemoryError),  # from what is in it
)


def _unpack(archive: zipfile.ZipFile, path: Path) -> Any:
    def fetch(value: dict[str, Any]) -> Any:
        if value.keys() != {"$array"} or not isinstance(value["$array"], str):
            return value  # a word or a tag may be spelt like that, but has counts under it
        with archive.open(value["$array"]) as member:
            return np.lib.format.read_array(member, allow_pickle=False)

    document = archive.read(_DOCUMENT)
    # The version is the first entry, and is checked first: a newer file may store arrays otherwise.
    [version] = map(int, re.findall(rb'^{"format": (\d+)', document))
    require(
        version <= FORMAT_VERSION,
        f"{path} was saved by a newer Headway (format {version}; this one reads up to "
        f"{FORMAT_VERSION}): upgrade Headway to open it",
    )
    return json.loads(document, object_hook=fetch)["content"]
