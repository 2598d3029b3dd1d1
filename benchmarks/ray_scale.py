"""Builds a corpus of scale.py on two Ray nodes, and compares every view with the local build's.

    PYTHONPATH=$PWD python benchmarks/ray_scale.py WORK [tenth|paper]

Run scale.py first. The nodes are on loopback, and share this machine's cores.
"""

import os
import shutil
import sys
from pathlib import Path

from measuring import measure
from scale import CASES

from tests.contents import assert_same
from tests.ray_executor.cluster import loopback_cluster, quiet_settings

NODE_MEMORY = 8 * 2**30


def main() -> None:
    work, case = Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else "paper"
    tokens, length, slicing = CASES[case]
    corpus, out = work / f"corpus-{tokens}-{length}", work / f"{case}-on-ray"
    shutil.rmtree(out, ignore_errors=True)
    os.environ |= quiet_settings()
    with loopback_cluster(memory=NODE_MEMORY) as cluster:
        cluster.add_node(memory=NODE_MEMORY)
        flags = ["--slice", slicing, "--seeds", 0, "--ray-address", cluster.address]
        print(f"{case} on Ray: {measure('build', corpus, '--out', out, *flags).seconds:.0f} s")
    assert_same(out, work / case)
    print("Every view equals the local build's.")


if __name__ == "__main__":
    main()
