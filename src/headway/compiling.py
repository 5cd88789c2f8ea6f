"""The `@kernel` decorator: Numba, set up the same way for every inner loop.

Machine code is kept until the syntax tree changes, of the kernel's file or of a module that it
imports names from. Import such a file where it is first needed: Numba is slow to load.
"""

import inspect
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from headway.progress import notice
from headway.storage.fingerprint import summary_of
from headway.storage.kernels import KernelFiles
from headway.storage.syntax import summaries

F = TypeVar("F", bound=Callable[..., Any])

_FILES = KernelFiles()
_ANY_CPU = ("generic", "")  # the name and features under NUMBA_CPU_NAME=generic


def kernel(function: F) -> F:
    """Compile a function on its first call, and keep the machine code for later runs."""
    compiled = numba.njit(nogil=True)(function)
    compiled._cache = _Cache(function)
    return cast(F, compiled)


def inner(function: F, forceinline: bool = False) -> F:
    """Mark a kernel's helper, which may use arrays but not make them.

    It then needs no reference counts, which cost more than the work of a small function. Sums
    may be reordered, so that they run several at a time.
    """
    register = register_jitable(
        _nrt=False, fastmath={"reassoc", "contract"}, forceinline=forceinline
    )
    return cast(F, register(function))


def inlined(function: F) -> F:
    """An `inner` helper that is copied into its callers, which so need not pass it many arrays."""
    return inner(function, forceinline=True)


class _Cache(NullCache):
    """Takes the place of Numba's disk cache, which fails if it is damaged, full or read-only."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = f"{function.__module__}.{function.__qualname__}"
        self.code = _digests(function), numba.__version__, sys.version_info[:2]

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Code for this CPU or, failing that, code that was compiled to run on any."""
        rtsys.initialize(context)  # `refresh` would also load all the compiler, which is slow
        system, *this_cpu = context.codegen().magic_tuple()
        for cpu in (this_cpu, _ANY_CPU):
            if code := _FILES.read(self._key(signature, system, *cpu)):
                if b"_numba_hashsecret" in code:  # the one symbol that needs it, to hash text
                    context.refresh()
                with suppress(ImportError, AttributeError):  # an argument's class has moved
                    return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses hold only in this process
            key = self._key(signature, *result.codegen.magic_tuple())
            _FILES.write(key, serialize.dumps(result._reduce()))

    def _key(self, signature: Any, *machine: str) -> str:
        return repr([self.name, self.code, signature, machine])


def _digests(function: Callable[..., Any]) -> list[str]:
    lines, _ = inspect.findsource(function)
    with summaries() as known:
        own = known.of(function.__module__, "".join(lines).encode())
        homes = sorted({home for home, _, _ in own.imports if home.startswith("headway.")})
        return [own.digest, *(summary_of(home).digest for home in homes)]


class _Announcer(event.Listener):
    """Says once why a first run is slow."""

    said = False

    def on_start(self, compilation: Any) -> None:
        ours = compilation.data["dispatcher"].py_func.__module__.startswith("headway.")
        if ours and not self.said:
            self.said = True
            notice("Compiling Headway's inner loops. This happens once on each machine.")

    def on_end(self, compilation: Any) -> None:
        """Numba requires this method."""


event.register("numba:compile", _Announcer())
