"""Finding a corpus on NLTK's path, and downloading it if it is not there."""

import os
import re
import threading
import zipfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import nltk

from headway.corpus.text import Text, decode
from headway.errors import HeadwayError
from headway.progress import bar, notice

PATIENCE = 10.0
"""How many seconds a download may go without progress."""

_CAUSES = {
    "prox(y|ied)|tunnel": "a proxy is in the way. Check HTTPS_PROXY, and if you trust that proxy, "
    "let NLTK use it with NLTK_ALLOW_PROXIED_URLOPEN=1",
    "cannot create|permission denied|read-only|no space|refusing to install into": "the corpus "
    "cannot be saved. Set NLTK_DATA to a folder of your own that exists and has room",
    "integrity check|incomplete ?read|not a zip": "the file was cut off or altered on its way. "
    "Try again",
    "ParseError|certificate": "something other than NLTK's server answered. If this network has "
    "a login page, log in first",
    "urlopen|URLError|no answer|timed out|resolve": "nothing answers. Check the network",
}


def fetch(package: str, members: Sequence[str]) -> tuple[str, list[Text]]:
    """Where one of NLTK's corpora is, and the text of these files in it."""
    try:
        return find(package, members)
    except HeadwayError as absent:
        if os.environ.get("HEADWAY_OFFLINE", "") not in ("", "0"):
            raise HeadwayError(f"{absent}, and HEADWAY_OFFLINE is set") from None
    notice(f"Downloading NLTK's {package} corpus.")
    _download(package)
    return find(package, members)


def find(package: str, members: Sequence[str]) -> tuple[str, list[Text]]:
    """Read the first whole copy, unzipped or zipped."""
    fault = "it is not on NLTK's data path"
    for folder in nltk.data.path:
        for place in (Path(folder, "corpora", name) for name in (package, f"{package}.zip")):
            try:
                if place.exists():
                    return str(place), _read(place, members)
            except PermissionError:
                fault = f"you may not read {place}"
            except (OSError, EOFError, KeyError, zipfile.BadZipFile, zlib.error):
                fault = f"{place} is incomplete or damaged"
    raise HeadwayError(fault)


def _read(place: Path, members: Sequence[str]) -> list[Text]:
    def texts(read: Callable[[str], bytes]) -> list[Text]:
        return [decode(read(member), str(place / member)) for member in members]

    if place.is_dir():
        return texts(lambda member: (place / member).read_bytes())
    with zipfile.ZipFile(place) as archive:
        return texts(lambda member: archive.read(f"{place.stem}/{member}"))


def _download(package: str) -> None:
    """Run NLTK's downloader in a thread, since it takes no time-out, and leave it if it stalls."""
    faults: list[str] = []
    moved, finished = threading.Event(), threading.Event()

    def run() -> None:
        try:
            for message in nltk.downloader.Downloader().incr_download(package):
                moved.set()
                if isinstance(message, nltk.downloader.ErrorMessage):
                    faults.append(str(message.message))
                elif isinstance(message, nltk.downloader.ProgressMessage):
                    done.n = round(message.progress)
        except Exception as error:  # a proxy's login page, say, fails as bad XML
            faults.append(f"{type(error).__name__}: {error}")
        finally:
            finished.set()
            moved.set()

    with bar(package, total=100) as done:
        threading.Thread(target=run, daemon=True).start()
        while not finished.is_set():
            if not moved.wait(PATIENCE):
                raise _failure(f"no answer for {PATIENCE:g} seconds")
            moved.clear()
            done.update(0)
    if faults:
        raise _failure(" ".join(faults[0].split()))


def _failure(fault: str) -> HeadwayError:
    """What went wrong in plain words, if we know the sign of it, and then NLTK's own."""
    causes = (cause for sign, cause in _CAUSES.items() if re.search(sign, fault, re.IGNORECASE))
    return HeadwayError(f"the download failed: {next(causes, 'the cause is unclear')} ({fault})")
