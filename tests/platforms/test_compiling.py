"""What compiling.py takes for granted of Numba. Run these before raising the cap on its version."""

import gc
import importlib.util
import subprocess
import sys
from types import FunctionType, ModuleType

import pytest
from filelock import FileLock
from numba import TypingError

from semwarehouse_ingestion.engine import compiling

KERNEL = """
from semwarehouse_ingestion.engine.compiling import Kernel
import inlined

@Kernel
def scaled(number):
    return inlined.FACTOR * number
"""


@pytest.fixture
def kernel_with(tmp_path, monkeypatch):
    """Imports the kernel afresh, as a new process would, with this factor in another module."""
    (tmp_path / "kernel.py").write_text(KERNEL)

    def imported(factor):
        inlined = ModuleType("semwarehouse_ingestion.inlined")
        inlined.FACTOR, inlined.__file__ = factor, str(tmp_path / "inlined.py")
        (tmp_path / "inlined.py").write_text(f"FACTOR = {factor}")
        monkeypatch.setitem(sys.modules, "inlined", inlined)
        specification = importlib.util.spec_from_file_location("kernel", tmp_path / "kernel.py")
        module = importlib.util.module_from_spec(specification)
        monkeypatch.setitem(sys.modules, "kernel", module)
        specification.loader.exec_module(module)
        return module.scaled

    return imported


def test_cached_code_is_used_until_a_module_that_it_inlines_changes(kernel_with):
    kernels = []
    for factor in (2, 2, 3):
        kernels.append(kernel_with(factor))
        assert kernels[-1](5) == 5 * factor
    assert [len(kernel.dispatcher.stats.cache_hits) for kernel in kernels] == [0, 1, 0]


def test_a_change_to_a_module_that_is_inlined_in_turn_is_seen_too(tmp_path):
    inner, outer = (ModuleType(f"semwarehouse_ingestion.{name}") for name in ("inner", "outer"))
    for module in (inner, outer):
        module.__file__ = tmp_path / module.__name__
        module.__file__.write_text("")
    outer.inner = inner
    function = FunctionType((lambda: 0).__code__, {"outer": outer})
    before = compiling._fingerprint_of_imports(function)
    inner.__file__.write_text("FACTOR = 3")
    assert compiling._fingerprint_of_imports(function) != before


def test_a_new_process_loads_cached_code_without_the_compiler(tmp_path):
    (tmp_path / "inlined.py").write_text("FACTOR = 2")
    (tmp_path / "kernel.py").write_text(KERNEL)
    code = "import sys, kernel; print(kernel.scaled(4), 'numba.np.linalg' in sys.modules)"
    outputs = [
        subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
        for _ in range(2)
    ]
    assert outputs == [["8", "True"], ["8", "False"]]


def test_each_new_type_is_compiled_under_the_lock(kernel_with, monkeypatch):
    locks = []
    monkeypatch.setattr(compiling, "FileLock", lambda path: locks.append(path) or FileLock(path))
    kernel = kernel_with(2)
    assert [kernel(1), kernel(2), kernel(0.25)] == [2, 4, 0.5]
    assert len(locks) == len(kernel.dispatcher.signatures) == 2
    assert {lock.name for lock in locks} == {"scaled.lock"}


def test_garbage_is_collected_again_after_a_kernel_fails_to_compile(kernel_with):
    with pytest.raises(TypingError):
        kernel_with(2)(None)
    assert gc.isenabled()
