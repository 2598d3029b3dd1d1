"""Compiles a kernel on first use and keeps the machine code on disk.

This leans on more of a dispatcher than Numba documents, and on how it names its cache files. So
pyproject.toml caps Numba's version, and tests/platforms/test_compiling.py tries each reliance.
"""

import hashlib
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from types import ModuleType
from typing import Any

from filelock import FileLock
from numba import njit, typeof


class Kernel:
    """Decorator for a Numba function that Python calls. Its arguments are positional."""

    def __init__(self, function: Callable[..., Any]) -> None:
        function.__qualname__ += f"_{_fingerprint_of_imports(function)}"
        self._seen: set[tuple[type, ...]] = set()
        try:
            # Beside the package or, where that is read-only, in the user's cache folder.
            self.dispatcher = njit(function, cache=True, nogil=True, error_model="numpy")
        except RuntimeError:
            # Nowhere to write at all: every process compiles for itself.
            self.dispatcher = njit(function, nogil=True, error_model="numpy")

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
        folder = self.dispatcher.stats.cache_path
        with FileLock(Path(folder, "kernels.lock")) if folder else nullcontext():
            self.dispatcher.disable_compile(False)
            self.dispatcher.compile(signature)
            self.dispatcher.disable_compile(True)


def _fingerprint_of_imports(function: Callable[..., Any]) -> str:
    """Numba notices a change to a kernel's own file, but not to our modules that it inlines."""
    digest = hashlib.sha256()
    for value in function.__globals__.values():
        if isinstance(value, ModuleType) and value.__name__.startswith("semwarehouse_ingestion."):
            digest.update(Path(str(value.__file__)).read_bytes())
    return digest.hexdigest()[:8]
