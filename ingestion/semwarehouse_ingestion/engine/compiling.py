"""Compiles a kernel on first use and keeps the machine code on disk.

Users wait for that, so a kernel sticks to loops and scalars. It is compiled without reference
counts, so it can neither make nor return an array: it fills those that it is given. Each NumPy
function that it calls is compiled too, for 0.2 to 0.5 s. Its helpers are `register_jitable`: `njit`
would compile one again for every constant that it is called with.

This leans on more of a dispatcher than Numba documents, and on how it names its cache files. So
pyproject.toml caps Numba's version, and tests/platforms/test_compiling.py tries each reliance.
"""

import gc
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from filelock import FileLock
from numba import njit, typeof
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys


class _Cache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba's would import all of the compiler and scipy.linalg, for a third of a second."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


class Kernel:
    """Decorator for a Numba function that Python calls. Its arguments are positional."""

    def __init__(self, function: Callable[..., Any]) -> None:
        function.__qualname__ += f"_{_fingerprint_of_imports(function)}"
        self._seen: set[tuple[type, ...]] = set()
        self.dispatcher = njit(
            function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False
        )
        # Beside the package or, where that is read-only, in the user's cache folder. With nowhere
        # to write at all, every process compiles for itself.
        with suppress(RuntimeError):
            self.dispatcher._cache = _Cache(function)

    def __call__(self, *arguments: Any) -> Any:
        # With compiling off, Numba would cut a float to fit code that was compiled for an int.
        if (kinds := tuple(map(type, arguments))) in self._seen:
            try:
                return self.dispatcher(*arguments)
            except TypeError:
                pass  # Not yet compiled for such arrays.
        self._compile(tuple(map(typeof, arguments)))
        self._seen.add(kinds)
        return self.dispatcher(*arguments)

    def _compile(self, signature: tuple[Any, ...]) -> None:
        # Numba's cache has no lock: two processes that compile for different dimensions at once
        # can file one's code under the other's name. With it, the second worker waits and loads.
        # Each kernel has files of its own, so different ones compile side by side.
        folder, name = self.dispatcher.stats.cache_path, self.dispatcher.__name__
        lock = FileLock(Path(folder, f"{name}.lock")) if folder else nullcontext()
        with lock, _without_garbage_collection():
            self.dispatcher.disable_compile(False)
            self.dispatcher.compile(signature)
            self.dispatcher.disable_compile(True)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """The compiler makes so many objects that collecting them would take a tenth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _fingerprint_of_imports(function: Callable[..., Any]) -> str:
    """Numba notices a change to a kernel's own file, but not to our modules that it inlines."""
    digest = hashlib.sha256()
    for file in dict.fromkeys(_imported_files(function.__globals__)):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:8]


def _imported_files(namespace: dict[str, Any]) -> Iterator[Path]:
    """Of our modules that are imported whole, and of those that they import so."""
    for value in namespace.values():
        if isinstance(value, ModuleType) and value.__name__.startswith("semwarehouse_ingestion."):
            yield Path(str(value.__file__))
            yield from _imported_files(vars(value))
