"""Trained models and other slow results, shared among notebooks and keyed on inputs and code.

Of several kernels that ask at once, one does the work and the rest wait. A damaged entry is
rebuilt. With a student's own class or object among the inputs, the work is done every time.
"""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from filelock import BaseFileLock, FileLock, Timeout

from headway.errors import HeadwayError
from headway.progress import bar, notice
from headway.storage import archive
from headway.storage.environment import cache_folder
from headway.storage.fingerprint import fingerprint
from headway.storage.model import Model, is_ours, read_model

M = TypeVar("M", bound=Model)
R = TypeVar("R")


class NotCachedError(HeadwayError):
    """A model was wanted only if it needed no training."""


class _NoKeyError(HeadwayError):
    """Something among the inputs cannot be written out in full."""


def cached(work: Callable[..., R], *inputs: Any, **options: Any) -> R:
    """`work(*inputs, **options)`, done only once on a machine. The options must not affect it.

    The result is JSON data, in which a value may also be an array.
    """
    do = partial(work, *inputs, **options)
    try:
        path = _result_entry(work, *inputs)
    except _NoKeyError:
        return do()
    return _once(path, do, archive.read, archive.write)


def has_result(work: Callable[..., Any], *inputs: Any) -> bool:
    """Has `cached` done this work already?"""
    with suppress(_NoKeyError):
        return _result_entry(work, *inputs).exists()
    return False


def fit_cached(model: M, data: Iterable[Any]) -> M:
    """Like `model.fit(data)`, but trained only once on a machine. Use the model it returns."""
    fit = model.fit  # type: ignore[attr-defined]
    if not isinstance(data, Iterable) or isinstance(data, str) or _is_tree(data):
        return fit(data)  # it is no list of sentences, and `fit` says so
    data = list(map(_read_out, data))
    try:
        path = _model_entry(model, data)
    except _NoKeyError:
        return fit(data)

    def read(path: Path) -> M:
        found = read_model(path)
        found.trained_on = model.corpora(data)  # equal data may have come under another name
        found._recalled(data)
        return found

    return _once(path, partial(fit, data), read, lambda path, m: m.save(path, examples=True))


def is_cached(model: Model, data: Iterable[Any]) -> bool:
    """Has `fit_cached` trained this model on this data already?"""
    with suppress(_NoKeyError):
        return _model_entry(model, list(map(_read_out, data))).exists()
    return False


def fit_from(
    model: M,
    files: Callable[[], list[str]],
    read: Callable[[], list[Any]],
    used_files: Callable[[], bool],
    train: bool = True,
) -> M:
    """`fit_cached(model, read())`, without reading the data again, which is most of the wait.

    `read`, a function of ours, makes the data of `files`, unless `used_files` denies it.
    Without `train`, a model that cannot be had so quickly is a `NotCachedError`.
    """

    def link() -> Path:
        return _model_entry(model, _named(read), files()).with_suffix(".link")

    with suppress(OSError, ValueError, HeadwayError):
        return read_model((path := link()).with_name(path.read_text()))
    if not train:
        raise NotCachedError(f"this {type(model).__name__} is not in the cache yet")
    trained = fit_cached(model.clone(), data := read())
    if not (entry := _model_entry(model, data)).exists() or not used_files():
        return trained
    with suppress(OSError):
        link().write_text(entry.name)
    del trained, data  # scattered among training's leavings, they would keep all of those in memory
    return read_model(entry)


def _once(
    path: Path, work: Callable[[], R], read: Callable[[Path], R], write: Callable[[Path, R], None]
) -> R:
    """What an entry holds. If it is missing or damaged, do the work under its lock, and keep it."""
    with suppress(HeadwayError):
        return read(path)
    lock = FileLock(path.with_suffix(".lock"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _wait_for(lock, path.name.partition("-")[0].replace("_", " "))
    except OSError as error:
        notice(f"Cannot use the cache in {cache_folder()} ({error.strerror}): set HEADWAY_CACHE.")
        return work()
    try:
        with suppress(HeadwayError):
            return read(path)
        result = work()
        try:
            write(path, result)
        except HeadwayError as error:
            what = "trained model" if isinstance(result, Model) else "result"
            notice(f"The {what} was not cached: {error}")
        return result
    finally:
        lock.release()


def _wait_for(lock: BaseFileLock, what: str) -> None:
    """Take a lock. A long wait shows as one line, which clears itself."""
    with bar(f"Waiting for {what}, which `headway prepare` or another notebook is making") as line:
        line.bar_format = "{desc} [{elapsed}]"
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.5)
            except Timeout:
                line.update()


def _model_entry(model: Model, *inputs: Any) -> Path:
    return cache_folder() / "models" / f"{type(model).__name__}-{_key(model, *inputs)}.headway"


def _result_entry(work: Callable[..., Any], *inputs: Any) -> Path:
    key = _key(_named(work), *inputs)
    return cache_folder() / "results" / f"{work.__name__.strip('_')}-{key}.zip"


def _key(*inputs: Any) -> str:
    """A list is spelled an item at a time, since it may be a whole corpus."""
    digest = hashlib.sha256()
    for value in inputs:
        digest.update(b"list\n" if type(value) is list else b"value\n")
        for part in value if type(value) is list else [value]:
            digest.update(f"{_spelled(part)!a}\n".encode())
    return digest.hexdigest()[:24]


def _named(code: Any) -> list[str]:
    """A class or function, by its name and all that it can run."""
    if not is_ours(code) or "<" in code.__qualname__:  # a closure has inputs that we cannot see
        raise _NoKeyError
    return [code.__module__, code.__qualname__, fingerprint(code.__module__)]


def _spelled(value: Any) -> Any:
    """All of a value, in lists. A `repr` will not do: it may be cut short, or be an address."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        kind = type(value).__name__ if isinstance(value, tuple) else None
        label = _spelled(cast(Any, value).label()) if _is_tree(value) else None
        return [kind, label, *[x if type(x) is str else _spelled(x) for x in value]]
    if isinstance(value, dict):
        return ["dict", *map(_spelled, value.items())]
    if isinstance(value, Model):
        return [*_named(type(value)), _spelled(value.settings())]
    if not isinstance(value, str | bytes | int | float | None):
        raise _NoKeyError  # we cannot tell when a student's class or object has changed
    return value


def _is_tree(value: Any) -> bool:
    return callable(getattr(value, "label", None))


def _read_out(example: Any) -> Any:
    """A sentence that can be read twice, as a `zip` or a generator cannot."""
    is_lazy = isinstance(example, Iterable) and not isinstance(example, list | tuple | str | dict)
    return list(example) if is_lazy else example
