"""Time and peak memory of importing 20 periods of 100,000 words by 300 dimensions."""

import pickle
import sys
import tempfile
from pathlib import Path

import numpy as np
from measuring import measure

PERIODS, WORDS, DIMENSIONS = 20, 100_000, 300
MAX_BYTES = 4e9


def main() -> None:
    rng = np.random.default_rng(0)
    vectors = rng.standard_normal((WORDS, DIMENSIONS), np.float32)
    words = pickle.dumps([f"word{number}" for number in range(WORDS)])
    with tempfile.TemporaryDirectory() as name:
        source = Path(name, "sgns")
        source.mkdir()
        for year in range(1800, 1800 + 10 * PERIODS, 10):
            vectors += (rng.random(vectors.shape, np.float32) - 0.5) / 2
            np.save(source / f"{year}-w.npy", vectors)
            (source / f"{year}-vocab.pkl").write_bytes(words)
        cost = measure("import-vectors", source, "--out", Path(name, "out"), "--jobs", 2)
    print(cost)
    sys.exit(cost.total_bytes > MAX_BYTES)


if __name__ == "__main__":
    main()
