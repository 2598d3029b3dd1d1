"""What only a fresh process shows: the kernel cache, other CPUs and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest

PRELUDE = """
import json, signal, sys
import numpy as np
from semwarehouse_ingestion.records import TokenStream
from semwarehouse_ingestion.vectors.trainers.settings import resolve_settings
from semwarehouse_ingestion.vectors.trainers.static import train_static_vectors

def train(trainer, tokens, epochs, on_progress):
    ids = np.random.default_rng(0).integers(0, 50, tokens, np.int32)
    stream = TokenStream(ids, np.array([0]), np.array([tokens]))
    settings = resolve_settings(trainer, dimensions=20, epochs=epochs)
    return train_static_vectors(stream, np.bincount(ids), settings, 0, on_progress)
"""
TRAIN_BRIEFLY = """
print(json.dumps(train("native", 2000, 1, lambda _: None).tolist()))
assert "gensim" not in sys.modules
"""


def start(code, **environment):
    command = [sys.executable, "-c", PRELUDE + code]
    variables = os.environ | environment
    return subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True)


def finish(process):
    output, _ = process.communicate(timeout=300)
    assert process.returncode == 0
    return output, np.array(json.loads(output.splitlines()[-1]))


@pytest.mark.rebuilds
def test_workers_that_start_together_compile_each_kernel_once(tmp_path):
    environment = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DEBUG_CACHE": "1"}
    workers = [start(TRAIN_BRIEFLY, **environment) for _ in range(2)]
    (first_log, first), (second_log, second) = map(finish, workers)
    assert np.array_equal(first, second)
    kernels = len(list(tmp_path.rglob("*.nbi")))
    assert kernels > 0
    assert (first_log + second_log).count("data saved") == kernels


def test_the_plainest_cpu_with_nowhere_to_cache_gives_the_same_vectors(tmp_path):
    (tmp_path / "file").touch()
    plain = start(
        TRAIN_BRIEFLY,
        NUMBA_CPU_NAME="generic",
        NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator",
        NUMBA_CACHE_DIR=str(tmp_path / "file" / "cache"),
    )
    # Not to the last bit: this CPU rounds between a multiplication and an addition.
    assert finish(plain)[1] == pytest.approx(finish(start(TRAIN_BRIEFLY))[1], abs=1e-4)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("trainer", ["native", "gensim"])
def test_ctrl_c_stops_training_inside_one_huge_document(trainer):
    process = start(f"""
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    train({trainer!r}, 5_000_000, 1000, lambda tokens: print(tokens, flush=True))
except KeyboardInterrupt:
    sys.exit(130)
""")
    try:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        reports, _ = process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode == 130
    assert sum(map(int, reports.split())) < 5_000_000
