"""Trained models, shared among notebooks and keyed on data, settings and code."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from filelock import FileLock

from headway.errors import HeadwayError
from headway.progress import notice
from headway.storage.model import Model, read_model, sources

M = TypeVar("M", bound=Model)

_SOURCE = Path(__file__).parent.parent


def cache_folder() -> Path:
    """The user's cache folder, or the one that `HEADWAY_CACHE` names."""
    return Path(os.environ.get("HEADWAY_CACHE") or platformdirs.user_cache_dir("headway"))


def fit_cached(model: M, data: Iterable[Any]) -> M:
    """Like `model.fit(data)`, but trained only once on a machine. Use the model it returns.

    Of several kernels that ask at once, one trains and the rest wait. A damaged entry is rebuilt.
    """
    data = list(data)
    fit = model.fit  # type: ignore[attr-defined]
    if not type(model).__module__.startswith("headway."):
        return fit(data)  # we cannot tell when a student's class has changed
    path = _entry(model, data)

    def stored() -> M:
        found = read_model(path)
        found.trained_on = sources(data)  # equal data may have come under another name
        return found

    with suppress(HeadwayError):
        return stored()
    lock = FileLock(path.with_suffix(".lock"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        notice(f"Cannot use the cache in {cache_folder()} ({error.strerror}): set HEADWAY_CACHE.")
        return fit(data)
    try:
        with suppress(HeadwayError):
            return stored()
        fit(data)
        try:
            model.save(path)
        except HeadwayError as error:
            notice(f"The trained model was not cached: {error}")
        return model
    finally:
        lock.release()


def is_cached(model: Model, data: Iterable[Any]) -> bool:
    """Has `fit_cached` trained this model on this data already?"""
    return _entry(model, list(data)).exists()


def fit_from(
    model: M,
    name: str,
    files: Callable[[], list[str]],
    read: Callable[[], list[Any]],
    used_files: Callable[[], bool],
) -> M:
    """`fit_cached(model, read())`, without reading the data again, which is most of the wait.

    The data has a `name`, and is what our own code makes of `files`, unless `used_files` denies it.
    """

    def link() -> Path:
        return _entry(model, [name, _code_digest("corpus"), *files()]).with_suffix(".link")

    with suppress(OSError, ValueError, HeadwayError):
        return read_model((path := link()).with_name(path.read_text()))
    trained = fit_cached(model, data := read())
    with suppress(OSError):
        if used_files():
            link().write_text(_entry(model, data).name)
    return trained


def _entry(model: Model, data: list[Any]) -> Path:
    return cache_folder() / "models" / f"{type(model).__name__}-{_key(model, data)}.headway"


def _key(model: Model, data: list[Any]) -> str:
    digest = hashlib.sha256(b"".join(map(_code_digest, _layers(model))))
    digest.update(json.dumps(model.settings(), default=repr).encode())
    for example in data:
        digest.update(f"{example!r}\n".encode())
    return digest.hexdigest()[:24]


def _layers(value: Any) -> list[str]:
    """The layer of a model, and of each model among its settings, which may be a later one."""
    if isinstance(value, Model) and type(value).__module__.startswith("headway."):
        return [type(value).__module__.split(".")[1], *_layers(value.settings())]
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [layer for part in inside for layer in _layers(part)]


@cache
def _code_digest(layer: str) -> bytes:
    """A hash of one layer's files, and those of every layer that it imports."""
    digest, layers = hashlib.sha256(), [layer]
    for name in layers:  # the list grows as imports are found
        paths = [*_SOURCE.glob(f"{name}.py"), *_SOURCE.glob(f"{name}/**/*.*")]
        for path in sorted(path for path in paths if path.suffix in (".py", ".txt", ".mrg")):
            source = path.read_bytes()
            digest.update(source)
            layers += sorted(_imported_layers(source.decode()) - set(layers))
    return digest.digest()


def _imported_layers(source: str) -> set[str]:
    """The layers that a file imports, apart from `drawing`, which cannot change what is learned."""
    imports = re.findall(r"^\s*from headway(?:\.| import )(\w+(?:, \w+)*)", source, re.MULTILINE)
    return {layer for names in imports for layer in names.split(", ")} - {"drawing"}
