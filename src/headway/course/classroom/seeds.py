"""The teacher's seed, from which every problem is drawn.

This code is public. So whoever can guess a seed can try it, see whether it gives the problem in
their hands, and print the key. A seed is therefore 128 random bits that nobody chooses.
"""

import hmac
import os
import re
import secrets
from pathlib import Path
from random import Random

from headway.errors import require

SEED_FILE = "seed.txt"


def has_seed(folder: Path) -> bool:
    """An empty file holds none."""
    return (folder / SEED_FILE).exists() and (folder / SEED_FILE).stat().st_size > 0


def seed_of(folder: Path) -> str:
    """The seed that is kept in a folder. The first call makes it, for its owner's eyes only."""
    path = folder / SEED_FILE
    if not has_seed(folder):
        _make(path)
    seed = path.read_text(encoding="utf-8", errors="replace").strip()
    require(
        re.fullmatch("[0-9a-f]{32}", seed) and len(set(seed)) > 6,
        f"{path} must hold 32 random hexadecimal digits, since students could guess a seed that "
        "a person chose: restore the file, or start in a new folder",
    )
    return seed


def _make(path: Path) -> None:
    if path.exists() and not has_seed(path.parent):
        path.unlink()
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_hex(16) + "\n")
    except OSError:
        path.unlink()
        raise


def stream(seed: str, purpose: str) -> Random:
    """Random numbers for one purpose, which tell nothing of the seed or of any other purpose's."""
    return Random(hmac.digest(seed.encode(), purpose.encode(), "sha256"))
