"""Compiles the trainer's kernels for 64-bit Arm, and checks that they use its vector registers.

    python benchmarks/arm_kernel.py [--emulate FOLDER]

With --emulate, Debian's Python for Arm and the wheels for Arm are unpacked in FOLDER, once. The
trainer then runs there under qemu, and must give the vectors that it gives here. That needs Debian,
its package qemu-user, and uv. It says nothing of speed.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from importlib.metadata import version
from pathlib import Path

import numpy as np

TRIPLE = "aarch64-unknown-linux-gnu"
# The least that any Arm has, Graviton 2 and Ampere Altra, and Apple's first.
CPUS = ("generic", "neoverse-n1", "apple-m1")
DIMENSIONS = 100
WHEELS = ("filelock", "llvmlite", "numba", "numpy")
# Processors round a multiply-add differently.
TOLERANCE = 1e-4


def train() -> tuple[np.ndarray, list]:
    """Vectors from a short run, and the kernels that learnt them."""
    from semwarehouse_ingestion.engine.compiling import Kernel
    from semwarehouse_ingestion.records import TokenStream
    from semwarehouse_ingestion.vectors.trainers import learning
    from semwarehouse_ingestion.vectors.trainers.settings import resolve_settings
    from semwarehouse_ingestion.vectors.trainers.static import train_static_vectors

    ids = np.random.default_rng(0).integers(0, 50, 4000, np.int32)
    stream = TokenStream(ids, np.array([0]), np.array([len(ids)]))
    settings = resolve_settings("native", dimensions=DIMENSIONS, epochs=2, sample=1)
    vectors = train_static_vectors(stream, np.bincount(ids), settings, 0, lambda _: None)
    return vectors, [k.dispatcher for k in vars(learning).values() if isinstance(k, Kernel)]


def cross_compiled(code: str, cpu: str) -> str:
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(cpu=cpu, opt=3)
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return machine.emit_assembly(module)


def is_vectorised(name: str, assembly: str) -> bool:
    """Each row must take a multiply-add for each four floats, and hardly any may be scalar."""
    wide = len(re.findall(r"\bfmla(\.4s\s|\s+v\d+\.4s)", assembly))
    scalar = len(re.findall(r"\bf(madd|mul|add)\s+s\d", assembly))
    print(f"{name}: {wide} multiply-adds of four floats, {scalar} operations on one")
    return wide >= DIMENSIONS // 4 and scalar < wide / 4


def unpack_python(root: Path) -> None:
    """apt gets a state of its own, so that nothing on this machine changes."""
    state = root / "apt"
    for folder in ("lists/partial", "archives/partial"):
        (state / folder).mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    settings = {"APT::Architecture": "arm64", "APT::Architectures": "arm64", "Dir::Cache": state}
    settings |= {"Dir::State": state, "Dir::State::status": state / "status"}
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    subprocess.run([*apt, "update"], check=True)
    download = ["install", "--download-only", "--no-install-recommends", "python3", "libstdc++6"]
    subprocess.run([*apt, *download], check=True)
    for package in (state / "archives").glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)


def emulated(root: Path) -> dict:
    python, wheels = root / "usr/bin/python3", root / "wheels"
    if not python.exists():
        unpack_python(root)
    if not wheels.exists():
        uv = shutil.which("uv") or Path(sys.executable).with_name("uv")
        target = ["--target", wheels, "--python-platform", "aarch64-manylinux_2_28"]
        target += ["--python-version", python.resolve().name.removeprefix("python")]
        pins = [f"{name}=={version(name)}" for name in WHEELS]
        subprocess.run([uv, "pip", "install", "--quiet", *target, *pins], check=True)
    paths = os.pathsep.join(map(str, [wheels, Path(__file__).resolve().parents[1] / "ingestion"]))
    command = ["qemu-aarch64", "-cpu", "neoverse-n1", "-L", root, python, __file__, "--as-guest"]
    # Numba asks /proc/cpuinfo, which under qemu describes the host.
    cpu = {"NUMBA_CPU_NAME": "neoverse-n1", "NUMBA_CPU_FEATURES": ""}
    environment = os.environ | cpu | {"PYTHONPATH": paths, "NUMBA_OPT": "3"}
    return json.loads(subprocess.check_output(command, env=environment))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--emulate", type=Path, metavar="FOLDER")
    parser.add_argument("--as-guest", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    # Numba cannot show code that it loaded from its cache.
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        if not arguments.as_guest:
            # So that it is LLVM for Arm that optimises the code.
            os.environ["NUMBA_OPT"] = "0"
            warnings.filterwarnings("ignore", ".*Cannot cache compiled function")
        vectors, kernels = train()
        if arguments.as_guest:
            assembly = "".join(text for k in kernels for text in k.inspect_asm().values())
            print(json.dumps({"vectors": vectors.tolist(), "assembly": assembly}))
            return
        codes = [code for kernel in kernels for code in kernel.inspect_llvm().values()]
        passed = [
            is_vectorised(cpu, "".join(cross_compiled(code, cpu) for code in codes)) for cpu in CPUS
        ]
        if arguments.emulate:
            guest = emulated(arguments.emulate.resolve())
            passed.append(is_vectorised("Numba under qemu", guest["assembly"]))
            gap = np.abs(guest["vectors"] - vectors).max() / np.abs(vectors).max()
            print(f"Its vectors differ from this machine's by {gap:.1e} of the largest value.")
            passed.append(gap < TOLERANCE)
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
