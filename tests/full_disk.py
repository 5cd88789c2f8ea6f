"""A disk that fills up, for this process."""

import resource
from contextlib import contextmanager


@contextmanager
def room_for(size):
    """No file may grow past this many bytes. Capture output with `capsys`, which uses none."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
