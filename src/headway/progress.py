"""Progress bars and notices. They go to standard error, so that results stay clean."""

import io
import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")


def bar(doing: str, total: int | None = None, steps: Iterable[object] | None = None) -> tqdm:
    """A bar that shows only once the work has taken a second, and clears itself."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    kind = _NotebookBar if hasattr(shell, "kernel") else tqdm
    return kind(steps, desc=doing, total=total, delay=1, mininterval=0.5, leave=False)


class _NotebookBar(tqdm):
    """An output of its own. Among printed text, a bar would be left behind by the next notice."""

    output: Any = None

    def __init__(self, steps: Iterable[object] | None, **options: Any) -> None:
        super().__init__(steps, file=io.StringIO(), **options)

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        from IPython.display import display

        content = {"text/plain": str(self) if msg is None else msg}
        if self.output:
            self.output.update(content, raw=True)
        else:
            self.output = display(content, raw=True, display_id=True)


def progress(steps: Iterable[T], doing: str, total: int | None = None) -> Iterable[T]:
    """Pass the steps through, under a bar."""
    return bar(doing, total, steps)


def notice(message: str) -> None:
    """Tell the user something that is neither a result nor an error."""
    tqdm.write(message, file=sys.stderr)
