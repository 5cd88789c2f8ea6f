"""Where the encoder comes from: a folder that the user names, or Hugging Face."""

import logging
import os
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock
from huggingface_hub import constants

from headway.errors import HeadwayError, require
from headway.progress import notice
from headway.storage.environment import cache_folder, is_offline
from headway.tagging.bert import FILES, Encoder

NAME, SIZE = "intfloat/e5-small-v2", "130 MB"
REVISION = "ffb93f3bd4047442299a41ebb6fa998a38507c52"  # saved models depend on these very weights


def encoder() -> Encoder:
    """The one in the folder `HEADWAY_ENCODER`, or else `NAME`, which is downloaded once."""
    if folder := _named():
        return _opened(folder)
    with suppress(HeadwayError):  # a copy that is missing or damaged is fetched again
        return _opened(_snapshot())
    require(not is_offline(), "it is not on this machine, and HEADWAY_OFFLINE is set")
    with ExitStack() as held:  # `headway lab` may be fetching it in the background
        with suppress(OSError):
            held.enter_context(FileLock(cache_folder() / "encoder.lock"))
        with suppress(HeadwayError):
            return _opened(_snapshot())
        return _opened(_download())


def is_here() -> bool:
    """Can `encoder` do without a download?"""
    try:
        _opened(_named() or _snapshot())
    except HeadwayError:
        return False
    return True


def _named() -> Path | None:
    folder = os.environ.get("HEADWAY_ENCODER")
    return Path(folder).expanduser() if folder else None


@cache
def _opened(folder: Path) -> Encoder:
    """One copy serves every model."""
    return Encoder(folder)


def _snapshot() -> Path:
    """Its place in Hugging Face's cache. Importing the client to ask would slow every start."""
    home = Path(constants.HF_HUB_CACHE, f"models--{NAME.replace('/', '--')}")
    return home / "snapshots" / REVISION


def _download() -> Path:
    from huggingface_hub import hf_hub_download

    notice(f"Downloading the encoder {NAME} ({SIZE}).")
    log = logging.getLogger("huggingface_hub")
    level = log.level
    log.setLevel(logging.ERROR)  # it would report each of its own retries
    try:
        for name in FILES:
            path = hf_hub_download(NAME, name, revision=REVISION, force_download=True, token=False)
    except Exception as error:  # the client has several transports, each with errors of its own
        cause = error.__cause__ or error
        line = " ".join(str(cause).split())[:200] or type(cause).__name__
        raise HeadwayError(f"the download failed ({line})") from error
    finally:
        log.setLevel(level)
    return Path(path).parent
